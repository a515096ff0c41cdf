package fold

import (
	"cmp"
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Call is a call with its arguments folded.
type Call struct {
	At document.Span
	// Path is the dotted name of what is called, if it comes from a library.
	Path string
	// Receiver and Method are set for receiver.method(…).
	Receiver *Value
	Method   string
	// Arguments are the positional arguments, and Named is a map of the others.
	Arguments []*Value
	Named     *Value
	// IsDecorator is set where Python calls a decorator with the function below it.
	IsDecorator bool

	// spread is the unknown list whose items follow Arguments.
	spread *Value
}

// Argument returns the argument that has this name or else this position, or nil if there is none.
func (c *Call) Argument(position int, name string) *Value {
	switch {
	case c.Named.Has(name):
		return c.Named.Get(name)
	case position >= 0 && position < len(c.Arguments):
		return c.Arguments[position]
	}
	return cmp.Or(c.spread, c.Named.Rest)
}

func (c *Call) all() []*Value { return slices.Concat(c.Arguments, c.Named.Items) }

func (m *Machine) newCall(at document.Span, arguments ...*Value) *Call {
	return &Call{At: at, Arguments: arguments, Named: m.NewMap(at)}
}

func (m *Machine) arguments(inside tokens.List, at document.Span, s *scope) *Call {
	call := m.newCall(at)
	if _, _, isGenerator := m.comprehension(inside); isGenerator {
		call.Arguments = []*Value{m.listOf(inside, at, s)}
		return call
	}
	for _, argument := range inside.Split(",") {
		switch {
		case argument[0].Is("**"):
			m.mergeNamed(call.Named, m.eval(argument[1:], s), argument.Span())
		case m.language == tokens.Python && argument.At(1).Is("="):
			call.Named.Put(NewText(argument[0].Text, argument[0].At), m.eval(argument[2:], s))
		case argument[0].Is("*", "..."):
			m.addArguments(call, m.eval(argument[1:], s), argument.Span())
		default:
			m.addArguments(call, m.newList(at, m.eval(argument, s)), argument.Span())
		}
	}
	return call
}

// mergeNamed adds **more to named arguments. Unlike in a dict, it can't replace those that are there.
func (m *Machine) mergeNamed(named, more *Value, at document.Span) {
	added := m.merged(at, more)
	named.Rest = cmp.Or(named.Rest, added.Rest)
	for i, key := range added.Keys {
		named.Put(key, added.Items[i])
	}
}

func (m *Machine) addArguments(call *Call, list *Value, at document.Span) {
	if list.Kind == List && call.spread == nil && m.spend(len(list.Items), at) {
		call.Arguments = append(call.Arguments, list.Items...)
		return
	}
	m.Escape(at, list)
	call.spread = cmp.Or(call.spread, firstUnknown(at, list))
}

// Closure is a function that the app defines, or that an environment provides.
type Closure struct {
	Name       *Value
	Parameters []Parameter
	// Doc is the docstring of a Python function, or nil.
	Doc *Value
	// Changed is set once the code has set an attribute of the function, such as its __name__.
	Changed bool

	native func(*Call) *Value
	body   tokens.List
	scope  *scope
	// isExpression is set where the body is the result, and isArrow where "this" comes from outside.
	isExpression, isArrow bool
	binding               methodKind
	self                  *Value
	*usage
}

// usage is shared by a method and its bound copies.
type usage struct {
	called, active bool
	// callsInBranches limits the time that goes into code which can't give certain results anyway.
	callsInBranches int
}

const maxCallsInBranches = 100

// Parameter is a parameter of a function.
type Parameter struct {
	Name string
	At   document.Span
	// Hint is its Python type hint, and Default its default value. Both may be nil.
	Hint, Default *Value

	pattern, defaultCode tokens.List
	collects             collects
}

// collects says which arguments a parameter takes.
type collects uint8

const (
	one collects = iota
	otherPositional
	otherNamed
)

// NewNative returns a function that is implemented by call.
func NewNative(at document.Span, call func(*Call) *Value) *Value {
	return &Value{Kind: Function, At: at, Function: &Closure{Name: NewUnknown(at), native: call, usage: &usage{}}}
}

func (m *Machine) newFunction(name *Value, parameters, body tokens.List, s *scope) *Value {
	closure := &Closure{Name: name, body: body, scope: s, usage: &usage{}}
	for s.class != nil && closure.scope.class != nil { // methods don't see the names of their class
		closure.scope = closure.scope.parent
	}
	for _, code := range parameters.Split(",") {
		if parameter, ok := m.parameter(code, s); ok {
			closure.Parameters = append(closure.Parameters, parameter)
		}
	}
	function := &Value{Kind: Function, At: name.At, Function: closure}
	m.closures = append(m.closures, function)
	return function
}

func (m *Machine) parameter(code tokens.List, s *scope) (Parameter, bool) {
	var p Parameter
	switch {
	case code[0].Is("*", "..."):
		p.collects, code = otherPositional, code[1:]
	case code[0].Is("**"):
		p.collects, code = otherNamed, code[1:]
	}
	code, p.defaultCode, _ = code.Cut("=")
	name, hint, hasHint := code.Cut(":")
	name, _, _ = name.Cut("?")
	if len(name) == 0 || name[0].Is("/", "this") {
		return p, false
	}
	p.pattern = name[len(name)-1:] // after modifiers such as "private"
	p.Name, p.At = name.Last().Text, name.Last().At
	if m.language == tokens.Python {
		if hasHint {
			p.Hint = m.eval(hint, s)
		}
		if len(p.defaultCode) > 0 {
			p.Default = m.eval(p.defaultCode, s)
		}
	}
	return p, true
}

func (m *Machine) callMethod(receiver *Value, name string, call *Call) *Value {
	call.Receiver, call.Method = receiver, name
	isOwn := receiver.Kind == Map && m.language == tokens.JavaScript && receiver.Has(name)
	if isOwn || receiver.Kind >= Class || receiver.Kind == Unknown {
		return m.call(m.member(receiver, name, call.At), call)
	}
	if result := m.builtinMethod(call); result != nil {
		return result
	}
	return m.call(NewUnknown(call.At), call)
}

func (m *Machine) call(callee *Value, call *Call) *Value {
	switch callee.Kind {
	case Function:
		return m.callFunction(callee.Function, call)
	case Class:
		return m.construct(callee, call)
	}
	call.Path = callee.Path
	if result := m.builtin(call); result != nil {
		return result
	}
	if m.environment != nil {
		if result := m.environment.Call(call); result != nil {
			return result
		}
	}
	m.Escape(call.At, call.all()...)
	if !call.Receiver.Is(Unknown) {
		m.Escape(call.At, call.Receiver)
	}
	return extendPath(callee, "()", call.At)
}

func (m *Machine) callFunction(f *Closure, call *Call) *Value {
	if f.native != nil {
		return f.native(call)
	}
	if m.branch != nil {
		f.callsInBranches++
	}
	if f.active || m.branch != nil && f.callsInBranches > maxCallsInBranches {
		m.Escape(call.At, append(call.all(), f.self)...)
		return NewUnknown(call.At)
	}
	f.called, f.active = true, true
	defer func() { f.active = false }()
	s := m.newScope(f.scope)
	s.isCall = true
	arguments := *call
	switch {
	case m.language == tokens.JavaScript && !f.isArrow:
		m.declare(s, "this", cmp.Or(f.self, call.Receiver, NewUnknown(call.At)))
	case f.self != nil:
		arguments.Arguments = append([]*Value{f.self}, call.Arguments...)
	}
	m.bindArguments(f.Parameters, &arguments, s)
	if f.isExpression {
		return m.eval(f.body, s)
	}
	switch outcome := m.block(f.body, s); {
	case outcome == returns:
		return s.result
	case outcome == goesOn && m.language == tokens.Python:
		return &Value{Kind: Null, At: call.At}
	case outcome == goesOn:
		return &Value{Kind: Undefined, At: call.At}
	}
	return NewUnknown(call.At)
}

func (m *Machine) bindArguments(parameters []Parameter, call *Call, s *scope) {
	position := 0
	for _, p := range parameters {
		var value *Value
		switch p.collects {
		case otherPositional:
			value = m.newList(call.At, call.Arguments[min(position, len(call.Arguments)):]...)
			if call.spread != nil {
				m.Escape(call.spread.At, value)
			}
			position = len(call.Arguments)
		case otherNamed:
			value = m.otherNamed(parameters, call)
		default:
			value = cmp.Or(call.Argument(position, p.Name), p.Default)
			position++
		}
		switch {
		case value.Is(Undefined) && len(p.defaultCode) > 0:
			value = m.eval(p.defaultCode, s)
		case value == nil && m.language == tokens.JavaScript:
			value = &Value{Kind: Undefined, At: call.At}
		case value == nil:
			value = NewUnknown(call.At)
		}
		m.assign(p.pattern, value, s, m.declare)
	}
}

func (m *Machine) otherNamed(parameters []Parameter, call *Call) *Value {
	others := m.NewMap(call.At)
	others.Rest = call.Named.Rest
	m.spend(len(parameters)*len(call.Named.Keys), call.At)
	for i, key := range call.Named.Keys {
		if !slices.ContainsFunc(parameters, func(p Parameter) bool { return p.collects == one && p.Name == key.Text }) {
			others.Put(key, call.Named.Items[i])
		}
	}
	return others
}

// callWithUnknowns follows a function that unknown code at a place may call.
func (m *Machine) callWithUnknowns(function *Value, at document.Span) {
	if function.Function.native != nil {
		return
	}
	call := m.newCall(at)
	call.spread = NewUnknown(at)
	call.Named.Rest = call.spread
	m.depth++
	defer func() { m.depth-- }()
	m.Maybe(at, func() { m.Escape(at, m.callFunction(function.Function, call)) })
}

// functionExpression folds a lambda, an arrow function or a function expression. It returns nil for anything else.
func (m *Machine) functionExpression(code tokens.List, s *scope) *Value {
	anonymous := NewUnknown(code.Span())
	if m.language == tokens.Python && code[0].Is("lambda") {
		parameters, body, _ := code[1:].Cut(":")
		function := m.newFunction(anonymous, parameters, body, s)
		function.Function.isExpression = true
		return function
	}
	if m.language != tokens.JavaScript {
		return nil
	}
	code = code.Skip("async", "<")
	if code.At(0).Is("function") && code.Last().Is("{") {
		return m.newFunction(anonymous, code.At(code.Index("(")).Inside, code.Last().Inside, s)
	}
	head, body, isArrow := code.Cut("=>")
	if !isArrow || len(head) != 1 && (!head.At(0).Is("(") || !head.At(1).Is(":")) {
		return nil
	}
	parameters := head[:1]
	if head[0].Is("(") {
		parameters = head[0].Inside
	}
	hasBlock := len(body) == 1 && body[0].Is("{")
	if hasBlock {
		body = body[0].Inside
	}
	function := m.newFunction(anonymous, parameters, body, s)
	function.Function.isArrow, function.Function.isExpression = true, !hasBlock
	return function
}
