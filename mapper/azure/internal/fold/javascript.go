package fold

import (
	"cmp"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

func (m *Machine) javaScriptStatement(code tokens.List, s *scope) flow {
	if code.Last().Is(";") {
		code = code[:len(code)-1]
	}
	if len(code) == 0 {
		return goesOn
	}
	if outcome, leaves := m.leave(code, s); leaves {
		return outcome
	}
	block := func(code tokens.List) flow { return m.block(code, m.newScope(s)) }
	switch keyword := &code[0]; {
	case keyword.Is("{"):
		return block(keyword.Inside)
	case keyword.Kind == tokens.Name && code.At(1).Is(":"): // a label
		return afterLoop(m.maybeFlow(keyword.At, func() flow { return block(code[2:]) }))
	case keyword.Is("if"):
		then := code.From(2)
		then = then[:statementLength(then, 0)]
		return m.ifElse(code.At(1).Inside, then, code.From(3+len(then)), s, block, block)
	case keyword.Is("for"):
		return m.javaScriptFor(code[1:].Skip("await"), s)
	case keyword.Is("while", "do", "switch"):
		return m.unknownLoop(code[:min(2, len(code))].Span(), func(*Value) flow { return m.loopBody(code, s) })
	case keyword.Is("try"):
		return m.javaScriptTry(code, s)
	case keyword.Is("yield"): // a generator is not folded
		m.Escape(code.Span(), m.eval(code[1:], s))
		return mayReturn
	case keyword.Is("import") && !code.At(1).Is("(", "."):
		m.javaScriptImport(code[1:], s)
	case keyword.Is("export"):
		m.export(code[1:], s)
	case !m.declaration(code, s, m.declare):
		for _, expression := range code.Split(",") {
			m.eval(expression, s)
		}
	}
	return goesOn
}

// loopBody follows the condition and the statements of while, do or switch.
func (m *Machine) loopBody(code tokens.List, s *scope) flow {
	if code[0].Is("do") {
		body, _, _ := code[1:].Cut("while")
		return m.block(body, m.newScope(s))
	}
	m.eval(code.At(1).Inside, s)
	if code[0].Is("while") {
		return m.block(code.From(2), m.newScope(s))
	}
	outcome := goesOn
	for cases := code.At(2).Inside; len(cases) > 0; {
		_, cases, _ = cases.Cut(":")
		body, _, _ := cases.Cut("case", "default")
		outcome = max(outcome, m.maybeFlow(code.At(1).At, func() flow { return m.block(body, m.newScope(s)) }))
		cases = cases[len(body):]
	}
	return outcome
}

func (m *Machine) javaScriptFor(code tokens.List, s *scope) flow {
	head := code.At(0)
	target, source, isForOf := head.Inside.Cut("of")
	if !isForOf {
		return m.unknownLoop(head.At, func(unknown *Value) flow {
			inner := m.newScope(s)
			m.block(head.Inside, inner)
			for name := range inner.variables { // the counter
				inner.variables[name] = unknown
			}
			return m.block(code.From(1), inner)
		})
	}
	return m.loop(m.eval(source, s), source.Span(), func(item *Value) flow {
		inner := m.newScope(s)
		m.assign(target.Skip("const", "let", "var"), item, inner, m.declare)
		return m.block(code.From(1), inner)
	})
}

// javaScriptTry takes the body to succeed. The handler is a branch, so what it changes is unknown.
func (m *Machine) javaScriptTry(code tokens.List, s *scope) flow {
	outcome := goesOn
	for i := range code {
		follow := func() flow { return m.block(code[i].Inside, m.newScope(s)) }
		switch {
		case !code[i].Is("{"):
		case code.At(i-1).Is("try", "finally"):
			outcome = max(outcome, follow())
		default:
			outcome = m.tried(outcome, code.At(2).At, follow)
		}
	}
	return outcome
}

// hoist declares the functions of a block, which can be called before they are written.
func (m *Machine) hoist(statements []tokens.List, s *scope) {
	for _, statement := range statements {
		code := statement.Skip("export", "default", "async")
		if name := code.From(1).Skip("*").At(0); code.At(0).Is("function") && name.Kind == tokens.Name && code.Last().Is("{") {
			m.declare(s, name.Text, m.functionExpression(code, s))
		}
	}
}

// declaration follows a statement that declares names, and gives them to bind. It reports false for other statements.
func (m *Machine) declaration(code tokens.List, s *scope, bind binder) bool {
	code = code.Skip("async", "abstract")
	if code.At(0).Is("const") && code.At(1).Is("enum") {
		code = code[1:]
	}
	keyword, name := code.At(0), code.At(1)
	switch {
	case keyword.Is("const", "let", "var"):
		for _, declarator := range code[1:].Split(",") {
			value := &Value{Kind: Undefined, At: declarator.Span()}
			if _, initializer, hasValue := declarator.Cut("="); hasValue {
				value = m.eval(initializer, s)
			} else if declarator.At(1).Is("in") {
				value = NewUnknown(declarator.Span())
			}
			if keyword.Is("var") {
				m.assign(declarator[:1], value, s.function(), bind)
			} else {
				m.assign(declarator[:1], value, s, bind)
			}
		}
	case name.Kind != tokens.Name:
		return false
	case keyword.Is("function"):
		bind(s, name.Text, cmp.Or(s.find(name.Text), NewUnknown(name.At)))
	case keyword.Is("class"):
		m.javaScriptClass(code, s, bind)
	case keyword.Is("enum"):
		bind(s, name.Text, m.enum(code.Last(), s))
	case keyword.Is("namespace"):
		bind(s, name.Text, NewUnknown(name.At))
	default:
		return keyword.Is("type", "interface", "declare")
	}
	return true
}

func (m *Machine) enum(body *tokens.Token, s *scope) *Value {
	enum := m.NewMap(body.At)
	for _, member := range body.Inside.Split(",") {
		value := NewUnknown(member.Span())
		if member.At(1).Is("=") {
			value = m.eval(member[2:], s)
		}
		enum.Put(m.propertyName(&member[0], s), value)
	}
	return enum
}

var memberModifiers = []string{"static", "readonly", "public", "private", "protected", "override", "abstract", "declare"}

func (m *Machine) javaScriptClass(code tokens.List, s *scope, bind binder) {
	var bases []*Value
	if _, base, extends := code[:len(code)-1].Cut("extends"); extends {
		base, _, _ = base.Cut("implements", "<")
		bases = append(bases, m.eval(base, s))
	}
	class := m.newClass(code[1].At, bases)
	bind(s, code[1].Text, class)
	for _, statement := range classMembers(code.Last().Inside) {
		member := statement.Skip(memberModifiers...)
		_, initializer, isField := member.Cut("=")
		switch modifiers := statement[:len(statement)-len(member)]; {
		case isField && modifiers.Index("static") >= 0:
			class.Put(m.propertyName(member.At(0), s), m.eval(initializer, s))
		case !isField:
			if name, method := m.method(member, s); method != nil {
				class.Put(name, method)
			}
		}
	}
}

// method folds name(parameters) { body } in a class or object. It returns nil for anything else.
func (m *Machine) method(code tokens.List, s *scope) (name, function *Value) {
	parameters := code.Index("(")
	head, _, _ := code[:max(parameters, 0)].Cut("<")
	if len(head) == 0 || !code.Last().Is("{") {
		return nil, nil
	}
	name = m.propertyName(head.Last(), s)
	if len(head) > 1 && head[0].Is("get", "set") {
		return name, NewUnknown(code.Span())
	}
	return name, m.newFunction(name, code[parameters].Inside, code.Last().Inside, s)
}

// javaScriptModule follows a file. Both kinds of export end up in module.exports.
func (m *Machine) javaScriptModule(code tokens.List, s *scope) {
	module, exports := m.NewMap(code.Span()), m.NewMap(code.Span())
	module.Put(NewText("exports", code.Span()), exports)
	m.declare(s, "module", module)
	m.declare(s, "exports", exports)
	m.block(code, s)
	for _, export := range s.exports {
		if value := s.find(export[0]); value != nil && exports.Kind == Map {
			exports.Put(NewText(export[1], value.At), value)
		}
	}
}

// importJavaScript returns what a module exports.
func (m *Machine) importJavaScript(name string, at document.Span) *Value {
	file, ok := m.environment.Resolve(at.Source.Name, name)
	if !ok {
		return &Value{At: at, Path: name}
	}
	return cmp.Or(m.Load(file, at).Variables()["module"].Get("exports"), NewUnknown(at))
}

// importFrom loads the module whose name ends an import or export statement.
func (m *Machine) importFrom(code tokens.List, s *scope) *Value {
	for i := range code {
		if code[i].Kind == tokens.String {
			return m.importJavaScript(m.primary(&code[i], s).Text, code.Span())
		}
	}
	return nil
}

func (m *Machine) javaScriptImport(code tokens.List, s *scope) {
	if code.At(0).Is("type") && !code.At(1).Is("from", ",") {
		return
	}
	if code.At(1).Is("=") { // TypeScript's import a = require("a")
		m.declare(s, code[0].Text, m.eval(code[2:], s))
		return
	}
	exports := m.importFrom(code, s)
	clause, _, hasNames := code.Cut("from")
	if exports == nil || !hasNames {
		return
	}
	for _, part := range clause.Split(",") {
		switch {
		case part[0].Is("{"):
			for _, entry := range part[0].Inside.Split(",") {
				m.declare(s, entry.Last().Text, m.imported(exports, entry))
			}
		case part[0].Is("*") || !exports.Has("default"):
			m.declare(s, part.Last().Text, exports)
		default:
			m.declare(s, part[0].Text, exports.Get("default"))
		}
	}
}

// imported returns the export that "a" or "a as b" names.
func (m *Machine) imported(exports *Value, entry tokens.List) *Value {
	if value := m.member(exports, entry[0].Text, entry.Span()); value.Kind != Undefined {
		return value
	}
	return NewUnknown(entry.Span())
}

func (m *Machine) export(code tokens.List, s *scope) {
	exports := cmp.Or(s.find("exports"), NewUnknown(code.Span()))
	put := func(name string, value *Value) { m.Set(exports, NewText(name, code.Span()), value, code.Span()) }
	switch first := code.At(0); {
	case first.Is("default"):
		bindDefault := func(s *scope, name string, value *Value) {
			m.declare(s, name, value)
			put("default", value)
		}
		if !m.declaration(code[1:], s, bindDefault) {
			put("default", m.eval(code[1:], s))
		}
	case first.Is("*"):
		from := cmp.Or(m.importFrom(code, s), NewUnknown(code.Span()))
		if code.At(1).Is("as") {
			put(code.At(2).Text, from)
			return
		}
		for i, key := range from.Keys {
			if key.Text != "default" {
				put(key.Text, from.Items[i])
			}
		}
		if from.Kind != Map || from.Rest != nil {
			exports.Rest = NewUnknown(code.Span())
		}
	case first.Is("{"):
		from := m.importFrom(code, s)
		for _, entry := range first.Inside.Split(",") {
			if from != nil {
				put(entry.Last().Text, m.imported(from, entry))
			} else {
				s.exports = append(s.exports, [2]string{entry[0].Text, entry.Last().Text})
			}
		}
	default:
		m.declaration(code, s, func(s *scope, name string, value *Value) {
			m.declare(s, name, value)
			put(name, value) // for a module that imports this one in a cycle
			s.exports = append(s.exports, [2]string{name, name})
		})
	}
}
