package accept

import (
	"slices"
	"strconv"

	"xmcplint/mapper/schema"
)

func (c *Comparer) compareArrays(r *result, old, current *form) {
	room := old.interval().upper
	hasRoomFor := func(count int) bool {
		return room.compare(bound{strictness: schema.Rational(strconv.Itoa(-count))}) <= 0
	}

	switch was, is := old.parts.Has(schema.UniqueItems), current.parts.Has(schema.UniqueItems); {
	case is && !was && hasRoomFor(2):
		r.add("", Narrowed, "now needs unique items")
	case was && !is:
		r.add("", Widened, "no longer needs unique items")
	}

	prefix := 0
	for _, part := range slices.Concat(old.parts, current.parts) {
		prefix = max(prefix, len(part.All(schema.PrefixItems)))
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
		if prefix := part.All(schema.PrefixItems); index < len(prefix) {
			schemas = append(schemas, prefix[index].Schema)
		} else if items := part.Get(schema.Items).Schema; items != nil {
			schemas = append(schemas, items)
		}
	}
	return c.intersection(schemas)
}
