package fold

import (
	"cmp"
	"slices"
	"strconv"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/document"
)

var literalKinds = map[syntax.Kind]Kind{
	syntax.String: String, syntax.Number: Number, syntax.Bool: Bool, syntax.Null: Null, syntax.Undefined: Undefined,
}

func (m *Machine) eval(node *syntax.Node, s *scope) (result *Value) {
	m.depth++
	defer func() { m.depth, result = m.depth-1, result.from(origin{expression: node, scope: s}) }()
	if !m.spend(1, node.At) {
		return NewUnknown(node.At)
	}
	switch node.Kind {
	case syntax.String, syntax.Number, syntax.Bool, syntax.Null, syntax.Undefined:
		return &Value{Kind: literalKinds[node.Kind], Text: node.Text, At: node.At}
	case syntax.Variable:
		if s.lookup != nil {
			return s.lookup(node.Code)
		}
		value := cmp.Or(s.find(node.Text), &Value{At: node.At, Path: node.Text})
		if slices.Contains(reflectiveNames, value.Path) {
			m.escapeScope(s, node.At)
		}
		return value
	case syntax.Template:
		return m.join(node.At, mapped(node.Items, func(piece *syntax.Node) *Value { return m.eval(piece, s) })...)
	case syntax.List:
		items := m.arguments(node, s)
		if items.Named.Kind == Unknown {
			return items.Named
		}
		return m.newList(node.At, items.Arguments...)
	case syntax.Map:
		return m.arguments(node, s).Named
	case syntax.Member:
		return m.language.member(m.eval(node.Left, s), node.Text, node.At)
	case syntax.Call:
		return m.evalCall(node, s)
	case syntax.Not:
		if holds, known := m.truth(m.eval(node.Right, s)); known {
			return NewBool(!holds, node.At)
		}
		return NewUnknown(node.At)
	case syntax.Operation:
		return m.operation(node, s)
	case syntax.Choice:
		test := m.eval(node.Test, s)
		switch holds, known := m.truth(test); {
		case !known:
			return m.either(node.Test.At, test, s, node.Left, node.Right)
		case holds:
			return m.eval(node.Left, s)
		}
		return m.eval(node.Right, s)
	case syntax.Import:
		return m.language.importModule(node.Text, node.At)
	}
	return m.language.evalOwn(node, s)
}

// either follows expressions that may not run, and whose results can't be told apart.
func (m *Machine) either(condition document.Span, test *Value, s *scope, nodes ...*syntax.Node) *Value {
	for _, node := range nodes {
		m.Maybe(condition, func() { m.Escape(condition, m.eval(node, s)) }, test)
	}
	return NewUnknown(condition)
}

func (m *Machine) truth(v *Value) (holds, known bool) {
	switch v.Kind {
	case Undefined, Null, Bool:
		return v.IsTrue(), true
	case String:
		return v.Text != "", true
	case Number:
		return v.Text != "0", v.isInteger()
	case List, Map:
		return m.language.isTrue(v), true
	}
	return true, v.Kind == JSON || v.Kind == Function
}

// Union is the path of the unknown value a | b, which has a and b as its items.
const Union = "|"

func (m *Machine) operation(node *syntax.Node, s *scope) *Value {
	left := m.eval(node.Left, s)
	isResult, known := m.truth(left)
	switch node.Text {
	case "or", "||":
	case "and", "&&":
		isResult = !isResult
	case "??":
		isResult, known = !left.IsAbsent(), left.Kind != Unknown
	case "+":
		return m.language.add(left, m.eval(node.Right, s), node.At)
	default:
		right := m.eval(node.Right, s)
		if left.Kind == Map || right.Kind == Map {
			return m.lose(node.At, left, right)
		}
		return &Value{At: node.At, Path: Union, Items: []*Value{left, right}}
	}
	switch {
	case !known:
		m.Escape(node.At, left)
		return m.either(left.At, left, s, node.Right)
	case isResult:
		return left
	}
	return m.eval(node.Right, s)
}

// item returns owner[index] for an item of a list, or else the member of that name.
func (m *Machine) item(owner, index *Value, at document.Span) *Value {
	if i, err := strconv.Atoi(index.Text); err == nil && index.isInteger() && owner.Kind == List && i < len(owner.Items) {
		return owner.Items[i]
	}
	if index.Kind == String {
		return m.language.member(owner, index.Text, at)
	}
	return m.lose(at, owner, index)
}

// NewMap returns an empty map that the code can change.
func (m *Machine) NewMap(at document.Span) *Value { return &Value{Kind: Map, At: at, born: m.branch} }

func (m *Machine) newList(at document.Span, items ...*Value) *Value {
	if !m.spend(len(items), at) {
		return NewUnknown(at)
	}
	return &Value{Kind: List, At: at, Items: slices.Clone(items), born: m.branch}
}

// Snapshot returns a deep copy of data, which later changes don't reach.
func (m *Machine) Snapshot(v *Value) *Value {
	if !v.Is(List) && !v.Is(Map) {
		return v
	}
	m.depth++
	defer func() { m.depth-- }()
	if !m.spend(4*len(v.Items)+1, v.At) {
		return NewUnknown(v.At)
	}
	clone := &Value{Kind: v.Kind, At: v.At, Path: v.Path}
	for i, item := range v.Items {
		switch {
		case v.Kind == List:
			clone.Items = append(clone.Items, m.Snapshot(item))
		case item.Kind != Undefined:
			clone.Put(v.Keys[i], m.Snapshot(item))
		}
	}
	return clone
}

// encode returns the JSON of a list or map, or nil for anything else.
func (m *Machine) encode(value *Value, at document.Span) *Value {
	if !value.Is(List) && !value.Is(Map) && !value.Is(Unknown) {
		return nil
	}
	return &Value{Kind: JSON, At: at, Items: []*Value{m.Snapshot(value)}}
}
