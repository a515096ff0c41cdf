package repair

import (
	"errors"
	"fmt"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// part is one of the schemas that a value must match together. Its $ref, allOf, oneOf and anyOf
// don't count, since those are parts of their own.
type part struct {
	*document.Node
	// orNull is set where null is valid whatever the part says, because it is the X of "X or null".
	orNull bool
	// stays is set where the part remains in the document, because it is reached through a $ref.
	stays bool
}

var compositions = []string{"$ref", "allOf", "oneOf", "anyOf"}

// collector lists the parts of schemas: members before the schema that holds them, as the mapper reads them.
type collector struct {
	*Repairer
	parts []part
	seen  map[part]bool
}

func (r *Repairer) partsOf(schemas ...part) ([]part, error) {
	c := collector{Repairer: r, seen: map[part]bool{}}
	for _, schema := range schemas {
		if err := c.add(schema); err != nil {
			return nil, err
		}
	}
	return c.parts, nil
}

func (c *collector) add(p part) error {
	if !p.Is(document.Map) {
		return errors.New("one of its members is not a schema object")
	}
	id := part{p.Identity(), p.orNull, p.stays}
	if c.seen[id] {
		return nil
	}
	c.seen[id] = true
	for key, value := range p.Members() {
		var err error
		switch key.Text {
		case "$ref":
			err = c.addTarget(p)
		case "allOf":
			err = c.addMembers(p, value)
		case "oneOf", "anyOf":
			err = c.addAlternatives(p, document.Member{Key: key, Value: value})
		}
		if err != nil {
			return err
		}
	}
	c.parts = append(c.parts, p)
	return nil
}

func (c *collector) addTarget(holder part) error {
	for key := range holder.Members() {
		if key.Text != "$ref" && !isAnnotation(key.Text) && !c.usesJSONSchema2020() {
			return fmt.Errorf("parsers disagree on whether %s counts beside a $ref", wording.Quote(key.Text))
		}
	}
	target := c.target(holder.Node)
	if target == nil {
		return errUnfollowed
	}
	if err := c.spend(target); err != nil {
		return err
	}
	return c.add(part{target, holder.orNull, true})
}

func (c *collector) addMembers(holder part, list *document.Node) error {
	if !list.Is(document.List) {
		return errors.New("allOf is not a list")
	}
	for member := range list.Items() {
		if err := c.add(part{member, holder.orNull, holder.stays}); err != nil {
			return err
		}
	}
	return nil
}

// addAlternatives takes "X" and "X or null". Any other choice has no flat form.
func (c *collector) addAlternatives(holder part, alternatives document.Member) error {
	branches := slices.DeleteFunc(slices.Collect(alternatives.Value.Items()), c.isOnlyNull)
	nulls := alternatives.Value.Len() - len(branches)
	if len(branches) != 1 || nulls > 1 {
		return ErrAlternatives
	}
	branch := part{branches[0], holder.orNull, holder.stays}
	if nulls == 0 {
		return c.add(branch)
	}
	if alternatives.Key.Text == "oneOf" && !c.withoutNull[branch.Node] {
		parts, err := c.partsOf(part{Node: branch.Node})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(parts, c.rejectsNull) {
			return errors.New("null matches both branches of its oneOf")
		}
		c.withoutNull[branch.Node] = true
	}
	branch.orNull = true
	return c.add(branch)
}

// ErrAlternatives is the error for a oneOf or anyOf that offers a real choice.
var ErrAlternatives = errors.New("it has several alternatives")

// isOnlyNull reports whether null is the one value that a schema allows.
func (r *Repairer) isOnlyNull(schema *document.Node) bool {
	if schema.Len() == 1 && schema.Get("$ref") != nil {
		schema = r.target(schema)
	}
	if !schema.Is(document.Map) {
		return false
	}
	for key := range schema.Members() {
		if !slices.Contains([]string{"type", "enum", "const", r.nullableKey(), "title"}, key.Text) {
			return false
		}
	}
	if r.sizes.Of(schema).Bytes > maxExpandedBytes {
		return false
	}
	p := part{Node: schema}
	names, typed := r.typesOf(p)
	values, limited := valuesOf(p)
	return !r.rejectsNull(p) && (typed && len(names) == 1 || limited && len(values) == 1)
}

func (r *Repairer) rejectsNull(p part) bool {
	names, typed := r.typesOf(p)
	values, limited := valuesOf(p)
	return typed && !slices.Contains(names, nullType) || limited && !slices.ContainsFunc(values, (*document.Node).IsNull)
}
