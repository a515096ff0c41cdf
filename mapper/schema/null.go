package schema

import "xmcplint/mapper/document"

// IsOnlyNull reports whether the schema's type, enum or const allows nothing but null.
func (s *Schema) IsOnlyNull() bool {
	enum := s.Get(Enum).Value
	return s.Types == Null || s.Get(Const).Value.Is(document.Null) || enum.Len() == 1 && enum.Item(0).IsNull()
}

// OnlyAddsNull reports whether the schema says nullable, and nothing else that counts. To a validator it allows
// any value. But OpenAPI 3.0 has no null type and ignores the keywords beside a $ref, so authors and generators
// write "X or null" as allOf: [X, {nullable: true}] or as anyOf: [X, {nullable: true}].
func (s *Schema) OnlyAddsNull() bool {
	s = s.behindAnnotations()
	return s.Nullable && s.Dialect != JSONSchema && s.AcceptsAll()
}

// IsNullBranch reports whether the schema, as a branch of anyOf or oneOf, is there only to allow null.
func (s *Schema) IsNullBranch() bool { return s.behindAnnotations().IsOnlyNull() || s.OnlyAddsNull() }

// behindAnnotations returns the target of a $ref that has no keyword beside it that could refuse a value.
func (s *Schema) behindAnnotations() *Schema {
	for range maxHops {
		target := s.Get(Ref).Schema
		if target == nil || s.Types != 0 || s.Nullable {
			break
		}
		for range s.Where(func(k *Keyword) bool { return k.CanRefuse() && k != Ref }) {
			return s
		}
		s = target
	}
	return s
}

// applyNullIdioms gives the members that [Schema.OnlyAddsNull] describes the meaning that their author intends.
func (s *Schema) applyNullIdioms() {
	members := s.Members()
	for i, member := range members {
		switch {
		case member.Keyword == Ref, !member.Schema.OnlyAddsNull():
		case member.Keyword == AllOf:
			s.Nullable = true
		default:
			onlyNull := *member.Schema
			onlyNull.Types = Null
			members[i].Schema = &onlyNull
		}
	}
}
