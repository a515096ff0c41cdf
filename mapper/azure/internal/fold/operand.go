package fold

import (
	"cmp"
	"strconv"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// chain folds one operand with its members, indexes and calls, and returns the tokens after it.
func (m *Machine) chain(code tokens.List, s *scope) (*Value, tokens.List) {
	value, used := m.start(code, s)
	for used < len(code) {
		next := &code[used]
		isMember := next.Is(".", "?.") && code.At(used+1).Kind == tokens.Name
		arguments := used
		if isMember {
			arguments += 2
		}
		if code.At(arguments).Is("<") && code.At(arguments+1).Is("(") {
			arguments++
		}
		switch {
		case code.At(arguments).Is("("):
			call := m.arguments(code[arguments].Inside, code[:arguments+1].Span(), s)
			if isMember {
				value = m.callMethod(value, code[used+1].Text, call)
			} else {
				value = m.call(value, call)
			}
			used = arguments + 1
		case isMember:
			used += 2
			value = m.member(value, code[used-1].Text, code[:used].Span())
		case next.Is("["):
			used++
			value = m.item(value, next.Inside, code[:used].Span(), s)
		case next.Is("!") && m.language != tokens.Python: // "not null"
			used++
		default:
			return value, code[used:]
		}
	}
	return value, nil
}

// start folds the beginning of a chain, and returns the number of tokens that it took.
func (m *Machine) start(code tokens.List, s *scope) (*Value, int) {
	used := 1
	switch {
	case code[0].Kind == tokens.String && m.language == tokens.Python && code.At(1).Kind == tokens.String:
		var pieces []*Value
		for used = 0; code.At(used).Kind == tokens.String; used++ {
			pieces = append(pieces, m.primary(&code[used], s))
		}
		return m.join(code[:used].Span(), pieces...), used
	case m.language == tokens.CSharp && code[0].Is("nameof") && code.At(1).Inside.Last().Kind == tokens.Name:
		return NewText(code[1].Inside.Last().Text, code[:2].Span()), 2
	case s.lookup != nil && code[0].Kind == tokens.Name && code.At(1).Is("."):
		for code.At(used).Is(".") && code.At(used+1).Kind == tokens.Name {
			used += 2
		}
		return s.lookup(code[:used]), used
	}
	return m.primary(&code[0], s), used
}

func (m *Machine) primary(token *tokens.Token, s *scope) *Value {
	switch {
	case token.Kind == tokens.Name:
		return m.name(token, s)
	case token.Kind == tokens.Number:
		return &Value{Kind: Number, Text: token.Text, At: token.At}
	case token.Kind == tokens.String:
		return m.stringLiteral(token, s)
	case token.Is("{"):
		return m.mapOf(token.Inside, token.At, s)
	case token.Is("["), token.Is("(") && m.language == tokens.Python && isTuple(token.Inside):
		return m.listOf(token.Inside, token.At, s)
	case token.Is("(") && len(token.Inside) > 0:
		return m.eval(token.Inside, s)
	}
	return NewUnknown(token.At)
}

func isTuple(inside tokens.List) bool {
	return len(inside) == 0 || inside.Index(",", "for") >= 0 && !inside[0].Is("lambda")
}

func (m *Machine) name(token *tokens.Token, s *scope) *Value {
	isPython := m.language == tokens.Python
	switch name := token.Text; {
	case isPython && name == "True", !isPython && name == "true":
		return NewBool(true, token.At)
	case isPython && name == "False", !isPython && name == "false":
		return NewBool(false, token.At)
	case isPython && name == "None", !isPython && name == "null":
		return &Value{Kind: Null, At: token.At}
	case m.language == tokens.JavaScript && name == "undefined":
		return &Value{Kind: Undefined, At: token.At}
	case s.lookup != nil:
		return s.lookup(tokens.List{*token})
	case name == "super": // the methods of a base class are not followed
		m.Escape(token.At, s.find("self"), s.find("this"))
	}
	return cmp.Or(s.find(token.Text), &Value{At: token.At, Path: token.Text})
}

func (m *Machine) stringLiteral(token *tokens.Token, s *scope) *Value {
	pieces := make([]*Value, len(token.Parts))
	for i, part := range token.Parts {
		if part.Expression != nil {
			pieces[i] = m.eval(part.Expression, s)
		} else {
			pieces[i] = NewText(part.Text, token.At.Source.Range(part.Offset, token.At.End-1))
		}
	}
	return m.join(token.At, pieces...)
}

func (m *Machine) listOf(inside tokens.List, at document.Span, s *scope) *Value {
	list := m.newList(at)
	if item, loops, isComprehension := m.comprehension(inside); isComprehension {
		m.repeat(loops, m.newScope(s), func(s *scope) { m.extend(list, m.newList(at, m.eval(item, s)), m.blame(list, at)) })
		return list
	}
	for _, item := range inside.Split(",") {
		if item[0].Is("*", "...") {
			m.extend(list, m.eval(item[1:], s), item.Span())
		} else {
			m.extend(list, m.newList(at, m.eval(item, s)), item.Span())
		}
	}
	return list
}

// blame returns the condition that a change to a new container depends on, or else at.
func (m *Machine) blame(container *Value, at document.Span) document.Span {
	if container.born != m.branch {
		return cmp.Or(m.Condition(), at)
	}
	return at
}

func (m *Machine) extend(list, more *Value, at document.Span) {
	switch {
	case more.Kind != List || !m.spend(len(more.Items), at):
		m.Escape(firstUnknown(at, more).At, list, more)
	case m.mayChange(list, at, more.Items...):
		list.Items = append(list.Items, more.Items...)
	}
}

func (m *Machine) comprehension(inside tokens.List) (item, loops tokens.List, ok bool) {
	if i := inside.Index("for"); i > 0 && m.language == tokens.Python {
		return inside[:i], inside[i:], true
	}
	return nil, nil, false
}

// repeat follows the "for" and "if" clauses of a comprehension.
func (m *Machine) repeat(clauses tokens.List, s *scope, body func(*scope)) {
	if len(clauses) == 0 {
		body(s)
		return
	}
	m.depth++
	defer func() { m.depth-- }()
	clause, _, _ := clauses[1:].Cut("for", "if")
	rest := func() flow {
		m.repeat(clauses[1+len(clause):], s, body)
		return goesOn
	}
	if target, source, isLoop := clause.Cut("in"); isLoop && clauses[0].Is("for") {
		m.loop(m.eval(source, s), source.Span(), func(item *Value) flow {
			m.assign(target, item, s, m.declare)
			return rest()
		})
	} else {
		m.when(clause, s, rest, func() flow { return goesOn })
	}
}

func (m *Machine) mapOf(inside tokens.List, at document.Span, s *scope) *Value {
	result := m.NewMap(at)
	if entry, loops, isComprehension := m.comprehension(inside); isComprehension {
		key, value, _ := entry.Cut(":")
		m.repeat(loops, m.newScope(s), func(s *scope) {
			if m.mayChange(result, m.blame(result, at)) {
				m.Set(result, m.eval(key, s), m.eval(value, s), at)
			}
		})
		return result
	}
	for _, entry := range inside.Split(",") {
		if entry[0].Is("**", "...") {
			m.merge(result, m.eval(entry[1:], s), entry.Span())
			continue
		}
		key, value := m.entry(entry, s)
		if key.Kind == String {
			result.Put(key, value)
		} else {
			m.Escape(entry.Span(), value)
			m.merge(result, firstUnknown(entry.Span(), key), entry.Span())
		}
	}
	return result
}

func (m *Machine) entry(entry tokens.List, s *scope) (key, value *Value) {
	keyCode, valueCode, hasValue := entry.Cut(":")
	unknown := NewUnknown(entry.Span())
	switch {
	case m.language != tokens.JavaScript && hasValue:
		return m.eval(keyCode, s), m.eval(valueCode, s)
	case m.language != tokens.JavaScript: // a set
		return unknown, m.eval(entry, s)
	case len(entry) == 1:
		return m.propertyName(&entry[0], s), m.eval(entry, s)
	case len(keyCode) == 1:
		return m.propertyName(&entry[0], s), m.eval(valueCode, s)
	}
	if name, method := m.method(entry, s); method != nil {
		return name, method
	}
	return unknown, unknown
}

// propertyName folds the key of a JavaScript object.
func (m *Machine) propertyName(token *tokens.Token, s *scope) *Value {
	switch {
	case token.Kind == tokens.Name:
		return NewText(token.Text, token.At)
	case token.Is("["):
		return m.eval(token.Inside, s)
	}
	return m.primary(token, s)
}

// merge copies the keys of more into a map that is being built.
func (m *Machine) merge(into, more *Value, at document.Span) {
	if m.language == tokens.JavaScript && (more.IsAbsent() || more.Kind == Bool) {
		return
	}
	if more.Kind != Map || more.Rest != nil || !m.spend(len(more.Items), at) {
		into.Rest = firstUnknown(at, more, more.Rest)
		m.spend(len(into.Items), at)
		m.Escape(at, into.Items...)
		for i := range into.Items {
			into.Items[i] = into.Rest
		}
	}
	if more.Kind == Map {
		for i, key := range more.Keys {
			into.Put(key, more.Items[i])
		}
	}
}

func (m *Machine) merged(at document.Span, maps ...*Value) *Value {
	result := m.NewMap(at)
	for _, more := range maps {
		m.merge(result, more, at)
	}
	return result
}

const maxPathLength = 200

// extendPath returns the unknown value that is reached from another.
func extendPath(from *Value, step string, at document.Span) *Value {
	switch {
	case from.Kind != Unknown:
		return NewUnknown(at)
	case from.Path == "" || len(from.Path) > maxPathLength:
		return NewUnknown(from.At)
	}
	return &Value{At: at, Path: from.Path + step}
}

func (m *Machine) member(owner *Value, name string, at document.Span) *Value {
	switch {
	case owner.Kind == Module:
		return m.moduleMember(owner, name, at)
	case owner.Path == "typing" && name == "TYPE_CHECKING":
		return NewBool(false, at)
	case owner.Kind == Class || owner.Kind == Instance:
		return m.objectMember(owner, name, at)
	case owner.Kind == Map && m.language == tokens.JavaScript:
		return cmp.Or(owner.Get(name), &Value{Kind: Undefined, At: at})
	case owner.Kind == Function && name == "__name__" && !owner.Function.Changed:
		return owner.Function.Name
	case owner.Kind == List && name != "length", owner.Kind == Map: // a method, which may be called later
		m.Escape(at, owner)
	}
	return extendPath(owner, "."+name, at)
}

func (m *Machine) item(owner *Value, indexCode tokens.List, at document.Span, s *scope) *Value {
	index := m.evalTuple(indexCode, s)
	switch {
	case index.Kind == String && m.language == tokens.JavaScript:
		return m.member(owner, index.Text, at)
	case owner.Kind == Unknown:
		generic := extendPath(owner, "[]", at)
		generic.Items = []*Value{index}
		if index.Kind == List {
			generic.Items = index.Items
		}
		return generic
	case index.Kind == String && owner.Kind == Map:
		return cmp.Or(owner.Get(index.Text), NewUnknown(at))
	case isInteger(index) && owner.Kind == List:
		if i, err := strconv.Atoi(index.Text); err == nil && i < len(owner.Items) {
			return owner.Items[i]
		}
	}
	m.Escape(at, owner)
	return NewUnknown(at)
}
