package accept

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// compareTypes returns the types that both shapes have. Only those need a closer look.
func compareTypes(r *result, old, current *shape) schema.Types {
	was, is := old.types(), current.types()
	lost, gained := was&^is, is&^was
	switch {
	case old.unknownType() != current.unknownType() && is != 0 && was != 0:
		r.add("", Retyped, "is now "+current.typeName()+", not "+old.typeName())
		return 0
	case was == is:
	case is == 0:
		r.add("", Narrowed, "no longer accepts any value")
	case was == 0:
		r.add("", Widened, "is now allowed")
	case was == schema.AnyType && len(current.forms) == 0 && current.schema.Types == 0:
		r.add("", Narrowed, "now accepts only "+listValues(current.values))
		return 0
	case lost&^schema.Null != 0:
		r.add("", Retyped, "is now "+current.typeName()+", not "+old.typeName())
		return was & is &^ schema.Null
	case gained == schema.Null:
		r.add("", Widened, "now also accepts null")
	default:
		if lost != 0 {
			r.add("", Narrowed, "no longer accepts null")
		}
		if gained != 0 {
			r.add("", Widened, "is now "+current.typeName()+", not "+old.typeName())
		}
	}
	// OpenAPI 3.0.3 wants null in the enum as well, but many validators are satisfied with nullable.
	if was.Has(schema.Null) && old.hasNullableEnum(true) && current.hasNullableEnum(false) && !old.hasNullableEnum(false) {
		r.add("", Narrowed, "no longer lists null in its enum")
	}
	if is.Has(schema.Null) && current.hasNullableEnum(true) && old.hasNullableEnum(false) && !current.hasNullableEnum(false) {
		r.add("", Widened, "now lists null in its enum")
	}
	return was & is
}

func (s *shape) hasNullableEnum(listsNull bool) bool {
	return slices.ContainsFunc(s.parts, func(part *Schema) bool {
		return part.Nullable && part.Has(schema.Enum) && schema.Contains(part.Values, schema.NullValue) == listsNull
	})
}

// unknownType returns a name such as "float" that JSON Schema doesn't have, if that is the schema's own type.
func (s *shape) unknownType() string {
	return strings.Trim(s.schema.Get(schema.UnknownType).Text, `["]`)
}

func (s *shape) typeName() string {
	types := s.types()
	if types == schema.AnyType || s.unknownType() != "" {
		return cmp.Or(s.unknownType(), "any type")
	}
	hasFractions := slices.ContainsFunc(s.formsOf(schema.Number), func(f *form) bool { return !f.interval().isWhole() }) ||
		slices.ContainsFunc(ofType(s.values, schema.Number), func(v schema.Value) bool { return !schema.Rational(v.JSON).IsInt() })
	if types.Has(schema.Number) && !hasFractions {
		types = types&^schema.Number | schema.Integer
	}
	return wording.Choices(types.Names())
}

// compareValues tries each value that one side lists on the other side.
func (c *Comparer) compareValues(r *result, old, current *shape, shared schema.Types) {
	lost, gained := c.lostValues(old, current, shared), c.lostValues(current, old, shared)
	if len(lost[always]) > 0 {
		r.add("", Narrowed, "no longer accepts "+listValues(lost[always]))
	}
	if len(gained[always]) > 0 {
		r.add("", Widened, "now also accepts "+listValues(gained[always]))
	}
	if len(lost[sometimes]) > 0 && !r.effects.has(breaks) {
		r.add("", Undecided, "has a new format, pattern or $ref that may refuse "+listValues(lost[sometimes]))
	}
	if len(gained[sometimes]) > 0 && !r.effects.has(widens) {
		r.add("", Widened, "may now also accept "+listValues(gained[sometimes]))
	}
}

// lostValues sorts the values of one shape by how certain it is that the other refuses them.
func (c *Comparer) lostValues(from, to *shape, shared schema.Types) (lost [always + 1][]schema.Value) {
	values := from.values
	if len(to.formsOf(schema.Number)) == 0 {
		integers, _ := listIntegers(from.formsOf(schema.Number))
		values = slices.Concat(values, integers)
	}
	for _, v := range values {
		if shared.Has(v.Type) {
			certainty := c.loses(from.schema, to.schema, v)
			lost[certainty] = append(lost[certainty], v)
		}
	}
	for _, v := range without(from.quoted, to.quoted) {
		if !c.mayAccept(from.schema, v) && !c.mayAccept(to.schema, v) {
			lost[always] = append(lost[always], v)
		}
	}
	return lost
}

// listIntegers returns all values of the forms, if each is a short range of integers.
func listIntegers(forms []*form) (values []schema.Value, isComplete bool) {
	for _, f := range forms {
		if f.of != schema.Number {
			return nil, false
		}
		integers, isShort := f.interval().integers()
		if !isShort {
			return nil, false
		}
		values = append(values, integers...)
	}
	return values, true
}

func (c *Comparer) compareFormsOfType(r *result, old, current *shape, t schema.Types) {
	was, is := old.formsOf(t), current.formsOf(t)
	if len(was) > 0 && len(is) > 0 {
		c.matchForms(r, was, is)
		return
	}
	// Here at least one side has only a list of values. Short ranges were compared value by value.
	_, isShort := listIntegers(slices.Concat(was, is))
	switch {
	case isShort:
	case len(was) > 0:
		r.add("", Narrowed, "now accepts only "+listValues(ofType(current.values, t)))
	default:
		r.add("", Widened, "is no longer limited to a list of values")
	}
}

func listValues(values []schema.Value) string { return wording.ListOf(values, schema.Value.String) }
