package accept

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper/schema"
)

// condition is a keyword whose changes we can't judge, together with the keywords that belong to it.
type condition struct {
	keyword *schema.Keyword
	owner   *Schema
	entries []schema.Entry
}

func isCondition(k *schema.Keyword) bool { return k.Role == schema.Condition }

func (f *form) conditions() []condition {
	var conditions []condition
	for _, part := range f.parts {
		first := len(conditions)
		for e := range part.Where(isCondition) {
			k := cmp.Or(schema.Lookup(e.Keyword.PartOf), e.Keyword)
			if !k.For.Allowed().Has(f.of) {
				continue
			}
			i := slices.IndexFunc(conditions[first:], func(c condition) bool { return c.keyword == k })
			// Each dependency holds on its own.
			if i < 0 || k == schema.DependentRequired || k == schema.DependentSchemas {
				conditions = append(conditions, condition{k, part, []schema.Entry{e}})
			} else {
				conditions[first+i].entries = append(conditions[first+i].entries, e)
			}
		}
	}
	return conditions
}

func (c *Comparer) compareConditions(r *result, old, current *form) {
	was, is := old.conditions(), current.conditions()
	kept, changed := make([]bool, len(was)), map[*schema.Keyword]bool{}
	for _, now := range is {
		isKnown := false
		for i, before := range was {
			c.steps++
			if c.sameCondition(r, before, now) {
				kept[i], isKnown = true, true
			}
		}
		if !isKnown && !c.cannotApply(now, old) {
			changed[now.keyword] = true
			r.add("", Undecided, `has a new or changed "`+now.keyword.Name+`"`)
		}
	}
	for i, before := range was {
		if !kept[i] && !changed[before.keyword] && !c.cannotApply(before, current) {
			r.add("", Widened, `no longer has a "`+before.keyword.Name+`" that it had`)
		}
	}
}

// cannotApply reports whether a condition is a "not" that no value of the form matches.
func (c *Comparer) cannotApply(cond condition, f *form) bool {
	return cond.keyword == schema.Not && !c.mayMatch(f, cond.entries[0].Schema, matchDepth, anyNames)
}

// sameCondition reports whether two conditions mean the same. If only their notes differ, it adds that to r.
func (c *Comparer) sameCondition(r *result, old, current condition) bool {
	if !slices.EqualFunc(old.entries, current.entries, sameEntry) {
		return false
	}
	var pairs []pair
	for i, e := range old.entries {
		if e.Schema != nil {
			pairs = append(pairs, pair{e.Schema, current.entries[i].Schema})
		}
	}
	switch old.keyword {
	case schema.UnevaluatedProperties, schema.UnevaluatedItems:
		// What these apply to depends on every other keyword of their schema.
		if c.likenesses.of(old.owner, current.owner) == different {
			return false
		}
	case schema.PatternProperties:
		was, is := orAnything(additionalOf(old.owner)), orAnything(additionalOf(current.owner))
		if !is.AcceptsAll() && len(without(old.owner.Names(schema.Properties), current.owner.Names(schema.Properties))) > 0 {
			return false
		}
		pairs = append(pairs, pair{was, is})
	}
	if slices.ContainsFunc(pairs, func(p pair) bool { return !c.equivalent(p[0], p[1]) }) {
		return false
	}
	for _, p := range pairs {
		if c.schemas(p[0], p[1]).effects.has(rewords) {
			r.add("", Reworded, `has a new description or other annotation inside "`+old.keyword.Name+`"`)
		}
	}
	return true
}

// conditionsAllow reports whether one of the form's conditions gives agents a reason to send a name.
func (c *Comparer) conditionsAllow(f *form, name string) bool {
	visited := map[*Schema]bool{}
	var allows func(*Schema) bool
	entryAllows := func(e schema.Entry) bool {
		switch k := e.Keyword; k {
		case schema.AdditionalProperties:
			return !e.Schema.IsFalse() && !e.Schema.AcceptsAll()
		case schema.PatternProperties:
			pattern := c.compile(e.Name)
			return pattern == nil || pattern.MatchString(name)
		case schema.DependentRequired:
			return e.Name == name || strings.Contains(e.Text, schema.StringValue(name).JSON)
		case schema.Not, schema.If, schema.Then, schema.Else, schema.DependentSchemas:
			return e.Name == name || allows(e.Schema)
		case schema.UnevaluatedProperties:
			return !e.Schema.IsFalse()
		default:
			return k == schema.PropertyNames || isCondition(k) && k.Holds == schema.Reference
		}
	}
	allows = func(s *Schema) bool {
		if visited[s] {
			return false
		}
		visited[s] = true
		return slices.Contains(s.Names(schema.Required), name) || slices.Contains(s.Names(schema.Properties), name) ||
			slices.ContainsFunc(s.Entries, entryAllows) ||
			slices.ContainsFunc(s.Members(), func(member schema.Entry) bool { return allows(member.Schema) })
	}
	return slices.ContainsFunc(f.parts, func(s *Schema) bool { return slices.ContainsFunc(s.Entries, entryAllows) })
}
