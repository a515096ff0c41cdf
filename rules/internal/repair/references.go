package repair

import (
	"fmt"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Holder returns the map that a $ref is written in.
func (r *Repairer) Holder(ref document.Member) *document.Node {
	path := r.doc.PathTo(ref.Key.Offset())
	if len(path) < 2 || path.Last().Key != ref.Key {
		return nil
	}
	return path[len(path)-2].Value
}

// expandedBytes returns about how large an input schema is with its $refs written out.
// For a recursive one it is over [maxExpandedBytes].
func (r *Repairer) expandedBytes(s *schema.Schema) int64 {
	if size, known := r.expanded[s]; known {
		return size
	}
	r.expanded[s] = maxExpandedBytes + 1
	var size int64
	for key, value := range s.Node.Members() {
		size += int64(len(key.Text) + len(value.Text) + 8*value.Len())
	}
	// Under other keywords, a repair leaves the $refs as they are.
	for _, e := range slices.Concat(s.Members(), s.All(schema.Properties), s.All(schema.Items)) {
		size += r.expandedBytes(e.Schema)
	}
	r.expanded[s] = min(size, maxExpandedBytes+1)
	return r.expanded[s]
}

// resolved returns the members of the map at the end of a chain of $refs. A description
// or an extension beside a $ref goes before the target's.
func (r *Repairer) resolved(holder *document.Node) ([]document.Member, error) {
	var all []document.Member
	for _, holder := range r.schemas.Chain(holder) {
		if !holder.Is(document.Map) {
			break
		}
		if edit.IsMergeKey(holder.Member("<<").Key) {
			return nil, errMergeKey
		}
		isReference := holder.Get("$ref") != nil
		overrides := all
		for _, m := range members(holder) {
			key := m.Key.Text
			if key == "$ref" || slices.ContainsFunc(overrides, func(o document.Member) bool { return o.Key.Text == key }) {
				continue
			}
			if isReference && key != "description" && key != "summary" && !nswag.IsExtension(key) {
				return nil, errBesideRef(key)
			}
			all = append(all, m)
		}
		if !isReference {
			return all, r.spend(holder)
		}
	}
	return nil, errUnfollowed
}

// Inline replaces the $ref of a request body, a parameter or a path item by a copy of its target.
// The target stays as it is, for whatever else refers to it.
func (r *Repairer) Inline(holder *document.Node) (*edit.Change, error) {
	all, err := r.resolved(holder)
	if err != nil {
		return nil, err
	}
	return written(edit.Rewrite(r.doc, holder, kept(all)...))
}

// InlineSchema is [Repairer.Inline] for a schema.
func (r *Repairer) InlineSchema(holder *document.Node) (*edit.Change, error) {
	if r.expandedBytes(r.schemas.Schema(holder)) > maxExpandedBytes {
		return nil, errTooLarge
	}
	return r.Inline(holder)
}

// InlineParameter is [Repairer.Inline] for a $ref whose target may not be a parameter.
func (r *Repairer) InlineParameter(holder *document.Node) (*edit.Change, error) {
	target := r.schemas.Target(holder)
	if !target.Get("name").IsScalar() || !target.Get("in").IsScalar() {
		return nil, fmt.Errorf("its target has no %s and %s", wording.Quote("name"), wording.Quote("in"))
	}
	return r.Inline(holder)
}

// Shorten points a $ref directly at the end of its chain. If a step on the way adds something, it inlines the target.
func (r *Repairer) Shorten(holder *document.Node) (*edit.Change, error) {
	chain := r.schemas.Chain(holder)
	for i, next := range chain[1:] {
		switch {
		case next.Get("$ref") == nil:
			return written(edit.Retext(r.doc, holder.Get("$ref"), chain[i].Get("$ref").Scalar()))
		case next.Len() > 1:
			return r.Inline(holder)
		}
	}
	return nil, errUnfollowed
}

func errBesideRef(key string) error {
	return fmt.Errorf("parsers disagree on whether %s counts beside a $ref", wording.Quote(key))
}

func kept(all []document.Member) []edit.Field {
	fields := make([]edit.Field, len(all))
	for i, m := range all {
		fields[i] = edit.Keep(m)
	}
	return fields
}
