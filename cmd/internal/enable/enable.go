// Package enable works out the annotations that opt operations in, and writes them
// into the text of a document or of its overlay. It touches no file.
package enable

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Choices say which operations to opt in, and how.
type Choices struct {
	// Operations are each an operationId, or a method and a path.
	Operations []string
	// Handler and WorkflowSpaceID are given to the operations that have none. They may be empty.
	Handler, WorkflowSpaceID string
	// Name and Description are for a single operation, and replace what it has. Name is without the slug.
	Name, Description string
	Arguments
	// Edits has the choices for single ones of the Operations, by their method and path.
	Edits map[string]Edit
}

// Edit replaces what one operation has. An empty text changes nothing.
type Edit struct {
	Name, Description, Handler, WorkflowSpaceID string
	// OptsOut keeps the other annotations, so that the tool can come back as it was.
	OptsOut bool
}

// Request is the choices for one listener. Start with [NewRequest].
type Request struct {
	Choices

	project  *lint.Result
	listener *mapper.MappedListener
	bundle   *lint.Bundle
	hidden   []bundle.HiddenArgument
	overlay  string
	read     func(name string) ([]byte, error)
}

// NewRequest takes a listener of a result that keeps the mapping. The function returns the
// content of the listener's file, of a file that it is bundled from, or of its overlay.
func NewRequest(project *lint.Result, l *lint.Listener, read func(name string) ([]byte, error)) Request {
	return Request{project: project, listener: l.Mapped, bundle: l.Bundle, hidden: l.Hidden, overlay: l.Overlay(), read: read}
}

// Outcome has the files that change, and the operations in the order of the request.
type Outcome struct {
	Files      []File
	Operations []Operation
}

// Operation is what was done to one operation.
type Operation struct {
	// Label is its method and path.
	Label string
	// Name and Description are the annotations that it was given, or "" where it keeps its own.
	Name, Description string
	// WasEnabled is set if it was opted in already.
	WasEnabled bool
	// IsChanged is set if anything is written for it, and IsOptedOut if that ends its tool.
	IsChanged, IsOptedOut bool
	// MadeUpDescription is set if the document had no text to describe it with.
	MadeUpDescription bool
	// KeptHandler is set if it keeps a handler or a workflow space other than the request's.
	KeptHandler bool
}

// Apply opts in all the operations, or else none.
func Apply(request Request) (Outcome, error) {
	if err := request.listener.Document.Err; err != nil {
		return Outcome{}, err
	}
	chosen, err := find(request.listener.Declared, request.Operations)
	if err != nil {
		return Outcome{}, err
	}
	if len(chosen) > 1 && request.Name+request.Description != "" {
		return Outcome{}, errors.New("a name or a description can be given to only one operation at a time")
	}
	a := newAnnotator(request)
	for _, e := range request.Edits {
		if e.Name != "" {
			a.namer.Take(e.Name)
		}
	}
	var outcome Outcome
	var errs []error
	for _, op := range chosen {
		done, err := a.annotate(op)
		if err != nil && done.WasEnabled {
			errs = append(errs, fmt.Errorf("can't change %s: %w", label(op), err))
		} else if err != nil {
			errs = append(errs, fmt.Errorf("can't enable %s: %w", label(op), err))
		}
		outcome.Operations = append(outcome.Operations, done)
	}
	if len(errs) > 0 {
		return Outcome{}, errors.Join(errs...)
	}
	outcome.Files, err = a.changedFiles()
	return outcome, err
}

func (a *annotator) changedFiles() (files []File, err error) {
	for _, name := range slices.Sorted(maps.Keys(a.sources)) {
		file, err := a.sources[name].changed()
		if err != nil {
			return nil, fmt.Errorf("can't edit %s: %w", name, err)
		}
		if file != nil {
			files = append(files, *file)
		}
	}
	return files, nil
}

// annotator collects the changes, and keeps the new names and descriptions apart from all others.
type annotator struct {
	Request
	namer             *optin.Namer
	takenDescriptions map[string]bool
	sources           map[string]*source
}

func newAnnotator(request Request) *annotator {
	a := &annotator{
		Request: request, namer: optin.NewNamer(request.listener, request.project),
		takenDescriptions: map[string]bool{}, sources: map[string]*source{},
	}
	for _, l := range request.project.Listeners {
		for _, tool := range l.Tools {
			a.takenDescriptions[strings.TrimSpace(tool.Description)] = true
		}
	}
	return a
}

func isBlank(n *document.Node) bool { return strings.TrimSpace(n.Scalar()) == "" }

// annotations are the members to give to an operation, and to its handler.
type annotations struct{ own, ofHandler []edit.Field }

func (a *annotator) annotate(op nswag.Operation) (Operation, error) {
	done, add := a.choose(op)
	done.IsChanged = len(add.own)+len(add.ofHandler) > 0
	switch {
	case !done.IsChanged:
		return done, nil
	case a.overlay != "":
		return done, a.writeToOverlay(op, add)
	}
	s, node, err := a.written(op)
	if err != nil {
		return done, err
	}
	return done, s.annotate(node, add)
}

func (a *annotator) choose(op nswag.Operation) (done Operation, add annotations) {
	own := a.Edits[label(op)]
	if own.OptsOut {
		return Operation{Label: label(op), WasEnabled: true, IsOptedOut: true}, annotations{own: a.optOut(op)}
	}
	done = a.chooseTexts(op)
	if !done.WasEnabled {
		add.own = []edit.Field{{Key: mapper.EnabledKey, Value: edit.Bool(true)}}
	}
	add.own = withText(withText(add.own, mapper.NameKey, done.Name), mapper.DescriptionKey, done.Description)
	if own.Handler+own.WorkflowSpaceID != "" {
		add.ofHandler = withText(withText(nil, "name", own.Handler), "workflowSpaceId", own.WorkflowSpaceID)
	} else {
		add.ofHandler, done.KeptHandler = a.chooseHandler(op.Node.Get(mapper.HandlerKey))
	}
	return done, add
}

// optOut also writes out the name and description that the tool falls back on, or it would come back changed.
func (a *annotator) optOut(op nswag.Operation) []edit.Field {
	fields := []edit.Field{{Key: mapper.EnabledKey, Value: edit.Bool(false)}}
	for _, tool := range a.listener.Operations {
		if tool.Node != op.Node {
			continue
		}
		if tool.NameFrom != mapper.NameKey {
			fields = withText(fields, mapper.NameKey, a.listener.Profile.Sanitize(tool.NameBase))
		}
		if tool.DescriptionFrom != mapper.DescriptionKey {
			fields = withText(fields, mapper.DescriptionKey, tool.Description)
		}
	}
	return fields
}

// withText adds a member, unless its text is empty.
func withText(fields []edit.Field, key, text string) []edit.Field {
	if text == "" {
		return fields
	}
	return append(fields, edit.Field{Key: key, Value: edit.String(text)})
}

// chooseTexts changes a tool that is opted in already only as the request says.
func (a *annotator) chooseTexts(op nswag.Operation) Operation {
	own := a.Edits[label(op)]
	done := Operation{
		Label: label(op), WasEnabled: mapper.OptsIn(op.Node.Get(mapper.EnabledKey)),
		Name: cmp.Or(own.Name, a.Name), Description: cmp.Or(own.Description, a.Description),
	}
	if done.WasEnabled {
		return done
	}
	name := cmp.Or(done.Name, optin.OwnName(op.Node))
	if name == "" {
		name = a.namer.Free(a.listener.OriginOf(op), op.Node, "")
		done.Name = name
		a.namer.Take(name)
	}
	if done.Description == "" && isBlank(op.Node.Get(mapper.DescriptionKey)) {
		done.Description, done.MadeUpDescription = a.chooseDescription(op, name)
	}
	return done
}

// chooseHandler returns what a handler lacks of the request's. It adds nothing to another handler.
func (a *annotator) chooseHandler(handler *document.Node) (fields []edit.Field, isOther bool) {
	for _, wish := range [][2]string{{"name", a.Handler}, {"workflowSpaceId", a.WorkflowSpaceID}} {
		switch key, text := wish[0], wish[1]; {
		case text == "":
		case isBlank(handler.Get(key)) && (handler.IsNull() || handler.Is(document.Map)):
			fields = withText(fields, key, text)
		case handler.Get(key).Scalar() != text:
			return fields, true
		}
	}
	return fields, false
}
