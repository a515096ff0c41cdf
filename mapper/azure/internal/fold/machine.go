// Package fold works out the values of expressions in source code, as a compiler folds constants.
//
// It knows literals, variables, imports, and the functions and classes that the app itself defines. It has no access
// to the environment, files or libraries, and nothing of the app is run. Everything else is an unknown value.
//
// It must never return a wrong value, so it follows two rules:
//   - Code that may or may not run is followed as a branch. What a branch changes is unknown afterwards.
//   - A list or object that is passed to unknown code escapes. It is unknown afterwards, since it may have been changed.
package fold

import (
	"slices"

	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// Limits that keep endless loops, recursion and doubling strings quick.
const (
	maxSteps = 3_000_000
	maxDepth = 400
	// Copying this many bytes of a string counts as one step.
	bytesPerStep = 16
)

// Environment is what a machine needs from outside.
type Environment interface {
	// Resolve returns the file or Python package that an import names, or false if it is not part of the app.
	Resolve(importer, name string) (file string, ok bool)
	// Tokens returns the tokens of a file, or false if it can't be read.
	Tokens(file string) (tokens.List, bool)
	// Call returns the result of a call to a library, or nil if the call is not one that it knows.
	Call(call *Call) *Value
}

// Machine folds the code of one app in one language.
type Machine struct {
	// Skipped are the blocks that never run, because their condition is false.
	Skipped []document.Span
	// DynamicImport is the first import whose name is unknown.
	DynamicImport document.Span
	// GaveUp is where a limit was reached. All that is folded afterwards is unknown.
	GaveUp document.Span

	language     tokens.Language
	environment  Environment
	modules      map[string]*Value
	closures     []*Value
	branch       *branch
	steps, depth int
}

// New returns a machine. Only Python and JavaScript need an environment.
func New(language tokens.Language, environment Environment) *Machine {
	return &Machine{language: language, environment: environment, modules: map[string]*Value{}}
}

// spend counts work, and reports whether the machine may go on.
func (m *Machine) spend(steps int, at document.Span) bool {
	m.steps += steps
	if m.GaveUp.Source == nil && (m.steps > maxSteps || m.depth > maxDepth) {
		m.GaveUp = at
	}
	return m.GaveUp.Source == nil && m.steps <= maxSteps && m.depth <= maxDepth
}

// scope holds variables.
type scope struct {
	parent    *scope
	file      string
	variables map[string]*Value
	born      *branch
	// outer are the names that a Python function declares global or nonlocal.
	outer []string
	// lookup finds the names that variables lacks.
	lookup func(name tokens.List) *Value
	// result is what a function returns. Its scope is the one that has isCall.
	isCall bool
	result *Value
	// class is set on the body of a Python class.
	class *Value
	// exports are the variables that a JavaScript module exports, as pairs of the local and the exported name.
	exports [][2]string
}

func (m *Machine) newScope(parent *scope) *scope {
	return &scope{parent: parent, file: parent.file, born: m.branch}
}

// owner returns the scope that has a variable, or nil.
func (s *scope) owner(name string) *scope {
	for s != nil && s.variables[name] == nil {
		s = s.parent
	}
	return s
}

// function returns the scope of the function or module around s.
func (s *scope) function() *scope {
	for !s.isCall && s.parent != nil {
		s = s.parent
	}
	return s
}

func (s *scope) find(name string) *Value {
	if owner := s.owner(name); owner != nil {
		return owner.variables[name]
	}
	return nil
}

// declare sets a variable of this very scope.
func (m *Machine) declare(s *scope, name string, value *Value) {
	if s.born != m.branch && m.branch != nil {
		m.branch.assignments = append(m.branch.assignments, assignment{s, name, s.variables[name]})
	}
	if s.variables == nil {
		s.variables = map[string]*Value{}
	}
	if s.class != nil {
		s.class.Put(NewText(name, value.At), value)
	}
	s.variables[name] = value
}

// assignName sets the variable that an assignment to name means.
func (m *Machine) assignName(s *scope, name string, value *Value) {
	if m.language != tokens.Python || slices.Contains(s.outer, name) {
		for s.variables[name] == nil && s.parent != nil {
			s = s.parent
		}
	}
	m.declare(s, name, value)
}

// branch is code that may or may not run.
type branch struct {
	at          document.Span
	assignments []assignment
}

type assignment struct {
	scope *scope
	name  string
	old   *Value
}

// Condition returns why the code that is being folded may not run. It is the zero Span if the code always runs.
func (m *Machine) Condition() document.Span {
	if m.branch == nil {
		return document.Span{}
	}
	return m.branch.at
}

// Maybe follows code that runs only if the condition at a place holds.
func (m *Machine) Maybe(condition document.Span, follow func()) {
	outer, inner := m.branch, &branch{at: condition}
	m.branch = inner
	follow()
	m.branch = outer
	for _, a := range inner.assignments {
		assigned := a.scope.variables[a.name]
		if assigned != a.old {
			m.declare(a.scope, a.name, NewUnknown(condition))
			m.Escape(condition, a.old, assigned)
		}
	}
}

// Escape records that values were passed to code that can't be followed, at a place.
func (m *Machine) Escape(at document.Span, values ...*Value) {
	pending := slices.Clone(values)
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if v == nil || v.Escaped {
			continue
		}
		switch v.Kind {
		case List, Map, Instance:
			pending = append(append(pending, v.Items...), v.viewOf)
			if v.class != nil {
				pending = append(pending, v.class.parent)
			}
			*v = Value{At: at}
		case Class: // its methods may be called, but its constants are taken to stay
			pending = append(pending, v.class.parent)
			for _, member := range v.Items {
				if member.Kind == Function {
					pending = append(pending, member)
				}
			}
		case Function:
			v.Escaped = true
			m.callWithUnknowns(v, at)
		}
		v.Escaped = true
	}
}

// mayChange reports whether a change to a container is certain to happen. If it is not, the container escapes.
func (m *Machine) mayChange(container *Value, at document.Span, added ...*Value) bool {
	if container.born == m.branch && container.Kind != Unknown && container.viewOf == nil {
		return true
	}
	m.Escape(at, container)
	m.Escape(at, added...)
	return false
}

// Set changes a key of a map or object, as the code at a place does.
func (m *Machine) Set(container, key, value *Value, at document.Span) {
	switch {
	case container.Kind == Function:
		container.Function.Changed = true
	case container.Kind == Module:
		m.declare(container.scope, key.Text, value)
	case container.Kind == Class && container.born != m.branch:
		container.Put(key, NewUnknown(at))
	case container.Kind != Map && container.Kind != Instance && container.Kind != Class || key.Kind != String,
		container.viewOf != nil, container.Kind == Instance && interceptsSet(container, key.Text):
		m.Escape(at, container, value)
	case container.born != m.branch: // only this key is in doubt
		old := container.Get(key.Text)
		container.Put(key, NewUnknown(at))
		m.Escape(at, old, value)
	default:
		container.Put(key, value)
	}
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
	clone := &Value{Kind: v.Kind, At: v.At, Path: v.Path, Rest: v.Rest}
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

// Load follows the top level of a file, once, and returns its module.
func (m *Machine) Load(file string, importedAt document.Span) *Value {
	if module := m.modules[file]; module != nil {
		return module
	}
	code, ok := m.environment.Tokens(file)
	if !ok {
		m.modules[file] = NewUnknown(importedAt)
		return m.modules[file]
	}
	s := &scope{file: file, born: m.branch}
	module := &Value{Kind: Module, At: importedAt, scope: s}
	m.modules[file] = module
	if m.language == tokens.Python {
		m.declare(s, "__name__", NewText(file, importedAt)) // it only matters that this is not "__main__"
		m.block(code, s)
	} else {
		m.javaScriptModule(code, s)
	}
	return module
}

// Loaded reports whether a file has been loaded.
func (m *Machine) Loaded(file string) bool { return m.modules[file] != nil }

// Variables returns the values at the top level of a module.
func (v *Value) Variables() map[string]*Value {
	if !v.Is(Module) {
		return nil
	}
	return v.scope.variables
}

// FollowUncalled follows the innermost function around a place, as if unknown code might call it.
func (m *Machine) FollowUncalled(place document.Span) {
	for done := 0; done < len(m.closures) && m.spend(len(m.closures)-done, place); {
		found := slices.IndexFunc(m.closures[done:], func(f *Value) bool {
			return !f.Function.called && Contains(f.Function.body.Span(), place)
		})
		if found < 0 {
			return
		}
		function := m.closures[done+found]
		done += found + 1
		m.callWithUnknowns(function, function.At)
	}
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner document.Span) bool {
	return outer.Source == inner.Source && outer.Start <= inner.Start && inner.End <= outer.End
}
