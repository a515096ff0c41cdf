package accept

import (
	"slices"

	"xmcplint/mapper/wording"
)

// object is what the parts of a form together say about properties.
type object struct {
	// names are those under properties or required, in document order.
	names  []string
	fields map[string]*field
	// others is the schema of every other property.
	others *Schema
	// tag is the first required property that has only one value, as in kind: cat. It may be nil.
	tag *tag
}

type tag struct {
	name  string
	value value
}

type field struct {
	schema *Schema
	// declared is false for a name that is only under required.
	declared, required bool
	// shutOut is set if one part declares the property, and another has additionalProperties: false without it.
	// That is rarely meant, so the declaration is still compared.
	shutOut bool
}

func (o *object) field(name string) field {
	if f := o.fields[name]; f != nil {
		return *f
	}
	return field{schema: o.others}
}

func (c *Comparer) objectOf(f *form) *object {
	if f.object == nil {
		f.object = c.readObject(f.parts)
		f.object.tag = c.tagOf(f.object)
	}
	return f.object
}

func (c *Comparer) tagOf(o *object) *tag {
	for _, name := range o.names {
		if !o.fields[name].required {
			continue
		}
		if values := c.listedValues(o.fields[name]); len(values) == 1 {
			return &tag{name, values[0]}
		}
	}
	return nil
}

// listedValues returns the values of a property that accepts only a list of values.
func (c *Comparer) listedValues(f *field) []value {
	s := c.shapeOf(f.schema)
	if len(s.forms) > 0 || s.contradictory || s.tooComplex || s.unintended != 0 {
		return nil
	}
	return s.values
}

// differInTag is a quick way to tell the branches of a large union apart.
func (c *Comparer) differInTag(f, g *form) bool {
	if f.of != objectType {
		return false
	}
	a, b := c.objectOf(f).tag, c.objectOf(g).tag
	return a != nil && b != nil && a.name == b.name && a.value != b.value
}

func (c *Comparer) readObject(parts []*Schema) *object {
	o := &object{fields: map[string]*field{}}
	schemas := map[string][]*Schema{}
	fieldFor := func(name string) *field {
		if o.fields[name] == nil {
			o.names, o.fields[name] = append(o.names, name), &field{}
		}
		return o.fields[name]
	}
	for _, part := range parts {
		for _, p := range part.properties {
			fieldFor(p.name).declared, schemas[p.name] = true, append(schemas[p.name], p.schema)
		}
	}
	for _, part := range parts {
		for _, name := range part.required {
			fieldFor(name).required = true
		}
	}
	var others []*Schema
	for _, part := range parts {
		// Beside patternProperties, additionalProperties is part of that condition.
		if part.additional == nil || part.extra("patternProperties") != nil {
			continue
		}
		others = append(others, part.additional)
		for _, name := range without(o.names, part.propertyNames()) {
			if part.additional.isFalse && o.fields[name].declared {
				o.fields[name].shutOut = true
			} else {
				schemas[name] = append(schemas[name], part.additional)
			}
		}
	}
	for name, f := range o.fields {
		f.schema = c.intersection(schemas[name])
	}
	o.others = c.intersection(others)
	if slices.Contains(others, nothing) {
		o.others = nothing
	}
	c.steps += len(o.names)
	return o
}

func (s *Schema) propertyNames() []string {
	names := make([]string, len(s.properties))
	for i, p := range s.properties {
		names[i] = p.name
	}
	return names
}

// arguments returns the properties of a form. For a whole call, the parameters are among them.
func (c *Comparer) arguments(f *form) *object {
	body := c.objectOf(f)
	if f.input == nil || f.input.Parameters == nil || len(f.input.Parameters.properties) == 0 {
		return body
	}
	all := c.readObject([]*Schema{f.input.Parameters})
	all.others = body.others
	for _, name := range body.names {
		parameter, own := all.fields[name], body.fields[name]
		if parameter == nil {
			all.names, all.fields[name] = append(all.names, name), own
			continue
		}
		parameter.required = parameter.required || own.required
		if own.declared {
			parameter.schema = c.intersection([]*Schema{parameter.schema, own.schema})
		}
	}
	return all
}

func (c *Comparer) compareObjects(r *result, old, current *form) {
	was, is := c.arguments(old), c.arguments(current)
	for _, name := range was.names {
		c.compareFields(r, "."+name, was.field(name), is.field(name))
	}
	for _, name := range is.names {
		if was.fields[name] == nil {
			c.addField(r, old, name, is.field(name))
		}
	}
	switch {
	case old.lacksBody() || current.lacksBody(), was.others == is.others:
	case is.others == nothing:
		r.add("", Narrowed, "no longer accepts properties that it doesn't list")
	case was.others == nothing:
		r.add("", Widened, "now accepts properties that it doesn't list")
	default:
		r.include(".*", c.schemas(was.others, is.others))
	}
	c.compareLocations(r, old, current)
}

func (f *form) lacksBody() bool { return f.input != nil && f.input.Body == nil }

func (c *Comparer) compareFields(r *result, step string, was, is field) {
	if was.declared && !is.declared && !was.schema.isFalse {
		r.add(step, Removed, "is removed")
		return
	}
	switch {
	case is.required && !was.required:
		r.add(step, Required, "is now required")
	case was.required && !is.required:
		r.add(step, Optional, "is now optional")
	}
	switch {
	case is.shutOut && !was.shutOut:
		r.add(step, Narrowed, "is now refused by additionalProperties: false in another allOf member")
	case was.shutOut && !is.shutOut:
		r.add(step, Widened, "is no longer refused by additionalProperties: false in another allOf member")
	}
	r.include(step, c.schemas(was.schema, is.schema))
}

// addField judges a property that the old form doesn't list.
func (c *Comparer) addField(r *result, old *form, name string, added field) {
	step, others := "."+name, c.objectOf(old).others
	if !others.acceptsAll() || old.hasExtra("patternProperties") {
		r.effects |= widens
	}
	switch {
	case added.required && added.declared:
		r.add(step, Required, "is new and required")
		return
	case added.required:
		r.add(step, Required, "is now required")
		return
	}
	r.add(step, Added, "is new and optional")
	for _, sent := range c.unlistedValues(old, name) {
		if added.shutOut {
			r.add(step, Narrowed, "is refused by additionalProperties: false in another allOf member")
		} else if c.schemas(sent, added.schema).effects.has(breaks) {
			r.add(step, Narrowed, "could already be sent, with values that its new schema refuses")
		}
	}
}

// unlistedValues returns the schemas of what a call may hold under a name that its form doesn't list.
// It returns none if agents had no reason to send that name.
func (c *Comparer) unlistedValues(f *form, name string) []*Schema {
	o := c.objectOf(f)
	isFreeForm := len(o.names) == 0 && f.input == nil && !c.oldIsPreview
	switch {
	case o.others == nothing:
		return nil
	case isFreeForm, !o.others.acceptsAll(), f.only != nil, c.conditionsAllow(f, name):
		return []*Schema{o.others}
	}
	var schemas []*Schema
	for _, other := range c.formsWith(f.shape, name) {
		if c.steps > maxSteps {
			return []*Schema{anything}
		}
		if c.mayMatchBoth(f, other) {
			schemas = append(schemas, c.objectOf(other).fields[name].schema)
		}
	}
	return schemas
}

func (c *Comparer) formsWith(s *shape, property string) []*form {
	if s.formsByProperty == nil {
		s.formsByProperty = map[string][]*form{}
		for _, f := range s.formsOf(objectType) {
			for _, name := range c.objectOf(f).names {
				s.formsByProperty[name] = append(s.formsByProperty[name], f)
			}
		}
	}
	return s.formsByProperty[property]
}

// compareLocations catches an argument that moves between the parameters and the body, where the
// body has keywords that look at all its properties together.
func (c *Comparer) compareLocations(r *result, old, current *form) {
	if old.input == nil || old.input.Parameters == nil || current.input.Parameters == nil {
		return
	}
	size := current.interval()
	if size.lower.strictness == nil && size.upper.strictness == nil && current.only == nil &&
		len(current.choices) == 0 && len(current.conditions()) == 0 {
		return
	}
	was, is := old.input.Parameters.propertyNames(), current.input.Parameters.propertyNames()
	moved := slices.Concat(
		slices.DeleteFunc(without(was, is), func(name string) bool { return c.objectOf(current).fields[name] == nil }),
		slices.DeleteFunc(without(is, was), func(name string) bool { return c.objectOf(old).fields[name] == nil }))
	if len(moved) > 0 {
		r.add("", Undecided, "has moved "+wording.ListOf(moved, wording.Quote)+
			" into or out of a request body that limits its properties as a whole")
	}
}
