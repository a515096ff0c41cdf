package fold

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/document"
)

// branch is code that may or may not run.
type branch struct {
	condition document.Span
	// isTry is set on a try block, which may stop anywhere.
	isTry bool
	// outer is the branch around it, and tests are the values that decide whether it runs.
	outer *branch
	tests []*Value
}

func (m *Machine) branchOn(condition document.Span, tests ...*Value) *branch {
	return &branch{condition: condition, outer: m.branch, tests: tests}
}

// origin is what a value is computed from: an expression in a scope, or other values.
type origin struct {
	expression *syntax.Node
	scope      *scope
	values     []*Value
}

// from records the origin of a value that has none yet.
func (v *Value) from(o origin) *Value {
	if v != nil && v.origin.expression == nil && v.origin.values == nil {
		v.origin = o
	}
	return v
}

// ConditionCode returns the code, besides [Machine.Condition], that decides whether the code being folded runs.
func (m *Machine) ConditionCode() (code []document.Span) {
	var pending []*Value
	for b := m.branch; b != nil && m.spend(1, b.condition); b = b.outer {
		code, pending = append(code, b.condition), append(pending, b.tests...)
	}
	for seen := map[*Value]bool{}; len(pending) > 0 && m.spend(1, m.Condition()); pending = pending[1:] {
		if value := pending[0]; !seen[value] {
			seen[value] = true
			code, pending = append(code, value.At), append(pending, value.origin.values...)
			if node := value.origin.expression; node != nil && m.spend((node.At.End-node.At.Start)/bytesPerStep, node.At) {
				code, pending = append(code, node.At), append(pending, m.mentionedValues(node, value.origin.scope)...)
			}
		}
	}
	return slices.DeleteFunc(code, func(at document.Span) bool { return at.Source == nil || Contains(m.Condition(), at) })
}

func (m *Machine) mentionedValues(node *syntax.Node, s *scope) (values []*Value) {
	for _, mention := range m.mentions(node) {
		value := s.find(mention.Name)
		if value != nil && !strings.HasSuffix(value.Path, mention.Name) { // it is not just the name of a library
			values = append(values, cmp.Or(value.Variables()[mention.Member], value.Get(mention.Member), value))
		}
	}
	return values
}

// Condition returns why the code that is being folded may not run. It is the zero Span if the code always runs.
func (m *Machine) Condition() document.Span {
	if m.branch == nil {
		return document.Span{}
	}
	return m.branch.condition
}

// Maybe follows code that runs only if the condition at a place holds.
func (m *Machine) Maybe(condition document.Span, run func(), tests ...*Value) {
	defer m.restore(m.branch)
	m.branch = m.branchOn(condition, tests...)
	run()
}

func (m *Machine) restore(outer *branch) { m.branch = outer }

// enter starts a file or a call. Even in a branch, what it makes is complete for the code that gets to use it.
func (m *Machine) enter() {
	if m.branch != nil {
		m.branch = m.branchOn(m.Condition())
	}
}

// mayNotHappen reports whether a change is in doubt, given the branch that made the thing which is changed.
func (m *Machine) mayNotHappen(born *branch) bool {
	return m.branch != nil && (born != m.branch || m.branch.isTry)
}

// Set changes a key of a map, as the code at a place does.
func (m *Machine) Set(container, key, value *Value, at document.Span) {
	if container.Kind == Map && m.language.isKey(key) && !container.isFixed && !m.mayNotHappen(container.born) {
		container.Put(key, value)
	} else {
		m.Escape(at, container, value)
	}
}

func (m *Machine) extend(list *Value, at document.Span, items ...*Value) {
	if !list.isFixed && !m.mayNotHappen(list.born) && m.spend(len(items), at) {
		list.Items = append(list.Items, items...)
	} else {
		m.Escape(at, append(items, list)...)
	}
}

// Escape records that unknown code at a place can reach some values.
func (m *Machine) Escape(at document.Span, values ...*Value) {
	pending := slices.Clone(values)
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if v == nil || v.Escaped || v.isScalar() || v.Kind == JSON {
			continue
		}
		v.Escaped = true
		pending = append(append(pending, v.Items...), v.class, v.attributes, v.self)
		switch v.Kind {
		case Unknown:
			m.environment.Escaped(v, at)
		case List, Map, Instance:
			*v = Value{At: at, Escaped: true, origin: v.origin}
		case Module:
			m.escapeScope(v.scope, at)
		case Function:
			if f := v.Function; !f.Escaped && f.native == nil {
				f.Escaped = true
				pending = append(pending, mapped(f.Parameters, func(p Parameter) *Value { return p.Default })...)
				m.skip(f.definition, f.scope)
			}
		}
	}
}

func (m *Machine) escapeScope(s *scope, at document.Span) {
	for ; s != nil && s.escapedAt.Source == nil; s = s.parent {
		s.escapedAt = at
		for _, name := range slices.Sorted(maps.Keys(s.variables)) {
			m.Escape(at, s.variables[name])
		}
	}
}

// lose returns the result of an operation that is not followed. It blames the first operand that is unknown.
func (m *Machine) lose(at document.Span, operands ...*Value) *Value {
	blamed := at
	if i := slices.IndexFunc(operands, func(v *Value) bool { return v.Is(Unknown) }); i >= 0 {
		blamed = cmp.Or(operands[i].At, at)
	}
	if m.environment != nil {
		m.Escape(at, operands...)
	}
	return NewUnknown(blamed)
}

// skip accounts for code that is not followed.
func (m *Machine) skip(node *syntax.Node, s *scope) *Value {
	m.depth++
	defer func() { m.depth-- }()
	if m.environment != nil && len(node.Code) > 0 && m.spend((node.At.End-node.At.Start)/bytesPerStep, node.At) {
		m.Unfollowed = append(m.Unfollowed, node.At)
		for _, mention := range m.mentions(node) {
			m.expose(s, mention, node.At)
		}
	}
	return NewUnknown(node.At)
}

// Names through which code can reach variables that it doesn't mention, and files whose names it doesn't have.
var (
	reflectiveNames = []string{"eval", "exec", "globals", "locals"}
	importingNames  = []string{"importlib", "import_module", "__import__", "exec"}
)

// importAnyFile accounts for an import whose name is unknown. That file may add to the lists and maps of others.
func (m *Machine) importAnyFile(at document.Span) {
	m.DynamicImport = cmp.Or(m.DynamicImport, at)
	for _, file := range slices.Sorted(maps.Keys(m.modules)) {
		variables := m.modules[file].Variables()
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			if value := variables[name]; m.spend(1, at) && file != at.Source.Name && (value.Is(List) || value.Is(Map)) {
				m.Escape(at, value)
			}
		}
	}
}

// expose lets unknown code use a name from now on. A scope that lacks the name may still get it later.
func (m *Machine) expose(s *scope, mention syntax.Mention, at document.Span) {
	switch {
	case mention.IsImport && mention.Name == "":
		m.importAnyFile(at)
	case slices.Contains(importingNames, mention.Name):
		m.DynamicImport = cmp.Or(m.DynamicImport, at)
	case mention.IsImport:
		m.Maybe(at, func() { m.Escape(at, m.language.importModule(mention.Name, at)) })
		return
	}
	if slices.Contains(reflectiveNames, mention.Name) && s.find(mention.Name) == nil {
		m.escapeScope(s, at)
	}
	for ; s != nil && m.spend(1, at) && s.exposed[mention.Name][mention].Source == nil; s = s.parent {
		s = s.home(mention.Name)
		if s.exposed[mention.Name] == nil {
			s.exposed[mention.Name] = exposure{}
		}
		s.exposed[mention.Name][mention] = at
		if value := s.variables[mention.Name]; value != nil {
			m.reach(value, mention, at)
			if !s.isClass {
				return
			}
		}
	}
}

// reach lets unknown code use a value, or the member of it that the code mentions.
func (m *Machine) reach(value *Value, mention syntax.Mention, at document.Span) {
	switch {
	case value.Kind == Unknown && mention.Member != "" && len(value.Items) == 0:
		m.Escape(at, extendPath(value, "."+mention.Member, at))
	case value.Kind == Map && mention.OnlyReads && value.Get(mention.Member).isScalar():
		value.isFixed = true // the code could change a list that is put there later
	default:
		m.Escape(at, value)
	}
}

const maxPathLength = 200

// extendPath returns the unknown value that is reached from another.
func extendPath(from *Value, step string, at document.Span) *Value {
	if from.Path == "" || len(from.Path) > maxPathLength {
		return NewUnknown(from.At)
	}
	return &Value{At: at, Path: from.Path + step}
}
