package repair

import (
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// WithoutProperties gives a request body its own flat copy of one of its schemas, without some top-level properties.
// What the body and the schema refer to stays as it is, for other operations and for responses.
func (r *Repairer) WithoutProperties(body, n *document.Node, names []string) (*edit.Change, error) {
	isCopied := body.Get(schema.Ref.Name) != nil
	fields, err := r.flatFields(n, names, isCopied)
	switch {
	case err != nil:
		return nil, err
	case isCopied:
		return r.copyWithSchema(body, n, fields)
	case r.isReferredTo(n):
		return nil, errShared
	}
	return written(edit.Rewrite(r.doc, n, inOrderOf(n, fields)...))
}

// isReferredTo reports whether a $ref leads into a node, or to a map that it is in.
func (r *Repairer) isReferredTo(n *document.Node) bool {
	isTarget := func(step document.Step) bool { return r.doc.Referred().Uses[step.Value] > 0 }
	return r.doc.Referred().Passed[n] || slices.ContainsFunc(r.doc.PathTo(n.Offset()), isTarget)
}

// copyWithSchema replaces the $ref of a request body by a copy in which one schema has other members.
func (r *Repairer) copyWithSchema(body, old *document.Node, fields []edit.Field) (*edit.Change, error) {
	all, err := r.resolved(body)
	if err != nil {
		return nil, err
	}
	const levels = 2 // the media type, and its schema
	return written(edit.Rewrite(r.doc, body, replacing(all, old, edit.Map(fields...), levels)...))
}

// replacing returns members with another value in the place of a node that is some levels of maps below them.
func replacing(all []document.Member, old *document.Node, value edit.Tree, levels int) []edit.Field {
	fields := kept(all)
	for i, m := range all {
		switch {
		case m.Value == old:
			fields[i] = edit.Field{Key: m.Key.Text, Value: value}
		case contains(m.Value, old, levels):
			fields[i] = edit.Field{Key: m.Key.Text, Value: edit.Map(replacing(members(m.Value), old, value, levels-1)...)}
		}
	}
	return fields
}

func contains(n, inner *document.Node, levels int) bool {
	return levels > 0 && slices.ContainsFunc(members(n), func(m document.Member) bool {
		return m.Value == inner || contains(m.Value, inner, levels-1)
	})
}
