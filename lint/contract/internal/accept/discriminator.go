package accept

import (
	"maps"
	"slices"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// compareDiscriminators compares the values that select a schema, and what each of them selects.
func (c *Comparer) compareDiscriminators(r *result, old, current *shape) {
	oldOwner, owner := old.discriminatorOwner(), current.discriminatorOwner()
	if oldOwner == nil || owner == nil || c.isSelected[old.schema] {
		return
	}
	oldProperty, property := oldOwner.Get(schema.Discriminator).Text, owner.Get(schema.Discriminator).Text
	if oldProperty != property {
		r.add("", Narrowed, changeText("the discriminator ", wording.Quote(oldProperty), wording.Quote(property)))
		return
	}
	was, is := old.selectionsOf(oldOwner), current.selectionsOf(owner)
	if lost := c.valuesOnlyIn(was, is, oldOwner); len(lost) > 0 {
		r.add("."+property, Narrowed, "no longer selects a branch with "+wording.ListOf(lost, wording.Quote))
	}
	if gained := c.valuesOnlyIn(is, was, owner); len(gained) > 0 {
		r.add("."+property, Widened, "now also selects a branch with "+wording.ListOf(gained, wording.Quote))
	}
	hasBreak := r.effects.has(breaks)
	for _, value := range slices.Sorted(maps.Keys(was)) {
		before, after := was[value].Schema, is[value].Schema
		if after == nil || c.likenesses.of(before, after) == identical {
			continue
		}
		selected := c.schemas(c.selected(before, oldOwner), c.selected(after, owner))
		switch {
		case !slices.Contains(old.parts, before): // a subtype, which only the discriminator leads to
			r.include("", selected)
		case !hasBreak && selected.effects.has(breaks): // the branches were compared without regard to their values
			r.add("."+property, Narrowed, "now selects a branch with "+wording.Quote(value)+" that can refuse old calls")
		}
	}
}

// selected returns a schema that a discriminator has selected, together with the keywords beside the discriminator.
func (c *Comparer) selected(s, owner *Schema) *Schema {
	if c.selections[pair{s, owner}] == nil {
		both := allOf(s, owner)
		c.selections[pair{s, owner}], c.isSelected[both] = both, true
	}
	return c.selections[pair{s, owner}]
}

// valuesOnlyIn leaves out a name that its own schema refuses as a value, since no valid call has it.
func (c *Comparer) valuesOnlyIn(these, others map[string]schema.Entry, owner *Schema) []string {
	name := owner.Get(schema.Discriminator).Text
	return slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(value string) bool {
		s := these[value]
		allowsValue := func(f *form) bool {
			return !slices.ContainsFunc(f.parts.Uses(schema.Properties), func(p schema.Use) bool {
				return p.Name == name && !c.mayAccept(p.Schema, schema.StringValue(value))
			})
		}
		return others[value].Schema != nil ||
			s.Text == schema.Implicit && !slices.ContainsFunc(c.shapeOf(c.selected(s.Schema, owner)).forms, allowsValue)
	})
}

func (s *shape) discriminatorOwner() *Schema {
	for _, part := range s.parts {
		if part.Has(schema.Discriminator) {
			return part
		}
	}
	return nil
}

// selectionsOf returns the selections by value. A shape that inherits the
// discriminator through some subtypes has only the selections of those.
func (s *shape) selectionsOf(owner *Schema) map[string]schema.Entry {
	all, leadToOwner := owner.All(schema.Selection), s.parts[:slices.Index(s.parts, owner)]
	isInherited := slices.ContainsFunc(all, func(one schema.Entry) bool { return slices.Contains(leadToOwner, one.Schema) })
	byValue := make(map[string]schema.Entry, len(all))
	for _, one := range all {
		if !isInherited || slices.Contains(s.parts, one.Schema) {
			byValue[one.Name] = one
		}
	}
	return byValue
}
