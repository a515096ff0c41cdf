package fold

import (
	"cmp"
	"slices"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// scope holds variables.
type scope struct {
	parent    *scope
	file      string
	variables map[string]*Value
	born      *branch
	// lookup finds the constants of C# and Java, which have no variables.
	lookup func(name tokens.List) *Value
	// globals are the names that belong to the file, although this function assigns to them.
	globals []string
	// isClass is set on the body of a Python class.
	isClass bool
	exposed map[string]exposure
	// escapedAt is set once unknown code can reach all of the variables.
	escapedAt document.Span
}

// exposure says how and where unknown code uses a name. It may do so at any later time.
type exposure map[syntax.Mention]document.Span

func (m *Machine) newScope(parent *scope) *scope {
	if parent != nil && parent.isClass { // a method doesn't see the names of its class
		parent = parent.parent
	}
	return &scope{parent: parent, born: m.branch, variables: map[string]*Value{}, exposed: map[string]exposure{}}
}

// home returns the scope in which to start looking for a name.
func (s *scope) home(name string) *scope {
	if slices.Contains(s.globals, name) {
		for s.parent != nil {
			s = s.parent
		}
	}
	return s
}

// find returns the value of a variable, or nil.
func (s *scope) find(name string) *Value {
	for ; s != nil; s = s.parent {
		s = s.home(name)
		if at := cmp.Or(s.exposed[name][syntax.Mention{Name: name, IsTarget: true}], s.escapedAt); at.Source != nil {
			return NewUnknown(at)
		}
		if value := s.variables[name]; value != nil {
			return value
		}
	}
	return nil
}

// declare sets a variable of this very scope. A new one is certain, since code that uses it fails without it.
func (m *Machine) declare(s *scope, name string, value *Value) {
	s = s.home(name)
	old := s.variables[name]
	isSame := old == value || old.Is(Unknown) && old.Path != "" && old.Path == value.Path && len(old.Items) == 0
	if old != nil && !isSame && m.mayNotHappen(s.born) {
		m.Escape(value.At, old, value)
		value = &Value{At: cmp.Or(m.Condition(), value.At), origin: origin{values: append([]*Value{old, value}, m.branch.tests...)}}
	}
	s.variables[name] = value
	for mention, at := range s.exposed[name] {
		m.reach(value, mention, at)
	}
	if s.escapedAt.Source != nil {
		m.Escape(s.escapedAt, value)
	}
}

// bindPattern gives a value to a variable, or its members to the variables of a pattern.
func (m *Machine) bindPattern(target *syntax.Node, value *Value, s *scope) {
	switch target.Kind {
	case syntax.Variable:
		m.declare(s, target.Text, value)
	case syntax.Map:
		for _, entry := range target.Items {
			m.bindPattern(entry.Right, m.item(value, m.eval(entry.Left, s), entry.At).from(origin{values: []*Value{value}}), s)
		}
	default:
		m.Escape(target.At, value)
		for _, mention := range m.mentions(target) {
			mention.IsTarget = true
			m.expose(s, mention, target.At)
		}
	}
}
