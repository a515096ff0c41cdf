package repair

import (
	"errors"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// part is one of the schemas that a value must match together. Its members don't count, since those are parts too.
type part struct {
	*schema.Schema
	// orNull is set where null is valid whatever the part says, because it is the X of "X or null".
	orNull bool
	// stays is set where the part remains in the document, because it is reached through a $ref.
	stays bool
}

// below returns the part for a schema inside p, which is written as n or is what n refers to.
func (p part) below(s *schema.Schema, n *document.Node) part {
	return part{Schema: s, stays: p.stays || s.Node == nil || s.Node.Identity() != n.Identity()}
}

func schemasOf(parts []part) schema.Parts {
	schemas := make(schema.Parts, len(parts))
	for i, p := range parts {
		schemas[i] = p.Schema
	}
	return schemas
}

// collector lists the parts of schemas: members before the schema that holds them, as the mapper reads them.
type collector struct {
	*Repairer
	parts []part
	seen  map[part]bool
}

func (r *Repairer) partsOf(schemas ...part) ([]part, error) {
	c := collector{Repairer: r, seen: map[part]bool{}}
	for _, s := range schemas {
		if err := c.add(s); err != nil {
			return nil, err
		}
	}
	return c.parts, nil
}

func (c *collector) add(p part) error {
	addsNull := func(member schema.Entry) bool { return member.Schema.OnlyAddsNull() }
	p.orNull = p.orNull || p.Dialect != schema.OpenAPI31 && slices.ContainsFunc(p.All(schema.AllOf), addsNull)
	if c.seen[p] {
		return nil
	}
	c.seen[p] = true
	if err := c.checkPart(p); err != nil {
		return err
	}
	for _, members := range p.Compositions() {
		if err := c.addMembers(p, members); err != nil {
			return err
		}
	}
	c.parts = append(c.parts, p)
	return nil
}

func (c *collector) checkPart(p part) error {
	if !p.Node.Is(document.Map) {
		return errors.New("one of its members is not a schema object")
	}
	if c.schemas.IgnoresRefSiblings() && p.Node.Get(schema.Ref.Name) != nil {
		for key := range p.Node.Members() {
			if key.Text != schema.Ref.Name && !onlyDescribes(key.Text) {
				return errBesideRef(key.Text)
			}
		}
	}
	if p.Has(schema.UnresolvedRef) {
		return errUnfollowed
	}
	if p.stays {
		return c.spend(p.Node)
	}
	return nil
}

// ErrAlternatives is the error for a oneOf or anyOf that offers a real choice.
var ErrAlternatives = errors.New("it has several alternatives")

// addMembers takes a union only in the forms "X" and "X or null". Any other choice has no flat form.
func (c *collector) addMembers(holder part, members schema.Entries) error {
	keyword, orNull := members[0].Keyword, false
	if keyword == schema.AnyOf || keyword == schema.OneOf {
		others := slices.DeleteFunc(slices.Clone(members), isPlainNull)
		if len(others) != 1 || len(members) > 2 {
			return ErrAlternatives
		}
		members, orNull = others, len(members) == 2
	}
	for _, e := range members {
		member := holder.below(e.Schema, e.Value)
		if orNull && keyword == schema.OneOf {
			if err := c.checkRejectsNull(member); err != nil {
				return err
			}
		}
		member.orNull = holder.orNull || orNull
		if err := c.add(member); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repairer) checkRejectsNull(branch part) error {
	if r.withoutNull[branch.Schema] {
		return nil
	}
	parts, err := r.partsOf(branch)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(parts, part.rejectsNull) {
		return errors.New("null matches both branches of its oneOf")
	}
	r.withoutNull[branch.Schema] = true
	return nil
}

// isPlainNull reports whether a branch allows only null, and says nothing else that would be lost with it.
func isPlainNull(branch schema.Entry) bool {
	s := branch.Schema
	for key := range s.Node.Members() {
		k := schema.Lookup(key.Text)
		if k == nil || k.Role != schema.Typing && k != schema.Enum && k != schema.Const && k != schema.Title {
			return false
		}
	}
	return s.IsNullBranch() && !part{Schema: s}.rejectsNull()
}
