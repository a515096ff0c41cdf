// Package enable works out the annotations that opt operations in, and writes them into a document's text.
package enable

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Request says which operations of a listener to opt in.
type Request struct {
	Listener *mapper.MappedListener
	// Read returns the content of the listener's file, or of a file that it is bundled from.
	Read func(name string) ([]byte, error)
	// Operations are each an operationId, or a method and a path.
	Operations []string
	// Handler is given to the operations that have none. It may be empty.
	Handler string
	// Names and Descriptions are those that the project's tools have, or would have if they were not dropped.
	Names, Descriptions []string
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
	// WasEnabled is set if it was opted in already. Its name and description were then left alone.
	WasEnabled bool
	// MadeUpDescription is set if the document had no text to describe it with.
	MadeUpDescription bool
	// KeptHandler is set if it keeps a handler other than the request's.
	KeptHandler bool
}

// Apply opts in all the operations, or else none.
func Apply(request Request) (Outcome, error) {
	if err := request.Listener.Document.Err; err != nil {
		return Outcome{}, err
	}
	chosen, err := find(request.Listener.Declared, request.Operations)
	if err != nil {
		return Outcome{}, err
	}
	a := newAnnotator(request)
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
	for _, name := range slices.Sorted(maps.Keys(a.sources)) {
		if len(a.sources[name].changes) == 0 {
			continue
		}
		file, err := a.sources[name].changed()
		if err != nil {
			return Outcome{}, fmt.Errorf("can't edit %s: %w", name, err)
		}
		outcome.Files = append(outcome.Files, file)
	}
	return outcome, nil
}

// annotator collects the changes, and keeps the new names and descriptions apart from all others.
type annotator struct {
	Request
	takenNames, takenDescriptions map[string]bool
	sources                       map[string]*source
	edited                        map[*document.Node]bool
}

func newAnnotator(request Request) *annotator {
	a := &annotator{
		Request: request, takenNames: setOf(request.Names), takenDescriptions: setOf(request.Descriptions),
		sources: map[string]*source{}, edited: map[*document.Node]bool{},
	}
	for _, op := range request.Listener.Declared {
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
	s, node, err := a.written(op)
	if err != nil {
		return done, err
	}
	var fields []edit.Field
	set := func(key string, value edit.Tree) { fields = append(fields, edit.Field{Key: key, Value: value}) }
	if !done.WasEnabled {
		set(mapper.EnabledKey, edit.Bool(true))
		name := node.Get(mapper.NameKey).Scalar()
		if strings.TrimSpace(name) == "" {
			name = a.chooseName(op)
			set(mapper.NameKey, edit.String(name))
		}
		if isBlank(node.Get(mapper.DescriptionKey)) {
			var description string
			description, done.MadeUpDescription = a.chooseDescription(op, name)
			set(mapper.DescriptionKey, edit.String(description))
		}
	}
	switch handler := node.Get(mapper.HandlerKey); {
	case a.Handler == "":
	case handler.IsNull():
		set(mapper.HandlerKey, edit.Map(edit.Field{Key: "name", Value: edit.String(a.Handler)}))
	case handler.Is(document.Map) && handler.Get("$ref") == nil && isBlank(handler.Get("name")):
		if err := a.write(s, handler, []edit.Field{{Key: "name", Value: edit.String(a.Handler)}}); err != nil {
			return done, err
		}
	default:
		done.KeptHandler = op.Node.Get(mapper.HandlerKey, "name").Scalar() != a.Handler
	}
	return done, a.write(s, node, fields)
}

// write replaces the keys that a map has with an empty or false value, and adds the others.
func (a *annotator) write(s *source, into *document.Node, fields []edit.Field) error {
	if len(fields) == 0 {
		return nil
	}
	if a.edited[into] {
		return errors.New("another path shares it through a $ref; write it out in place first")
	}
	a.edited[into] = true
	var added []edit.Field
	var changes []*edit.Change
	for _, f := range fields {
		switch old := into.Member(f.Key); {
		case old.Key == nil:
			added = append(added, f)
		case old.Value.Len() > 0:
			return fmt.Errorf("its %s is %s; correct or remove it first", wording.Quote(f.Key), old.Value.Kind)
		default:
			changes = append(changes, edit.Set(s.doc, old, f.Value))
		}
	}
	if len(added) > 0 {
		changes = append(changes, edit.Add(s.doc, into, mapper.EnabledKey, added...))
	}
	change := edit.All(changes...)
	if change == nil {
		return errors.New("it has or is inside a YAML anchor, so other places would change too; write it out in place first")
	}
	s.changes = append(s.changes, change)
	return nil
}
