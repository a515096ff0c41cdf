package accept

import (
	"slices"
	"strings"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// describe tells a form from the others of its type, as in `an object with "kind": "cat"`.
func (c *Comparer) describe(f *form) string {
	if f.only != nil {
		return f.only.String()
	}
	limits := f.interval()
	noun, details := "an "+f.of.Names()[0], []string{limits.lower.written, limits.upper.written}
	switch f.of {
	case schema.String:
		noun = "a string"
		for _, format := range f.formats() {
			details = append(details, "the format "+format)
		}
		for _, pattern := range f.patterns() {
			details = append(details, "the pattern "+wording.Shorten(pattern, 60))
		}
	case schema.Number:
		noun = "a number"
		if limits.isWhole() {
			noun = "an integer"
		}
	case schema.Array:
		if items := c.shapeOf(c.item(f, 0)); items.types() != 0 {
			noun += " of " + items.typeName()
		}
	default:
		details = append(details, c.describeProperties(c.objectOf(f))...)
	}
	details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
	if len(details) > 0 {
		noun += " with " + wording.List(details)
	}
	if name := f.branchName(); name != "" && !strings.ContainsAny(name[:1], "0123456789") {
		noun += " (" + wording.Shorten(name, 60) + ")"
	}
	return noun
}

func (c *Comparer) describeProperties(o *object) []string {
	var required, optional []string
	for _, name := range o.names {
		f := o.fields[name]
		switch tags := c.listedValues(f); {
		case len(tags) == 1:
			return []string{wording.Quote(name) + ": " + tags[0].String()}
		case f.required:
			required = append(required, wording.Quote(name))
		default:
			optional = append(optional, wording.Quote(name))
		}
	}
	return append(required, optional...)
}
