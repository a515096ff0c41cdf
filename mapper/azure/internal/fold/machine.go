// Package fold works out the values of expressions in source code, as a compiler folds constants.
//
// It evaluates the trees of package syntax. It has no access to the environment, files or libraries, and nothing of
// the app is run. A value is either right or unknown, which takes three rules (see unknown.go):
//   - Code that may or may not run is followed as a branch. What a branch changes is unknown afterwards.
//   - A list or object that unknown code can reach escapes. It is unknown afterwards, since it may have been changed.
//   - Code that is not supported is unknown code that can reach every name that it mentions.
package fold

import (
	"maps"
	"slices"

	"xmcplint/mapper/azure/internal/syntax"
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
	// Escaped is told that unknown code at a place can reach a value from a library.
	Escaped(value *Value, at document.Span)
}

// language has the rules in which Python and JavaScript differ.
type language interface {
	runFile(code tokens.List, s *scope)
	importModule(name string, at document.Span) *Value
	// evalOwn evaluates the kinds of node that only this language has, or that it treats in its own way.
	evalOwn(node *syntax.Node, s *scope) *Value
	member(owner *Value, name string, at document.Span) *Value
	isKey(key *Value) bool
	isTrue(container *Value) bool
	add(left, right *Value, at document.Span) *Value
	// argument returns the value of a parameter, given its argument or nil.
	argument(value *Value, parameter Parameter, s *scope) *Value
	// loopScope returns the scope for one round of a loop.
	loopScope(s *scope) *scope
	// builtin returns the result of a call to the standard library, or nil for one that it doesn't know.
	builtin(call *Call) *Value
}

// Machine folds the code of one app in one language.
type Machine struct {
	// Skipped are the blocks that never run, because their condition is false.
	Skipped []document.Span
	// Unfollowed is the code that may run without being followed.
	Unfollowed []document.Span
	// DynamicImport is the first import whose name is unknown.
	DynamicImport document.Span
	// GaveUp is where a limit was reached. All that is folded afterwards is unknown.
	GaveUp document.Span

	language    language
	mentions    func(*syntax.Node) []syntax.Mention
	environment Environment
	modules     map[string]*Value
	closures    []*Value
	branch      *branch
	// result is the value of the last return statement.
	result              *Value
	steps, depth, calls int
}

// New returns a machine. Only Python and JavaScript need an environment.
func New(of tokens.Language, environment Environment) *Machine {
	m := &Machine{environment: environment, modules: map[string]*Value{}}
	m.language, m.mentions = javaScript{m}, syntax.JavaScriptMentions
	if of == tokens.Python {
		m.language, m.mentions = python{m}, syntax.PythonMentions
	}
	return m
}

// spend counts work, and reports whether the machine may go on.
func (m *Machine) spend(steps int, at document.Span) bool {
	m.steps += steps
	if m.GaveUp.Source == nil && (m.steps > maxSteps || m.depth > maxDepth) {
		m.GaveUp = at
	}
	return m.GaveUp.Source == nil && m.steps <= maxSteps && m.depth <= maxDepth
}

// Constant folds an expression of C# or Java. lookup returns the value of a dotted name.
func (m *Machine) Constant(expression tokens.List, lookup func(name tokens.List) *Value) *Value {
	return m.eval(syntax.Constant(expression), &scope{lookup: lookup})
}

// Load follows the top level of a file, once, and returns its module.
func (m *Machine) Load(file string, importedAt document.Span) *Value {
	if module := m.modules[file]; module != nil {
		return module
	}
	module := NewUnknown(importedAt)
	m.modules[file] = module
	if code, ok := m.environment.Tokens(file); ok {
		defer m.restore(m.branch)
		m.enter()
		module.Kind, module.scope = Module, m.newScope(nil)
		module.scope.file = file
		m.language.runFile(code, module.scope)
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
	for i := 0; i < len(m.closures) && m.spend(1, place); i++ { // a call may add closures
		if f := m.closures[i]; !f.Function.called && Contains(f.Function.Body.At, place) {
			m.Maybe(f.At, func() { m.runFunction(f.Function, &Call{At: f.At, Named: NewUnknown(f.At)}) })
		}
	}
}

// UncalledBodies returns the bodies of the functions that the start-up code can't call, such as handlers.
func (m *Machine) UncalledBodies() []document.Span {
	// One body gives a closure each time that its definition is followed.
	mayRun := map[document.Span]bool{}
	for _, f := range m.closures {
		mayRun[f.Function.Body.At] = mayRun[f.Function.Body.At] || f.Function.called || f.Function.Escaped
	}
	maps.DeleteFunc(mayRun, func(_ document.Span, runs bool) bool { return runs })
	return slices.Collect(maps.Keys(mayRun))
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner document.Span) bool {
	return outer.Source == inner.Source && outer.Start <= inner.Start && inner.End <= outer.End
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
