package accept

import (
	"slices"
	"strconv"
)

func (c *Comparer) compareArrays(r *result, old, current *form) {
	room := old.interval().upper
	hasRoomFor := func(count int) bool { return room.compare(bound{strictness: rational(strconv.Itoa(-count))}) <= 0 }

	isUnique := func(s *Schema) bool { return s.uniqueItems }
	switch was, is := slices.ContainsFunc(old.parts, isUnique), slices.ContainsFunc(current.parts, isUnique); {
	case is && !was && hasRoomFor(2):
		r.add("", Narrowed, "now needs unique items")
	case was && !is:
		r.add("", Widened, "no longer needs unique items")
	}

	prefix := 0
	for _, part := range slices.Concat(old.parts, current.parts) {
		prefix = max(prefix, len(part.prefixItems))
	}
	for i := 0; i <= prefix && hasRoomFor(i+1); i++ {
		step := "[]"
		if i < prefix {
			step = "[" + strconv.Itoa(i) + "]"
		}
		r.include(step, c.schemas(c.item(old, i), c.item(current, i)))
	}
}

// item returns the schema of an array's item at an index.
func (c *Comparer) item(f *form, index int) *Schema {
	var schemas []*Schema
	for _, part := range f.parts {
		if index < len(part.prefixItems) {
			schemas = append(schemas, part.prefixItems[index])
		} else if part.items != nil {
			schemas = append(schemas, part.items)
		}
	}
	return c.intersection(schemas)
}
