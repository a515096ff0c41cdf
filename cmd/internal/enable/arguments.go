package enable

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// This file has what describing and hiding arguments have in common.

// Arguments are changes to the top-level arguments of one tool.
type Arguments struct {
	Descriptions []Description
	// Hide names the arguments to hide, and Only the optional ones to keep. At most one of them is set.
	Hide, Only []string
}

// ChangesArguments reports whether any of the changes is asked for.
func (a Arguments) ChangesArguments() bool { return a.Steps() != nil }

// Steps returns the changes to make, each to the result of the one before. Hiding comes first: if it gives the
// operation its own schema, the descriptions go there and to no other tool.
func (a Arguments) Steps() (steps []func(Request) (Step, error)) {
	if len(a.Hide) > 0 || a.Only != nil {
		steps = append(steps, Hide)
	}
	if len(a.Descriptions) > 0 {
		steps = append(steps, Describe)
	}
	return steps
}

// Description is the text for one argument.
type Description struct{ Argument, Text string }

// Step is one change to the arguments of an operation that is opted in.
type Step struct {
	Files []File
	// Hidden names the arguments that it hides.
	Hidden []string

	tool         *mapper.Operation
	descriptions []Description
}

// tool returns the request's only operation.
func (r Request) tool() (*mapper.Operation, error) {
	labels, err := r.Labels()
	if err != nil {
		return nil, err
	}
	for _, op := range r.listener.Operations {
		if len(labels) == 1 && op.Origin.Label() == labels[0] {
			return op, nil
		}
	}
	return nil, errors.New("arguments can be changed for only one operation at a time, in a document that the gateway can read")
}

func argumentNames(op *mapper.Operation) (names []string) {
	for _, argument := range op.Arguments.Properties {
		names = append(names, argument.Name)
	}
	return names
}

// argumentNamed says what a user may have meant if there is no such argument.
func (r Request) argumentNamed(op *mapper.Operation, name string) (mapper.Property, error) {
	names := argumentNames(op)
	if i := slices.Index(names, name); i >= 0 {
		return op.Arguments.Properties[i], nil
	}
	hint := wording.HintOrChoices(name, names)
	switch {
	case r.overlayHides(op, name):
		hint = "; " + r.overlay + " hides it, so edit that action to show it again"
	case len(names) == 0:
		hint = "; it has no arguments"
	}
	return mapper.Property{}, fmt.Errorf("%s has no argument %s%s", op.Origin.Label(), wording.Quote(name), hint)
}

func (r Request) overlayHides(op *mapper.Operation, name string) bool {
	return slices.ContainsFunc(r.hidden, func(h bundle.HiddenArgument) bool {
		return h.Name == name && h.Path == op.Origin.Path && h.Method == op.Origin.Method
	})
}

// parameterNamed returns nil for a property of the body.
func parameterNamed(op *mapper.Operation, name string) *mapper.Parameter {
	for _, p := range op.Parameters {
		if p.IsArgument() && p.Name == name {
			return p
		}
	}
	return nil
}

var errNeedsOverlay = errors.New("the change can't be made in one place of the source; give the listener an overlay")

// addChange takes a change to the listener's document, and makes it in the file that the place comes from.
func (a *annotator) addChange(change *edit.Change) error {
	doc := a.listener.Document
	if change != nil && a.bundle != nil {
		doc, change = edit.InSource(change, a.bundle.Built.Sources(doc))
	}
	if change == nil {
		return errNeedsOverlay
	}
	s, err := a.open(doc.Name)
	if err != nil {
		return err
	}
	if s.doc.Text != doc.Text {
		return fmt.Errorf("%s changed while it was being read", doc.Name)
	}
	s.doc, s.changes = doc, append(s.changes, change)
	return nil
}

// Check returns an error unless the step has done what was asked, and no more. Both results must keep the mapping.
// It returns the names of the other tools that have got a description through a shared schema or parameter.
func (s Step) Check(before, after *lint.Result) (alsoDescribed []string, err error) {
	now := map[mapper.Origin]*mapper.Operation{}
	for _, l := range after.Listeners {
		for _, op := range l.Mapped.Operations {
			now[op.Origin] = op
		}
	}
	same := map[[2]*mapper.Schema]bool{}
	for _, l := range before.Listeners {
		for _, old := range l.Mapped.Operations {
			current := now[old.Origin]
			isOwn := old.Origin.File == s.tool.Origin.File && old.Origin.Label() == s.tool.Origin.Label()
			switch {
			case current == nil || current.Verdict == mapper.Dropped && old.Verdict != mapper.Dropped:
				return nil, fmt.Errorf("nothing was changed, because the tool %s would be lost", old.Name)
			case isOwn && !s.isDoneIn(old, current, same):
				return nil, fmt.Errorf("nothing was changed, because the arguments of %s would not be what was asked for; "+
					"change them by hand", old.Name)
			case isOwn || mapper.EqualSchemas(old.Input, current.Input, same):
			case s.descriptions == nil || !slices.Equal(argumentNames(old), argumentNames(current)):
				return nil, fmt.Errorf("nothing was changed, because the tool %s would change too", old.Name)
			default:
				alsoDescribed = append(alsoDescribed, old.Name)
			}
		}
	}
	return alsoDescribed, nil
}

func (s Step) isDoneIn(old, current *mapper.Operation, same map[[2]*mapper.Schema]bool) bool {
	want := slices.DeleteFunc(slices.Clone(old.Arguments.Properties), func(p mapper.Property) bool { return slices.Contains(s.Hidden, p.Name) })
	got := map[string]mapper.Schema{}
	for _, p := range current.Arguments.Properties {
		got[p.Name] = *p.Schema
	}
	for _, p := range want {
		wanted, is := *p.Schema, got[p.Name]
		for _, d := range s.descriptions {
			if d.Argument == p.Name {
				wanted.Description = d.Text
			}
		}
		// A recursive input can't be compared, and is not published either.
		if is.Description != wanted.Description || old.Input != nil && !mapper.EqualSchemas(&wanted, &is, same) {
			return false
		}
	}
	return len(got) == len(want) && maps.Equal(old.Arguments.RequiredNames(), current.Arguments.RequiredNames())
}
