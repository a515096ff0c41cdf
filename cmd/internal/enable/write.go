package enable

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// all returns the annotations for a map that has no handler.
func (add annotations) all() []edit.Field {
	if len(add.ofHandler) == 0 {
		return add.own
	}
	return append(add.own, edit.Field{Key: mapper.HandlerKey, Value: edit.Map(add.ofHandler...)})
}

// writeToOverlay gives each operation one action, which a later run edits.
func (a *annotator) writeToOverlay(op nswag.Operation, add annotations) error {
	s, err := a.open(a.overlay)
	if err != nil {
		return err
	}
	target := overlay.TargetOf("paths", op.Path.Text, op.Method.Text)
	update := overlay.LastUpdate(s.doc, target, mapper.EnabledKey)
	if update != nil && !update.Shared() && !a.isOverridden(op, update) {
		return s.annotate(update, add)
	}
	s.actions = append(s.actions, overlay.NewUpdate(target, add.all()...))
	return nil
}

// isOverridden reports whether a later action has replaced or removed one of an update's annotations,
// or has added one that it lacks. Editing the update might then have no effect.
func (a *annotator) isOverridden(op nswag.Operation, update *document.Node) bool {
	return slices.ContainsFunc([]string{mapper.EnabledKey, mapper.NameKey, mapper.DescriptionKey}, func(key string) bool {
		value, own := op.Node.Get(key), update.Get(key)
		if value == nil || own == nil {
			return value != own
		}
		return a.listener.Document.Span(value).Original().Start != own.Offset()
	})
}

// annotate writes into an operation, or into the update of one.
func (s *source) annotate(into *document.Node, add annotations) error {
	handler := into.Get(mapper.HandlerKey)
	if !handler.Is(document.Map) || len(add.ofHandler) == 0 {
		return s.write(into, add.all())
	}
	if handler.Get("$ref") != nil {
		return errors.New("its handler is a $ref; write it out in place first")
	}
	return cmp.Or(s.write(handler, add.ofHandler), s.write(into, add.own))
}

// write replaces the values of the keys that a map has, and adds the others.
func (s *source) write(into *document.Node, fields []edit.Field) error {
	if len(fields) == 0 {
		return nil
	}
	if s.edited[into] {
		return errors.New("another path shares it through a $ref; write it out in place first")
	}
	s.edited[into] = true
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
