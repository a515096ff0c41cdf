package calibrate

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/schema"
)

// view describes the part of a tool that a question is about. Two tools agree on the question
// when their views are equal, whatever else the gateway adds or leaves out.
type view func(*mapper.Tool) string

func nameView(tool *mapper.Tool) string { return "the name " + tool.Name }

func descriptionView(tool *mapper.Tool) string {
	for _, key := range []string{"summary", "description"} {
		if strings.Contains(tool.Description, sourceNote(key)) {
			return "its " + key
		}
	}
	return "another description"
}

// argumentsView shows the names, types and required flags of a tool's arguments.
func argumentsView(tool *mapper.Tool) string {
	if len(tool.Input.Properties) == 0 {
		return "no arguments"
	}
	return propertiesShape(tool.Input, 0)
}

// A served schema may refer to itself. No probe is this deep.
const maxShapeDepth = 16

func shape(s *mapper.Schema, depth int) string {
	if s == nil || depth > maxShapeDepth {
		return "any"
	}
	text := "any"
	if len(s.Types) > 0 {
		text = strings.Join(slices.Sorted(slices.Values(s.Types)), "|")
	}
	if s.Is("array") {
		text += " of " + shape(s.Items, depth+1)
	}
	if len(s.Properties) > 0 {
		text += " " + propertiesShape(s, depth+1)
	}
	return text
}

func propertiesShape(s *mapper.Schema, depth int) string {
	return eachProperty(s, func(p mapper.Property) string {
		if slices.Contains(s.Required, p.Name) {
			return shape(p.Schema, depth) + " (required)"
		}
		return shape(p.Schema, depth)
	})
}

func eachProperty(s *mapper.Schema, describe func(mapper.Property) string) string {
	parts := make([]string, len(s.Properties))
	for i, p := range s.Properties {
		parts[i] = p.Name + ": " + describe(p)
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ", ") + "}"
}

// eachArgument makes a view from a description of one argument's schema.
func eachArgument(describe func(*mapper.Schema) string) view {
	return func(tool *mapper.Tool) string {
		return eachProperty(tool.Input, func(p mapper.Property) string { return describe(p.Schema) })
	}
}

// keywordView shows which of some keywords each argument has.
func keywordView(keywords ...*schema.Keyword) view {
	return eachArgument(func(s *mapper.Schema) string {
		var present []string
		for _, k := range keywords {
			// A gateway may write an empty enum for one that it leaves out.
			if s.Keywords.Has(k) && (k != schema.Enum || s.Enum().Len() > 0) {
				present = append(present, k.Name)
			}
		}
		return "[" + strings.Join(present, " ") + "]"
	})
}

// valueKinds shows whether the values in a schema's enum and default are numbers or text.
func valueKinds(s *mapper.Schema) string {
	var kinds []string
	for _, value := range append(slices.Collect(s.Enum().Items()), s.Default()) {
		if value != nil {
			kinds = append(kinds, value.Kind.String())
		}
	}
	return "[" + strings.Join(kinds, ", ") + "]"
}
