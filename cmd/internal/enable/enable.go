// Package enable works out the annotations that opt operations in, and writes them into a document's text.
package enable

import (
	"errors"
	"fmt"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Request says which operations of a listener to opt in.
type Request struct {
	Document *document.Document
	Slug     string
	// Operations are each an operationId, or a method and a path.
	Operations []string
	// Handler is given to the operations that have none. It may be empty.
	Handler string
	// Names and Descriptions are those that the project's tools have, or would have if they were not dropped.
	Names, Descriptions []string
}

// Outcome is the document with the operations opted in.
type Outcome struct {
	Text       string
	Operations []Operation
}

// Operation is what was done to one operation.
type Operation struct {
	// Label is its method and path.
	Label string
	// WasEnabled is set if it was opted in already. Its name and description were then left alone.
	WasEnabled bool
	// MadeUpDescription is set if the document had no text to describe it with.
	MadeUpDescription bool
	// OtherHandler is the handler that it keeps, if the request names a different one.
	OtherHandler string
}

// Apply opts in all the operations, or else none.
func Apply(request Request) (Outcome, error) {
	doc := request.Document
	if doc.Err != nil {
		return Outcome{}, doc.Err
	}
	declared := nswag.Load(doc).Operations()
	chosen, err := find(declared, request.Operations)
	if err != nil {
		return Outcome{}, err
	}
	a := newAnnotator(request, declared)
	var outcome Outcome
	var errs []error
	for _, op := range chosen {
		done, err := a.annotate(op)
		if err != nil {
			errs = append(errs, fmt.Errorf("can't enable %s: %w", label(op), err))
		}
		outcome.Operations = append(outcome.Operations, done)
	}
	if len(errs) > 0 {
		return Outcome{}, errors.Join(errs...)
	}
	var edits []edit.Edit
	for _, change := range a.changes {
		edits = append(edits, change.Edits...)
	}
	outcome.Text = edit.Apply(doc.Text, edits)
	return outcome, edit.Verify(doc, a.changes, document.ParseSource(document.SourceOf(doc.Name, outcome.Text), doc.Format))
}

// annotator collects the changes, and keeps the new names and descriptions apart from all others.
type annotator struct {
	Request
	takenNames, takenDescriptions map[string]bool
	// uses counts the operations that each map stands for, which is more than one through an alias or a $ref.
	uses    map[*document.Node]int
	changes []*edit.Change
}

func newAnnotator(request Request, declared []nswag.Operation) *annotator {
	a := &annotator{
		Request: request, takenNames: setOf(request.Names), takenDescriptions: setOf(request.Descriptions),
		uses: map[*document.Node]int{},
	}
	for _, op := range declared {
		a.uses[op.Node.Identity()]++
		if name := op.Node.Get(mapper.NameKey); !isBlank(name) {
			a.takenNames[a.toolName(name.Text)] = true
		}
	}
	return a
}

func setOf(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[strings.TrimSpace(text)] = true
	}
	return set
}

func isBlank(n *document.Node) bool { return strings.TrimSpace(n.Scalar()) == "" }

func (a *annotator) annotate(op nswag.Operation) (Operation, error) {
	done := Operation{Label: label(op), WasEnabled: mapper.OptsIn(op.Node.Get(mapper.EnabledKey))}
	var fields []edit.Field
	set := func(key string, value edit.Tree) { fields = append(fields, edit.Field{Key: key, Value: value}) }
	if !done.WasEnabled {
		set(mapper.EnabledKey, edit.Bool(true))
		name := op.Node.Get(mapper.NameKey).Scalar()
		if strings.TrimSpace(name) == "" {
			name = a.chooseName(op)
			set(mapper.NameKey, edit.String(name))
		}
		if isBlank(op.Node.Get(mapper.DescriptionKey)) {
			var description string
			description, done.MadeUpDescription = a.chooseDescription(op, name)
			set(mapper.DescriptionKey, edit.String(description))
		}
	}
	switch handler := op.Node.Get(mapper.HandlerKey); {
	case a.Handler == "":
	case handler.IsNull():
		set(mapper.HandlerKey, edit.Map(edit.Field{Key: "name", Value: edit.String(a.Handler)}))
	case handler.Is(document.Map) && isBlank(handler.Get("name")):
		if err := a.write(handler, []edit.Field{{Key: "name", Value: edit.String(a.Handler)}}); err != nil {
			return done, err
		}
	case handler.Get("name").Scalar() != a.Handler:
		done.OtherHandler = handler.Get("name").Scalar() + handler.Scalar()
	}
	if len(fields) > 0 && a.uses[op.Node.Identity()] > 1 {
		return done, errors.New("another path shares it through a $ref or a YAML alias; write it out in place first")
	}
	return done, a.write(op.Node, fields)
}

// write replaces the keys that a map has with an empty or false value, and adds the others.
func (a *annotator) write(into *document.Node, fields []edit.Field) error {
	var added []edit.Field
	var changes []*edit.Change
	for _, f := range fields {
		switch old := into.Member(f.Key); {
		case old.Key == nil:
			added = append(added, f)
		case old.Value.Len() > 0:
			return fmt.Errorf("its %s is %s; correct or remove it first", wording.Quote(f.Key), old.Value.Kind)
		default:
			changes = append(changes, edit.Set(a.Document, old, f.Value))
		}
	}
	if len(added) > 0 {
		changes = append(changes, edit.Add(a.Document, into, mapper.EnabledKey, added...))
	}
	if len(changes) == 0 {
		return nil
	}
	change := edit.All(changes...)
	if change == nil {
		return errors.New("it has or is inside a YAML anchor, so other places would change too; write it out in place first")
	}
	a.changes = append(a.changes, change)
	return nil
}
