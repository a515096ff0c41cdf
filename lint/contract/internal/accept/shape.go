package accept

import (
	"fmt"
	"slices"

	"xmcplint/mapper/schema"
)

// shape is all that a schema accepts, in a standard layout: single values, and forms.
// It keeps the members of an allOf apart instead of merging them as the mapper does, since a merge loses keywords.
type shape struct {
	schema *Schema
	// parts are the schema and all its members and branches.
	parts schema.Parts
	// values are the nulls and booleans that it accepts, and the strings and numbers that it lists. They are sorted.
	values []schema.Value
	forms  []*form
	// quoted are the strings that only a preview shows, because a part without a type lists them without quotes.
	quoted []schema.Value
	// unintended are the types that it accepts only because a schema with properties or items has no type.
	unintended schema.Types
	// tooComplex is set if it has too many combinations of branches. Then values and forms are incomplete.
	tooComplex bool
	// contradictory is set if its keywords together refuse every value, which its author can't have meant.
	contradictory bool

	// formsByProperty is filled in on first use.
	formsByProperty map[string][]*form
}

// form is one type of value under one combination of branches. Each of its parts must accept the value.
type form struct {
	shape *shape
	of    schema.Types
	parts schema.Parts
	// choices are the oneOf branches that lead here. The value must match none of the other branches.
	choices []choice
	// only is set if the form is one array or object from an enum.
	only *schema.Value
	// input is set on a form of the whole call.
	input *Input

	// These are filled in on first use.
	object *object
	limits *interval
}

var (
	jsonTypes = []schema.Types{schema.String, schema.Number, schema.Boolean, schema.Array, schema.Object, schema.Null}
	booleans  = []schema.Value{{Type: schema.Boolean, JSON: "false"}, {Type: schema.Boolean, JSON: "true"}}
)

type choice struct {
	owner *Schema
	index int
}

// A schema with more combinations of branches, or more parts in all of them, is too complex.
const (
	maxCombinations  = 5_000
	maxCombinedParts = 500_000
)

// expansion lists the combinations of a schema's branches, by backtracking.
type expansion struct {
	*Comparer
	shape               *shape
	typesWithoutKeyword func(schema.Parts) schema.Types
	// included has every part that was met, and is true for those of the current combination.
	included map[*Schema]bool
	parts    schema.Parts
	unions   []union
	choices  []choice

	combinations, combinedParts int
	expectsValues               bool
}

type union struct {
	owner     *Schema
	branches  schema.Entries
	exclusive bool
}

func (c *Comparer) shapeOf(s *Schema) *shape {
	if c.shapes[s] == nil {
		c.shapes[s] = c.expand(s, evidentTypes)
	}
	return c.shapes[s]
}

// expand asks typesWithoutKeyword for the types of each combination that has no type keyword and no enum.
func (c *Comparer) expand(s *Schema, typesWithoutKeyword func(schema.Parts) schema.Types) *shape {
	result := &shape{schema: s}
	e := expansion{Comparer: c, shape: result, typesWithoutKeyword: typesWithoutKeyword, included: map[*Schema]bool{}}
	e.include(s)
	e.branch(0)
	c.steps += e.combinedParts
	if !result.unintended.Has(schema.Null) || slices.ContainsFunc(result.parts, mentionsNull) {
		result.values = append(result.values, schema.NullValue)
	}
	result.values = slices.DeleteFunc(schema.SortedValues(result.values), func(v schema.Value) bool { return !c.mayAccept(s, v) })
	result.contradictory = e.expectsValues && result.types()&^schema.Null == 0
	return result
}

func mentionsNull(s *Schema) bool {
	return s.Nullable || s.Types.Has(schema.Null) || schema.Contains(s.Values, schema.NullValue)
}

func (e *expansion) include(s *Schema) {
	isIncluded, wasMet := e.included[s]
	if isIncluded {
		return
	}
	if !wasMet {
		e.shape.parts = append(e.shape.parts, s)
	}
	e.included[s], e.parts = true, append(e.parts, s)
	for _, member := range e.mustAlsoMatch(s) {
		e.include(member)
	}
	if branches := s.All(schema.AnyOf); len(branches) > 0 {
		e.unions = append(e.unions, union{s, branches, false})
	}
	// A discriminator selects the branch, so it does no harm if a value also matches another.
	if branches := s.All(schema.OneOf); len(branches) > 0 {
		e.unions = append(e.unions, union{s, branches, !s.Has(schema.Discriminator)})
	}
}

// mustAlsoMatch returns the members that every value of s must match.
func (c *Comparer) mustAlsoMatch(s *Schema) []*Schema {
	var members []*Schema
	for _, member := range s.Members() {
		if member.Keyword == schema.Ref || member.Keyword == schema.AllOf {
			members = append(members, member.Schema)
		}
	}
	if merged := c.mergedInto(s); merged != nil {
		members = append(members, merged)
	}
	return members
}

// branch tries each branch of the unions from this index on.
func (e *expansion) branch(index int) {
	if index == len(e.unions) {
		e.addCombination()
		return
	}
	u := e.unions[index]
	// A subtype often includes its base type, which lists it as a branch. Then that branch is the one.
	settled := slices.IndexFunc(u.branches, func(branch schema.Entry) bool { return e.included[branch.Schema] })
	for i, branch := range u.branches {
		if settled >= 0 && i != settled || e.shape.tooComplex {
			continue
		}
		parts, unions, choices := len(e.parts), len(e.unions), len(e.choices)
		e.include(branch.Schema)
		if u.exclusive {
			e.choices = append(e.choices, choice{u.owner, i})
		}
		e.branch(index + 1)
		for _, part := range e.parts[parts:] {
			e.included[part] = false
		}
		e.parts, e.unions, e.choices = e.parts[:parts], e.unions[:unions], e.choices[:choices]
	}
}

func (e *expansion) addCombination() {
	e.combinations++
	e.combinedParts += len(e.parts)
	if e.combinations > maxCombinations || e.combinedParts > maxCombinedParts {
		e.shape.tooComplex = true
		return
	}
	e.expectsValues = e.expectsValues || !slices.ContainsFunc(e.parts, meansNoValue)
	if slices.ContainsFunc(e.parts, (*Schema).IsFalse) {
		return
	}
	listed, types := e.parts.Values(), e.parts.Types()
	if types == 0 {
		return
	}
	types = types.Allowed()
	isListed := listed != nil
	if types == schema.AnyType && !isListed {
		types = e.typesWithoutKeyword(e.parts)
		e.shape.unintended |= schema.AnyType &^ types
	}
	if isListed && len(e.parts) > 1 && types&^schema.Null == schema.String {
		e.shape.quoted = append(e.shape.quoted, without(valuesAsText(e.parts), listed)...)
	}
	parts, choices := slices.Clone(e.parts), slices.Clone(e.choices)
	addForm := func(t schema.Types, only *schema.Value) {
		e.shape.forms = append(e.shape.forms, &form{shape: e.shape, of: t, parts: parts, choices: choices, only: only})
	}
	for _, t := range jsonTypes {
		values := ofType(listed, t)
		switch {
		case !types.Has(t), t == schema.Null:
		case isListed && !t.Has(schema.Array|schema.Object):
			e.shape.values = append(e.shape.values, values...)
		case isListed:
			for _, v := range values {
				addForm(t, &v)
			}
		case t == schema.Boolean:
			e.shape.values = append(e.shape.values, booleans...)
		default:
			addForm(t, nil)
		}
	}
}

// valuesAsText is [schema.Parts.Values] as NSwag reads YAML, in which numbers and booleans are text.
func valuesAsText(parts schema.Parts) []schema.Value {
	var converted schema.Parts
	for _, part := range parts {
		values := slices.Clone(part.Values)
		for i, v := range values {
			if part.Dialect != schema.JSONSchema && v.Type.Has(schema.Number|schema.Boolean) {
				values[i] = schema.StringValue(v.JSON)
			}
		}
		converted = append(converted, &Schema{Values: schema.SortedValues(values)})
	}
	return converted.Values()
}

// meansNoValue reports whether a schema is written to accept only null, or nothing.
func meansNoValue(s *Schema) bool { return s.IsFalse() || s.IsOnlyNull() }

// evidentTypes returns the types that parts without a type keyword are written for.
func evidentTypes(parts schema.Parts) schema.Types {
	if slices.ContainsFunc(parts, func(s *Schema) bool { return s.Types != 0 }) {
		return schema.AnyType
	}
	return parts.EvidentTypes().Allowed()
}

func ofType(values []schema.Value, t schema.Types) []schema.Value {
	var matching []schema.Value
	for _, v := range values {
		if v.Type == t {
			matching = append(matching, v)
		}
	}
	return matching
}

func (s *shape) formsOf(t schema.Types) []*form {
	var forms []*form
	for _, f := range s.forms {
		if f.of == t {
			forms = append(forms, f)
		}
	}
	return forms
}

func (s *shape) types() schema.Types {
	var types schema.Types
	for _, v := range s.values {
		types |= v.Type
	}
	for _, f := range s.forms {
		types |= f.of
	}
	return types
}

// intersection returns a schema that accepts what all of these accept. The same members always give
// the same schema, so that the comparison of recursive schemas comes to an end.
func (c *Comparer) intersection(schemas []*Schema) *Schema {
	if len(schemas) == 1 {
		return schemas[0]
	}
	var members []*Schema
	var ids []int
	seen := map[*Schema]bool{schema.Anything: true}
	for _, s := range schemas {
		if seen[s] {
			continue
		}
		if c.ids[s] == 0 {
			c.ids[s] = len(c.ids) + 1
		}
		seen[s], members, ids = true, append(members, s), append(ids, c.ids[s])
	}
	switch len(members) {
	case 0:
		return schema.Anything
	case 1:
		return members[0]
	}
	slices.Sort(ids)
	key := fmt.Sprint(ids)
	if c.intersections[key] == nil {
		c.intersections[key] = allOf(members...)
	}
	return c.intersections[key]
}

func allOf(members ...*Schema) *Schema {
	s := &Schema{}
	for _, member := range members {
		s.Entries = append(s.Entries, schema.Entry{Keyword: schema.AllOf, Schema: member})
	}
	return s
}
