package accept

import (
	"slices"
	"strings"
)

// condition is a keyword whose changes we can't judge, together with the keywords that belong to it.
type condition struct {
	keyword string
	owner   *Schema
	extras  []extra
}

// conditionOf returns the keyword that an extra belongs to, and the types of value that it applies to.
func conditionOf(keyword string) (string, typeSet) {
	switch keyword {
	case "then", "else":
		return "if", allTypes
	case "contains", "minContains", "maxContains":
		return "contains", arrayType.set()
	case "contentSchema":
		return keyword, stringType.set()
	case "unevaluatedItems":
		return keyword, arrayType.set()
	case "patternProperties", "propertyNames", "unevaluatedProperties", "dependentRequired", "dependentSchemas":
		return keyword, objectType.set()
	default:
		return keyword, allTypes
	}
}

func (f *form) conditions() []condition {
	var conditions []condition
	for _, part := range f.parts {
		first := len(conditions)
		for _, e := range part.extras {
			keyword, types := conditionOf(e.keyword)
			if !types.has(f.of) {
				continue
			}
			// Each dependency holds on its own.
			i := -1
			if !strings.HasPrefix(keyword, "dependent") {
				i = slices.IndexFunc(conditions[first:], func(c condition) bool { return c.keyword == keyword })
			}
			if i < 0 {
				conditions = append(conditions, condition{keyword, part, []extra{e}})
			} else {
				conditions[first+i].extras = append(conditions[first+i].extras, e)
			}
		}
	}
	return conditions
}

func (f *form) hasExtra(keyword string) bool {
	return slices.ContainsFunc(f.parts, func(s *Schema) bool { return s.extra(keyword) != nil })
}

func (c *Comparer) compareConditions(r *result, old, current *form) {
	was, is := old.conditions(), current.conditions()
	kept, changed := make([]bool, len(was)), map[string]bool{}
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
			r.add("", Undecided, `has a new or changed "`+now.keyword+`"`)
		}
	}
	for i, before := range was {
		if !kept[i] && !changed[before.keyword] && !c.cannotApply(before, current) {
			r.add("", Widened, `no longer has a "`+before.keyword+`" that it had`)
		}
	}
}

// cannotApply reports whether a condition is a "not" that no value of the form matches.
func (c *Comparer) cannotApply(cond condition, f *form) bool {
	return cond.keyword == "not" && !c.mayMatch(f, cond.extras[0].schema, matchDepth, anyNames)
}

// sameCondition reports whether two conditions mean the same. If only their notes differ, it adds that to r.
func (c *Comparer) sameCondition(r *result, old, current condition) bool {
	if !slices.EqualFunc(old.extras, current.extras, sameExtra) {
		return false
	}
	var pairs []pair
	for i, e := range old.extras {
		if e.schema != nil {
			pairs = append(pairs, pair{e.schema, current.extras[i].schema})
		}
	}
	switch old.keyword {
	case "unevaluatedProperties", "unevaluatedItems":
		// What these apply to depends on every other keyword of their schema.
		if c.likenesses.of(old.owner, current.owner) == different {
			return false
		}
	case "patternProperties":
		was, is := orAnything(old.owner.additional), orAnything(current.owner.additional)
		if !is.acceptsAll() && len(without(old.owner.propertyNames(), current.owner.propertyNames())) > 0 {
			return false
		}
		pairs = append(pairs, pair{was, is})
	}
	if slices.ContainsFunc(pairs, func(p pair) bool { return !c.equivalent(p[0], p[1]) }) {
		return false
	}
	for _, p := range pairs {
		if c.schemas(p[0], p[1]).effects.has(rewords) {
			r.add("", Reworded, `has a new description or other annotation inside "`+old.keyword+`"`)
		}
	}
	return true
}

// conditionsAllow reports whether one of the form's conditions gives agents a reason to send a name.
func (c *Comparer) conditionsAllow(f *form, name string) bool {
	quoted := stringValue(name).json
	visited := map[*Schema]bool{}
	var allows func(*Schema) bool
	extraAllows := func(e extra) bool {
		switch e.keyword {
		case "patternProperties":
			pattern := c.compile(e.key)
			return pattern == nil || pattern.MatchString(name)
		case "dependentRequired":
			return e.key == name || strings.Contains(e.json, quoted)
		case "not", "if", "then", "else", "dependentSchemas":
			return e.key == name || allows(e.schema)
		case "unevaluatedProperties":
			return !e.schema.isFalse
		case "propertyNames", "$ref", "$dynamicRef", "$recursiveRef":
			return true
		}
		return false
	}
	hasOthers := func(s *Schema) bool {
		return s.additional != nil && !s.additional.isFalse && !s.additional.acceptsAll()
	}
	allows = func(s *Schema) bool {
		if visited[s] {
			return false
		}
		visited[s] = true
		return slices.Contains(s.required, name) || slices.Contains(s.propertyNames(), name) || hasOthers(s) ||
			slices.ContainsFunc(s.extras, extraAllows) || slices.ContainsFunc(slices.Collect(s.members()), allows)
	}
	return slices.ContainsFunc(f.parts, func(s *Schema) bool {
		return hasOthers(s) || slices.ContainsFunc(s.extras, extraAllows)
	})
}
