package accept

import (
	"slices"

	"xmcplint/mapper/schema"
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
	value schema.Value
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
func (c *Comparer) listedValues(f *field) []schema.Value {
	s := c.shapeOf(f.schema)
	if len(s.forms) > 0 || s.contradictory || s.tooComplex || s.unintended != 0 {
		return nil
	}
	return s.values
}

// differInTag is a quick way to tell the branches of a large union apart.
func (c *Comparer) differInTag(f, g *form) bool {
	if f.of != schema.Object {
		return false
	}
	a, b := c.objectOf(f).tag, c.objectOf(g).tag
	return a != nil && b != nil && a.name == b.name && a.value != b.value
}

func (c *Comparer) readObject(parts schema.Parts) *object {
	o := &object{fields: map[string]*field{}}
	schemas := map[string][]*Schema{}
	fieldFor := func(name string) *field {
		if o.fields[name] == nil {
			o.names, o.fields[name] = append(o.names, name), &field{}
		}
		return o.fields[name]
	}
	for _, p := range parts.Uses(schema.Properties) {
		fieldFor(p.Name).declared, schemas[p.Name] = true, append(schemas[p.Name], p.Schema)
	}
	for _, required := range parts.Uses(schema.Required) {
		fieldFor(required.Name).required = true
	}
	var others []*Schema
	for _, part := range parts {
		// Beside patternProperties, additionalProperties is part of that condition.
		additional := additionalOf(part)
		if additional == nil || part.Has(schema.PatternProperties) {
			continue
		}
		others = append(others, additional)
		for _, name := range without(o.names, part.Names(schema.Properties)) {
			if additional.IsFalse() && o.fields[name].declared {
				o.fields[name].shutOut = true
			} else {
				schemas[name] = append(schemas[name], additional)
			}
		}
	}
	for name, f := range o.fields {
		f.schema = c.intersection(schemas[name])
	}
	o.others = c.intersection(others)
	if slices.Contains(others, schema.Nothing) {
		o.others = schema.Nothing
	}
	c.steps += len(o.names)
	return o
}

func additionalOf(s *Schema) *Schema { return s.Get(schema.AdditionalProperties).Schema }

// arguments returns the properties of a form. For a whole call, the parameters are among them.
func (c *Comparer) arguments(f *form) *object {
	body := c.objectOf(f)
	if f.input == nil || f.input.Parameters == nil || !f.input.Parameters.Has(schema.Properties) {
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
	case is.others == schema.Nothing:
		r.add("", Narrowed, "no longer accepts properties that it doesn't list")
	case was.others == schema.Nothing:
		r.add("", Widened, "now accepts properties that it doesn't list")
	default:
		r.include(".*", c.schemas(was.others, is.others))
	}
	c.compareLocations(r, old, current)
}

func (f *form) lacksBody() bool { return f.input != nil && f.input.Body == nil }

func (c *Comparer) compareFields(r *result, step string, was, is field) {
	if was.declared && !is.declared && !was.schema.IsFalse() {
		r.add(step, Removed, "is removed")
		return
	}
	switch {
	case is.required && !was.required:
		r.add(step, Required, "is now required")
	case was.required && !is.required:
		r.add(step, Optional, "is now optional")
	case is.required && was.schema != is.schema && c.isReadOnly(was) && !c.isReadOnly(is):
		r.add(step, Required, "is no longer readOnly, so it is now required in requests")
	}
	switch {
	case is.shutOut && !was.shutOut:
		r.add(step, Narrowed, "is now refused by additionalProperties: false in another allOf member")
	case was.shutOut && !is.shutOut:
		r.add(step, Widened, "is no longer refused by additionalProperties: false in another allOf member")
	}
	r.include(step, c.schemas(was.schema, is.schema))
}

// isReadOnly reports whether OpenAPI applies a field's requirement only to responses. The gateway may
// apply it to calls too, so a field that is newly required is breaking even if it is readOnly.
func (c *Comparer) isReadOnly(f field) bool {
	return slices.ContainsFunc(c.shapeOf(f.schema).parts, func(part *Schema) bool {
		return part.Has(schema.ReadOnly) && part.Dialect != schema.JSONSchema
	})
}

// addField judges a property that the old form doesn't list.
func (c *Comparer) addField(r *result, old *form, name string, added field) {
	step, others := "."+name, c.objectOf(old).others
	if !others.AcceptsAll() || old.parts.Has(schema.PatternProperties) {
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
	isFreeForm := !f.parts.Has(schema.Properties) && f.input == nil && !c.oldIsPreview
	switch {
	case o.others == schema.Nothing:
		return nil
	case isFreeForm, !o.others.AcceptsAll(), f.only != nil, c.conditionsAllow(f, name):
		return []*Schema{o.others}
	}
	var schemas []*Schema
	for _, other := range c.formsWith(f.shape, name) {
		if c.steps > maxSteps {
			return []*Schema{schema.Anything}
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
		for _, f := range s.formsOf(schema.Object) {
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
	was, is := old.input.Parameters.Names(schema.Properties), current.input.Parameters.Names(schema.Properties)
	moved := slices.Concat(
		slices.DeleteFunc(without(was, is), func(name string) bool { return c.objectOf(current).fields[name] == nil }),
		slices.DeleteFunc(without(is, was), func(name string) bool { return c.objectOf(old).fields[name] == nil }))
	if len(moved) > 0 {
		r.add("", Undecided, "has moved "+wording.ListOf(moved, wording.Quote)+
			" into or out of a request body that limits its properties as a whole")
	}
}
