package accept

import (
	"encoding/binary"
	"slices"
)

// shape is all that a schema accepts, in a standard layout: single values, and forms.
type shape struct {
	schema *Schema
	// parts are the schema and all its members and branches.
	parts []*Schema
	// values are the nulls and booleans that it accepts, and the strings and numbers that it lists. They are sorted.
	values []value
	forms  []*form
	// unintended are the types that it accepts only because a schema with properties or items has no type.
	unintended typeSet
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
	of    jsonType
	parts []*Schema
	// choices are the oneOf branches that lead here. The value must match none of the other branches.
	choices []choice
	// only is set if the form is one array or object from an enum.
	only *value
	// input is set on a form of the whole call.
	input *Input

	// These are filled in on first use.
	object *object
	limits *interval
}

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
	shape               *shape
	typesWithoutKeyword func(parts []*Schema) typeSet
	// included has every part that was met, and is true for those of the current combination.
	included map[*Schema]bool
	parts    []*Schema
	unions   []union
	choices  []choice

	combinations, combinedParts int
	expectsValues               bool
}

type union struct {
	owner     *Schema
	branches  []*Schema
	exclusive bool
}

func (c *Comparer) shapeOf(s *Schema) *shape {
	if c.shapes[s] == nil {
		c.shapes[s] = c.expand(s, evidentTypes)
	}
	return c.shapes[s]
}

// expand asks typesWithoutKeyword for the types of each combination that has no type keyword and no enum.
func (c *Comparer) expand(s *Schema, typesWithoutKeyword func(parts []*Schema) typeSet) *shape {
	result := &shape{schema: s}
	e := expansion{shape: result, typesWithoutKeyword: typesWithoutKeyword, included: map[*Schema]bool{}}
	e.include(s)
	e.branch(0)
	c.steps += e.combinedParts
	if !result.unintended.has(nullType) || slices.ContainsFunc(result.parts, mentionsNull) {
		result.values = append(result.values, null)
	}
	result.values = slices.DeleteFunc(sortedValues(result.values), func(v value) bool { return !c.mayAccept(s, v) })
	result.contradictory = e.expectsValues && result.types()&^nullType.set() == 0
	return result
}

func mentionsNull(s *Schema) bool {
	return s.nullable || s.types.has(nullType) || holds(s.enum, null) || holds(s.constant, null)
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
	if s.ref != nil {
		e.include(s.ref)
	}
	for _, member := range s.allOf {
		e.include(member)
	}
	if len(s.anyOf) > 0 {
		e.unions = append(e.unions, union{s, s.anyOf, false})
	}
	// A discriminator selects the branch, so it does no harm if a value also matches another.
	if len(s.oneOf) > 0 {
		e.unions = append(e.unions, union{s, s.oneOf, s.discriminator == nil})
	}
}

// branch tries each branch of the unions from this index on.
func (e *expansion) branch(index int) {
	if index == len(e.unions) {
		e.addCombination()
		return
	}
	u := e.unions[index]
	// A subtype often includes its base type, which lists it as a branch. Then that branch is the one.
	settled := slices.IndexFunc(u.branches, func(s *Schema) bool { return e.included[s] })
	for i, branch := range u.branches {
		if settled >= 0 && i != settled || e.shape.tooComplex {
			continue
		}
		parts, unions, choices := len(e.parts), len(e.unions), len(e.choices)
		e.include(branch)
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
	if slices.ContainsFunc(e.parts, func(s *Schema) bool { return s.isFalse }) {
		return
	}
	listed, isListed := commonValues(e.parts)
	types := allTypes
	for _, part := range e.parts {
		types &= part.types.allowed()
	}
	if types == allTypes && !isListed {
		types = e.typesWithoutKeyword(e.parts)
		e.shape.unintended |= allTypes &^ types
	}
	parts, choices := slices.Clone(e.parts), slices.Clone(e.choices)
	addForm := func(t jsonType, only *value) {
		e.shape.forms = append(e.shape.forms, &form{shape: e.shape, of: t, parts: parts, choices: choices, only: only})
	}
	for _, t := range jsonTypes {
		values := ofType(listed, t)
		switch {
		case !types.has(t), t == nullType:
		case isListed && !t.isContainer():
			e.shape.values = append(e.shape.values, values...)
		case isListed:
			for _, v := range values {
				addForm(t, &v)
			}
		case t == booleanType:
			e.shape.values = append(e.shape.values, booleans...)
		default:
			addForm(t, nil)
		}
	}
}

// meansNoValue reports whether a schema is written to accept only null, or nothing.
func meansNoValue(s *Schema) bool {
	onlyNull := []value{null}
	return s.isFalse || s.types == nullType.set() || slices.Equal(s.enum, onlyNull) || slices.Equal(s.constant, onlyNull)
}

// commonValues returns the values that every enum and const of the parts has.
func commonValues(parts []*Schema) (values []value, isListed bool) {
	for _, part := range parts {
		for _, list := range [...][]value{part.enum, part.constant} {
			switch {
			case list == nil:
			case isListed:
				values = slices.DeleteFunc(values, func(v value) bool { return !holds(list, v) })
			default:
				values, isListed = slices.Clone(list), true
			}
		}
	}
	return values, isListed
}

// evidentTypes returns the types that parts without a type keyword are written for.
func evidentTypes(parts []*Schema) typeSet {
	var types typeSet
	for _, part := range parts {
		if part.types != 0 {
			return allTypes
		}
		if len(part.properties) > 0 {
			types |= objectType.set()
		}
		if part.items != nil || len(part.prefixItems) > 0 {
			types |= arrayType.set()
		}
	}
	return types.allowed()
}

func ofType(values []value, t jsonType) []value {
	var matching []value
	for _, v := range values {
		if v.of == t {
			matching = append(matching, v)
		}
	}
	return matching
}

func (s *shape) formsOf(t jsonType) []*form {
	var forms []*form
	for _, f := range s.forms {
		if f.of == t {
			forms = append(forms, f)
		}
	}
	return forms
}

func (s *shape) types() typeSet {
	var types typeSet
	for _, v := range s.values {
		types |= v.of.set()
	}
	for _, f := range s.forms {
		types |= f.of.set()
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
	seen := map[*Schema]bool{anything: true}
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
		return anything
	case 1:
		return members[0]
	}
	slices.Sort(ids)
	var key []byte
	for _, id := range ids {
		key = binary.AppendUvarint(key, uint64(id))
	}
	if c.intersections[string(key)] == nil {
		c.intersections[string(key)] = &Schema{allOf: members}
	}
	return c.intersections[string(key)]
}
