package report

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Argument is one line of a tool's input as a tree. Its text is not escaped.
type Argument struct {
	Name string `json:"name"`
	// Depth is 0 for a top-level argument.
	Depth       int      `json:"depth"`
	Type        string   `json:"type"`
	Required    bool     `json:"required"`
	Limits      []string `json:"limits"`
	Description string   `json:"description"`
}

// otherProperties stands for the names that additionalProperties describes.
const otherProperties = "(any other name)"

// MaxArguments is the limit of [Arguments]. Nobody reads a longer tree; the JSON format has all of it.
const MaxArguments = 500

// Arguments returns the first few hundred properties of an input, each followed by its own.
func Arguments(input *mapper.Schema) []Argument {
	if input == nil {
		return nil
	}
	return appendArguments(nil, input, 0)
}

func appendArguments(list []Argument, s *mapper.Schema, depth int) []Argument {
	required, properties := s.RequiredNames(), s.Properties
	if s.AdditionalProperties != nil {
		properties = append(slices.Clip(properties), mapper.Property{Name: otherProperties, Schema: s.AdditionalProperties})
	}
	for _, p := range properties {
		if len(list) == MaxArguments {
			break
		}
		kind, inner := typeOf(p.Schema)
		limits := constraints(p.Schema)
		if inner != p.Schema {
			limits = append(limits, constraints(inner)...)
		}
		list = append(list, Argument{p.Name, depth, kind, required[p.Name], limits, p.Schema.Description})
		list = appendArguments(list, inner, depth+1)
	}
	return list
}

// argumentTree returns a tool's input as an indented tree.
func argumentTree(input *mapper.Schema, indent string) string {
	switch {
	case input == nil:
		return indent + "(no input can be shown)\n"
	case len(input.Properties) == 0 && input.AdditionalProperties == nil:
		return indent + "(no arguments)\n"
	}
	var tree strings.Builder
	arguments := Arguments(input)
	for _, a := range arguments {
		details := []string{a.Type}
		if a.Required {
			details = append(details, "required")
		}
		line := a.Name + ": " + strings.Join(append(details, a.Limits...), ", ")
		if a.Description != "" {
			line += "  # " + oneLine(a.Description, 80)
		}
		tree.WriteString(indent + strings.Repeat("  ", a.Depth) + Line(line) + "\n")
	}
	if len(arguments) == MaxArguments {
		tree.WriteString(indent + "... --format json has any others\n")
	}
	return tree.String()
}

// typeOf names a schema's type, and returns the schema inside its arrays.
func typeOf(s *mapper.Schema) (string, *mapper.Schema) {
	arrays := 0
	for ; s.Items != nil && arrays < mapper.MaxDepth; arrays++ {
		s = s.Items
	}
	return strings.Repeat("array of ", arrays) + cmp.Or(strings.Join(s.Types, " or "), "any"), s
}

func constraints(s *mapper.Schema) []string {
	var list []string
	short := func(n *document.Node) string { return wording.Shorten(n.JSON(), 40) }
	for e := range s.EachKeyword() {
		switch k := e.Keyword; {
		case k.Holds == schema.Flag:
			list = append(list, k.Name)
		case k.Holds == schema.Instances && e.Value.Len() > 0:
			list = append(list, "one of "+wording.ChoicesOf(slices.Collect(e.Value.Items()), short))
		case e.Text != "":
			list = append(list, k.Name+" "+wording.Shorten(e.Text, 60))
		default:
			list = append(list, k.Name+" "+short(e.Value))
		}
	}
	return list
}
