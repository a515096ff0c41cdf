package fold

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

var pythonContinuations = []string{"elif", "else", "except", "finally"}

// pythonClauses splits a block into its lines, each with the lines that are indented below it.
func pythonClauses(code tokens.List) []tokens.List {
	var clauses []tokens.List
	start := 0
	for i := 1; i <= len(code); i++ {
		if i == len(code) || code[i].StartsLine && code[i].Indent <= code[0].Indent {
			clauses, start = append(clauses, code[start:i]), i
		}
	}
	return clauses
}

// pythonStatements splits a block into statements. A statement includes its decorators, and its "else" and the like.
func pythonStatements(code tokens.List) []tokens.List {
	var statements []tokens.List
	start, end := 0, 0
	for _, clause := range pythonClauses(code) {
		end += len(clause)
		if !clause[0].Is("@") && !code.At(end).Is(pythonContinuations...) {
			statements, start = append(statements, code[start:end]), end
		}
	}
	return statements
}

func (m *Machine) pythonStatement(code tokens.List, s *scope) flow {
	clauses := pythonClauses(code)
	head, body, hasBody := clauses[0].Skip("async").Cut(":")
	rest := code[len(clauses[0]):]
	block := func(code tokens.List) flow { return m.block(code, s) }
	switch keyword := head.At(0); {
	case keyword.Is("@", "def", "class"):
		m.pythonDefinition(clauses, s)
		return goesOn
	case keyword.Is("if", "elif"):
		return m.ifElse(head[1:], body, rest, s, block, func(rest tokens.List) flow {
			if len(rest) == 0 {
				return goesOn
			}
			return m.pythonStatement(rest, s)
		})
	case keyword.Is("else"):
		return block(body)
	case keyword.Is("for"):
		target, source, _ := head[1:].Cut("in")
		outcome := m.loop(m.evalTuple(source, s), source.Span(), func(item *Value) flow {
			m.assign(target, item, s, m.assignName)
			return block(body)
		})
		return max(outcome, m.maybeFlow(keyword.At, func() flow { return block(rest) }))
	case keyword.Is("try"):
		return m.pythonTry(block(body), clauses[1:], s)
	case keyword.Is("with"):
		m.forget(head, s)
		return block(body)
	case keyword.Is("while"), keyword.Is("match", "case") && hasBody && len(head) > 1:
		m.forget(head, s)
		return m.maybeFlow(head.Span(), func() flow {
			outcome := max(block(body).uncertain(), block(rest).uncertain())
			if keyword.Is("while") {
				return afterLoop(outcome)
			}
			return outcome
		})
	}
	return m.sequence(code.Split(";"), s, m.pythonSimpleStatement)
}

// forget follows the head of a statement that is not folded, and makes the variables that it sets unknown.
func (m *Machine) forget(head tokens.List, s *scope) {
	for list, i := range head.Walk() {
		if list[i].Kind == tokens.Name && (list.At(i-1).Is("as") || head[0].Is("case") && s.find(list[i].Text).Is(String)) {
			m.assignName(s, list[i].Text, NewUnknown(list[i].At))
		}
	}
	m.eval(head[1:], s)
}

// pythonTry takes the body to succeed, unless it is known to throw. The handlers are branches,
// so what they change is unknown.
func (m *Machine) pythonTry(outcome flow, clauses []tokens.List, s *scope) flow {
	hasThrown := outcome == throws
	hasOneHandler := len(clauses) == 1 || len(clauses) > 1 && !clauses[1][0].Is("except")
	for _, clause := range clauses {
		head, body, _ := clause.Cut(":")
		switch isHandler := head.At(0).Is("except"); {
		case isHandler && hasThrown && hasOneHandler:
			outcome = m.block(body, s)
		case isHandler:
			outcome = m.tried(outcome, head.Span(), func() flow { return m.block(body, s) })
		case !hasThrown || head.At(0).Is("finally"):
			outcome = max(outcome, m.block(body, s))
		}
	}
	return outcome
}

func (m *Machine) pythonSimpleStatement(code tokens.List, s *scope) flow {
	if outcome, leaves := m.leave(code, s); leaves {
		return outcome
	}
	switch keyword := &code[0]; {
	case keyword.Is("import"):
		m.pythonImport(code[1:], s)
	case keyword.Is("from"):
		return m.pythonFromImport(code, s)
	case keyword.Is("global", "nonlocal"):
		for _, name := range code[1:].Split(",") {
			s.outer = append(s.outer, name[0].Text)
		}
	case keyword.Is("del"):
		for _, target := range code[1:].Split(",") {
			m.assign(target, NewUnknown(code.Span()), s, m.assignName)
		}
	case keyword.Is("yield"): // a generator is not folded
		m.Escape(code.Span(), m.eval(code[1:].Skip("from"), s))
		return mayReturn
	case keyword.Is("assert", "pass"):
	default:
		m.pythonAssignment(code, s)
	}
	return goesOn
}

// pythonAssignment follows an expression, or an assignment that may have a type hint.
func (m *Machine) pythonAssignment(code tokens.List, s *scope) {
	left, right, hasValue := code.Cut("=")
	target, hint, hasHint := left.Cut(":")
	if !hasHint || len(target) == 0 {
		m.eval(code, s)
		return
	}
	field := Parameter{Name: target[0].Text, At: target.Span(), pattern: target}
	if hasValue {
		field.Default = m.assignment(target, "=", right, s)
	}
	if s.class != nil && !strings.Contains(hint.Joined(), "ClassVar") {
		s.class.class.fields = append(s.class.class.fields, field)
	}
}

func (m *Machine) pythonDefinition(clauses []tokens.List, s *scope) {
	last := len(clauses) - 1
	decorators := make([]*Value, last)
	for i := range decorators {
		decorators[i] = m.eval(clauses[i][1:], s)
	}
	head, body, _ := clauses[last].Skip("async").Cut(":")
	name, inside := head.At(1), head.At(head.Index("(")).Inside
	var value *Value
	switch {
	case name.Kind != tokens.Name:
		return
	case head[0].Is("class"):
		value = m.newClass(name.At, m.arguments(inside, name.At, s).all())
		members := m.newScope(s)
		members.class = value
		m.block(body, members)
	default:
		value = m.newFunction(NewText(name.Text, name.At), inside, body, s)
		value.Function.Doc = m.docstring(body, s)
	}
	for i, decorator := range slices.Backward(decorators) {
		call := m.newCall(clauses[i].Span(), value)
		call.IsDecorator = true
		value = m.call(decorator, call)
	}
	m.assignName(s, name.Text, value)
}

func (m *Machine) docstring(body tokens.List, s *scope) *Value {
	end := 0
	for body.At(end).Kind == tokens.String && (end == 0 || !body[end].StartsLine) {
		if strings.ContainsAny(body[end].At.Source.Text[body[end].At.Start:][:1], "fF") {
			return nil // an f-string is not a docstring
		}
		end++
	}
	if end == 0 || end < len(body) && !body[end].StartsLine && !body[end].Is(";") {
		return nil
	}
	return m.eval(body[:end], s)
}

func (m *Machine) pythonImport(code tokens.List, s *scope) {
	for _, entry := range code.Split(",") {
		name, alias, hasAlias := entry.Cut("as")
		module := m.importPython(name.Joined(), entry.Span())
		if !hasAlias {
			alias, module = name, m.importPython(name.At(0).Text, entry.Span())
		}
		m.assignName(s, alias.At(0).Text, module)
	}
}

func (m *Machine) pythonFromImport(code tokens.List, s *scope) flow {
	from, names, _ := code[1:].Cut("import")
	if from.Last().Is(".", "...") || len(names) == 0 { // "import" after a dot looks like a member
		end := slices.IndexFunc(code, func(t tokens.Token) bool { return t.Is("import") })
		from, names = code[1:max(end, 1)], code.From(max(end, 1)+1)
	}
	module := m.importPython(from.Joined(), code.Span())
	if strings.HasPrefix(module.Path, ".") { // a relative import of a file that the app doesn't have
		return throws
	}
	if names.At(0).Is("(") {
		names = names[0].Inside
	}
	for _, entry := range names.Split(",") {
		if !entry[0].Is("*") {
			m.assignName(s, entry.Last().Text, m.member(module, entry[0].Text, entry.Span()))
			continue
		}
		for _, name := range publicNames(module) {
			m.assignName(s, name, m.member(module, name, entry.Span()))
		}
	}
	return goesOn
}

// publicNames returns the names that "from module import *" takes. Of a library it knows only common type hints.
func publicNames(module *Value) []string {
	if module.Path == "typing" {
		return []string{"Annotated", "Any", "Dict", "List", "Literal", "Optional", "Union"}
	}
	if all := module.Variables()["__all__"]; all.Is(List) {
		var names []string
		for _, name := range all.Items {
			names = append(names, name.Text)
		}
		return names
	}
	names := slices.Sorted(maps.Keys(module.Variables()))
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "_") })
}

// importPython loads a module after the packages above it.
func (m *Machine) importPython(name string, at document.Span) *Value {
	if !m.spend(len(name), at) {
		return NewUnknown(at)
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && strings.Trim(name[:dot], ".") != "" {
		m.importPython(name[:dot], at)
	}
	file, ok := m.environment.Resolve(at.Source.Name, name)
	if !ok {
		return &Value{At: at, Path: name}
	}
	return m.Load(file, at)
}

func (m *Machine) moduleMember(module *Value, name string, at document.Span) *Value {
	member := module.scope.variables[name]
	if member == nil && path.Base(module.scope.file) == "__init__.py" {
		if file, ok := m.environment.Resolve(module.scope.file, "."+name); ok {
			member = m.Load(file, at)
		}
	}
	return cmp.Or(member, NewUnknown(at))
}
