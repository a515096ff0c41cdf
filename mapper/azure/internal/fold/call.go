package fold

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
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
	// Arguments are the positional arguments, and Named is a map of the others. If it is unknown, all of them are.
	Arguments []*Value
	Named     *Value
	// IsDecorator is set where Python calls a decorator with the function below it.
	IsDecorator bool
}

// Argument returns the argument that has this name or else this position, or nil if there is none.
func (c *Call) Argument(position int, name string) *Value {
	if !c.Named.Has(name) && position >= 0 && position < len(c.Arguments) {
		return c.Arguments[position]
	}
	return c.Named.Get(name)
}

func (c *Call) all() []*Value { return slices.Concat(c.Arguments, c.Named.Items) }

func (m *Machine) newCall(at document.Span, arguments ...*Value) *Call {
	return &Call{At: at, Arguments: arguments, Named: m.NewMap(at)}
}

// arguments evaluates the items of a call, a list or a map.
func (m *Machine) arguments(node *syntax.Node, s *scope) *Call {
	call := m.newCall(node.At)
	var lost []*Value
	for _, item := range node.Items {
		if item.Kind != syntax.Pair && item.Kind != syntax.Spread && item.Kind != syntax.SpreadMap {
			call.Arguments = append(call.Arguments, m.eval(item, s))
			continue
		}
		var key *Value
		if item.Kind == syntax.Pair {
			key = m.eval(item.Left, s)
		}
		switch value := m.eval(item.Right, s); {
		case key != nil && m.language.isKey(key):
			call.Named.Put(key, value)
		case item.Kind == syntax.Spread && value.Kind == List && m.spend(len(value.Items), item.At):
			call.Arguments = append(call.Arguments, value.Items...)
		case item.Kind == syntax.SpreadMap && value.Kind == Map && value.Path == "" && m.spend(len(value.Items), item.At):
			for i, key := range value.Keys {
				call.Named.Put(key, value.Items[i])
			}
		default:
			lost = append(lost, m.lose(item.At, key, value))
		}
	}
	if len(lost) > 0 {
		m.Escape(node.At, call.all()...)
		call.Arguments, call.Named = nil, lost[0]
	}
	return call
}

func (m *Machine) evalCall(node *syntax.Node, s *scope) *Value {
	if node.Left.Kind != syntax.Member {
		return m.call(m.eval(node.Left, s), m.arguments(node, s))
	}
	receiver, name := m.eval(node.Left.Left, s), node.Left.Text
	callee := NewUnknown(node.At) // a method of a string, list or map
	if receiver.Kind > JSON || receiver.Kind == Unknown || receiver.Has(name) {
		callee = m.language.member(receiver, name, node.At)
	}
	call := m.arguments(node, s)
	call.Receiver, call.Method = receiver, name
	return m.call(callee, call)
}

var loggingMethods = []string{"debug", "info", "log", "warn", "warning", "error"}

func (m *Machine) call(callee *Value, call *Call) *Value {
	switch f := callee.Function; {
	case callee.Kind == Class:
		return python{m}.construct(callee, call)
	case f != nil && f.native != nil:
		return f.native(call)
	case f != nil && !f.IsOpaque && !f.active:
		if callee.self != nil {
			call.Arguments = append([]*Value{callee.self}, call.Arguments...)
		}
		return m.runFunction(f, call)
	case callee.Kind != Unknown:
		return m.lose(call.At, append(call.all(), callee, call.Receiver)...)
	case call.Receiver.Is(Unknown) && slices.Contains(loggingMethods, call.Method):
		return NewUnknown(call.At)
	}
	call.Path = callee.Path
	if call.Named.Kind != Unknown {
		if result := m.language.builtin(call); result != nil {
			return result
		}
	}
	if slices.Contains([]string{"require", "import", "importlib.import_module", "__import__"}, call.Path) {
		m.importAnyFile(call.At)
	} else if first, _, _ := strings.Cut(call.Path, "."); first == "require" || first == "import" || slices.Contains(importingNames, first) {
		m.DynamicImport = cmp.Or(m.DynamicImport, call.At)
	}
	if result := m.environment.Call(call); result != nil {
		return result
	}
	m.Escape(call.At, append(call.all(), callee.Items...)...)
	if !call.Receiver.Is(Unknown) && !call.Receiver.Is(Module) {
		m.Escape(call.At, call.Receiver)
	}
	return extendPath(callee, "()", call.At)
}

// Closure is a function that the app defines, or that an environment provides.
type Closure struct {
	*syntax.Function
	// Name is unknown for a function without one. Doc is the docstring of a Python function, or nil.
	Name, Doc  *Value
	Parameters []Parameter
	// Escaped is set once unknown code can call the function, or change its name.
	Escaped bool

	native         func(*Call) *Value
	definition     *syntax.Node
	scope          *scope
	called, active bool
}

// Parameter is a parameter of a function.
type Parameter struct {
	Name string
	At   document.Span
	// Hint and Default are those of a Python function. Both may be nil.
	Hint, Default *Value

	syntax syntax.Parameter
}

// NewNative returns a function that is implemented by call.
func NewNative(at document.Span, call func(*Call) *Value) *Value {
	return &Value{Kind: Function, At: at, Function: &Closure{Name: NewUnknown(at), native: call}}
}

func (m *Machine) newFunction(node *syntax.Node, s *scope) *Value {
	f := &Closure{Function: node.Function, Name: NewUnknown(node.At), definition: node, scope: s}
	f.Parameters = mapped(f.Function.Parameters, func(p syntax.Parameter) Parameter {
		return Parameter{Name: p.Target.Text, At: p.Target.At, syntax: p}
	})
	function := &Value{Kind: Function, At: node.At, Function: f, born: m.branch}
	m.closures = append(m.closures, function)
	return function
}

func (m *Machine) runFunction(f *Closure, call *Call) *Value {
	defer m.restore(m.branch)
	m.enter()
	f.called, f.active = true, true
	m.calls++
	defer func() { f.active, m.calls = false, m.calls-1 }()
	s, entered := m.newScope(f.scope), m.branch
	s.globals = f.Globals
	m.bind(f.Parameters, call, s)
	switch outcome := m.run(f.Body, s); {
	case outcome == returns && m.branch == entered:
		return m.result
	case outcome == returns: // an earlier statement may have returned
		m.Escape(call.At, m.result)
	}
	return NewUnknown(call.At)
}

func (m *Machine) bind(parameters []Parameter, call *Call, s *scope) {
	m.spend(len(parameters), call.At)
	for position, p := range parameters {
		value := call.Argument(position, p.Name)
		if p.syntax.IsRest && call.Named.Kind != Unknown {
			value = m.newList(call.At, call.Arguments[min(position, len(call.Arguments)):]...)
		}
		m.bindPattern(p.syntax.Target, m.language.argument(value, p, s), s)
	}
}
