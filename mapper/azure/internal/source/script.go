package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/syntax"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

// script is what Python and Node share: the worker loads some files, and their code registers the functions.
type script struct {
	*reader
	machine *fold.Machine
	// registrationNames are the methods that register a tool.
	registrationNames []string
	// followed are the registrations that the machine has reached.
	followed []document.Span
	// missingImports are the imports that may mean a file of the app, by the last part of their name.
	missingImports map[string]bool
	// unreadable is the first imported file that can't be read. Its imports are unknown.
	unreadable document.Span
	// unknownImport is set while a file is followed that may or may not be loaded.
	unknownImport document.Span
	// followsAlias is set once a registration was followed through another name, as after "const add = app.mcpTool".
	followsAlias bool
}

func (r *reader) newScript(environment fold.Environment, registrationNames ...string) *script {
	return &script{
		reader: r, machine: fold.New(r.Language, environment), registrationNames: registrationNames,
		missingImports: map[string]bool{},
	}
}

// Tokens implements [fold.Environment].
func (s *script) Tokens(file string) (tokens.List, bool) {
	source := s.byName[file]
	if source == nil { // a Python package without an __init__.py
		return nil, true
	}
	result := s.scanFile(source, true)
	if result.err != nil {
		s.unreadable = cmp.Or(s.unreadable, result.err.At)
	}
	return result.code, result.err == nil
}

// register adds a trigger that is registered by the code being followed.
func (s *script) register(trigger *binding.Trigger) {
	if s.unknownImport.Source != nil {
		trigger.AddDoubt(binding.UnknownImport, s.unknownImport)
	} else {
		s.addCondition(trigger)
	}
	s.Triggers, s.followed = append(s.Triggers, trigger), append(s.followed, trigger.At)
}

// addCondition doubts a trigger if the code being followed may not run.
func (s *script) addCondition(trigger *binding.Trigger) {
	trigger.AddDoubt(binding.Conditional, s.machine.Condition())
	for _, at := range s.machine.ConditionCode() {
		trigger.ConditionCode = Digest(trigger.ConditionCode, WithoutSpaces(at))
	}
}

// load follows the entry files, and then accounts for each registration that was not reached.
func (s *script) load() {
	for _, entry := range s.Entries {
		s.machine.Load(entry, s.byName[entry].Range(0, 0))
	}
	for _, source := range s.Sources {
		hasName := mentions(source.Text, toolWords) || s.machine.Loaded(source.Name) && mentions(source.Text, s.registrationNames)
		if hasName && (s.machine.Loaded(source.Name) || !s.isTest(source.Name)) {
			s.accountFor(source)
		}
	}
	if s.machine.GaveUp.Source != nil {
		s.Gaps = append(s.Gaps, Gap{Cause: tooComplex, At: s.machine.GaveUp})
	}
	hasResource := func(at document.Span) bool { return mentions(at.Source.Text[at.Start:at.End], otherWords) }
	if slices.ContainsFunc(s.machine.Unfollowed, hasResource) || s.machine.DynamicImport.Source != nil {
		s.Resources = append(s.Resources, fold.NewUnknown(document.Span{}))
	}
	s.mayLoadAnyFile = cmp.Or(s.UnknownEntry, s.machine.DynamicImport, s.unreadable, s.machine.GaveUp).Source != nil ||
		slices.ContainsFunc(s.Sources, func(f *document.Source) bool { return !s.machine.Loaded(f.Name) && s.mayBeImported(f.Name) })
	s.irrelevantCode = s.handlersAndKnownTools
}

// handlersAndKnownTools returns the functions that don't run at start-up, and the statements that register a known tool.
func (s *script) handlersAndKnownTools(isKnown map[offset]bool) []document.Span {
	var spans []document.Span
	if s.machine.GaveUp.Source != nil {
		return nil
	}
	statements := syntax.JavaScriptStatements
	if s.Language == tokens.Python {
		statements = syntax.PythonStatements
	}
	for source, file := range s.scanned {
		for _, statement := range statements(file.code) {
			for i := range statement {
				isStart := i == 0 || statement[0].Is("@") && statement[i-1].Is("@")
				if isStart && isKnown[offset{source, statement[i].At.Start}] {
					spans = append(spans, statement.Span())
				}
			}
		}
	}
	return append(spans, s.machine.UncalledBodies()...)
}

func (s *script) isTest(file string) bool {
	words := strings.FieldsFunc(strings.TrimPrefix(file, s.Folder), func(c rune) bool { return strings.ContainsRune("/._-", c) })
	return slices.ContainsFunc(words, func(word string) bool { return word == "test" || word == "tests" || word == "spec" })
}

func (s *script) accountFor(source *document.Source) {
	places := s.registrations(source)
	if len(places) == 0 || s.machine.GaveUp.Source != nil {
		return
	}
	if !s.machine.Loaded(source.Name) {
		s.unknownImport = cmp.Or(s.UnknownEntry, s.machine.DynamicImport, s.unreadable)
		if s.mayBeImported(source.Name) {
			s.unknownImport = cmp.Or(s.unknownImport, places[0])
		}
		if s.unknownImport.Source == nil {
			const cause = "the tools in this file are not registered, because the app never loads it"
			s.unregistered(places[0], "not-imported", cause, "import it from the app's entry file, or delete it")
			return
		}
		s.machine.Maybe(s.unknownImport, func() { s.machine.Load(source.Name, places[0]) })
		s.unknownImport = document.Span{}
	}
	unreached := func() []document.Span { return outside(places, slices.Concat(s.followed, s.machine.Skipped)) }
	for _, place := range unreached() {
		s.machine.FollowUncalled(place)
	}
	// A place that was followed may also run from code that was not.
	followed := outside(places, s.machine.Unfollowed)
	left := append(unreached(), outside(places, followed)...)
	isReported := func(gap Gap) bool { return fold.Contains(gap.At, left[0]) }
	if len(left) > 0 && !slices.ContainsFunc(s.Gaps, isReported) {
		s.Gaps = append(s.Gaps, Gap{Cause: notFollowed, At: left[0]})
	}
}

// mayBeImported reports whether an import that was not resolved ends with the name of a file or of a folder above it.
func (s *script) mayBeImported(file string) bool {
	inApp := strings.TrimPrefix(strings.TrimSuffix(file, path.Ext(file)), s.Folder+"/")
	return slices.ContainsFunc(strings.Split(inApp, "/"), func(name string) bool { return s.missingImports[name] })
}

// registrations returns the places in a file that look as if they register a tool, in order.
func (s *script) registrations(source *document.Source) []document.Span {
	var places []document.Span
	for list, i := range s.scan(source).Walk() {
		isCall := list[i].Is(s.registrationNames...) && list.At(i-1).Is(".") && list.At(i+1).Is("(", "<")
		isGeneric := isText(&list[i], binding.ToolTrigger) && list.At(i-1).Is("=", ":")
		if isCall || isGeneric || !s.followsAlias && s.takesMethod(list, i) {
			places = append(places, list[i].At)
		}
	}
	return places
}

// takesMethod reports whether a token takes a method that registers tools from its object, without calling it there.
func (s *script) takesMethod(list tokens.List, i int) bool {
	token := &list[i]
	isName := func(t *tokens.Token) bool {
		return len(t.Parts) == 1 && slices.Contains(s.registrationNames, t.Parts[0].Text)
	}
	switch {
	case token.Is("getattr"):
		_, name, _ := list.At(i + 1).Inside.Cut(",")
		return isName(name.At(0))
	case token.Is("["):
		return s.Language == tokens.JavaScript && len(token.Inside) == 1 && isName(&token.Inside[0])
	case token.Is("{"):
		return list.At(i+1).Is("=") && token.Inside.Index(s.registrationNames...) >= 0
	}
	return token.Is(s.registrationNames...) && list.At(i-1).Is(".", "?.") && !list.At(i+1).Is("=")
}

// outside returns the places that lie in none of the known spans. The places are in one file, and in order.
func outside(places, known []document.Span) []document.Span {
	known = slices.DeleteFunc(slices.Clone(known), func(at document.Span) bool { return at.Source != places[0].Source })
	slices.SortFunc(known, func(a, b document.Span) int { return a.Start - b.Start })
	var left []document.Span
	knownUpTo := 0
	for _, place := range places {
		for ; len(known) > 0 && known[0].Start <= place.Start; known = known[1:] {
			knownUpTo = max(knownUpTo, known[0].End)
		}
		if place.End > knownUpTo {
			left = append(left, place)
		}
	}
	return left
}

// isToolTrigger reports whether the type of a generic trigger is mcpToolTrigger. An unknown type is a gap.
func (s *script) isToolTrigger(kind, options *fold.Value, call *fold.Call) bool {
	if document.SameFolded(kind.Scalar(), binding.ResourceTrigger) {
		s.Resources = append(s.Resources, options.Folded("uri"))
	}
	if kind.Is(fold.Unknown) {
		s.Gaps = append(s.Gaps, Gap{Cause: notFollowed, At: call.At})
	}
	if !document.SameFolded(kind.Scalar(), binding.ToolTrigger) {
		return false
	}
	s.followed = append(s.followed, kind.At, call.At)
	return true
}

// firstFile returns the first of these names that is a source file of the app.
func (s *script) firstFile(names ...string) (string, bool) {
	if i := slices.IndexFunc(names, func(name string) bool { return s.byName[name] != nil }); i >= 0 {
		return names[i], true
	}
	return "", false
}
