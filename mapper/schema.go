package mapper

import (
	"slices"
	"strconv"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Types are those that the gateway supports.
var Types = []string{"string", "integer", "number", "boolean", "array", "object"}

// Schema is a tool's input, or a part of it, with references inlined. Tools share
// the schemas that they have in common, so treat them as read-only.
type Schema struct {
	// Types has one name, unless the document gives none or several. "null" is left out.
	Types                        []string
	Description, Format, Pattern string
	Enum                         []*document.Node
	Default                      *document.Node
	Bounds                       []Bound
	UniqueItems                  bool
	Items                        *Schema
	Properties                   []Property
	Required                     []string
	// AdditionalProperties is set only where the gateway was seen to copy it, or has served it.
	AdditionalProperties *Schema

	// Unquoted are the numbers and booleans in a string's enum and default. Enum and Default have them as text.
	Unquoted []*document.Node
	// HasTextValues is set where Enum and Default have text only because the gateway serves YAML's values that way.
	HasTextValues bool
	// These three are not part of the preview. HasBooleanBound is OpenAPI 3.0's exclusiveMinimum: true, or its twin.
	Nullable, ReadOnly, HasBooleanBound bool
	// Node is the map that the schema is written as, if it has one of its own.
	Node *document.Node
	// Verbatim is set where clients get that map unchanged, with any keywords beyond the fields above.
	Verbatim bool
	// At is where it begins.
	At document.Span

	// source and written say where it is written, also where that is a parameter's own map.
	source  *document.Document
	written *document.Node

	reasons                 []*Reason
	itemsVia, additionalVia *Trail
	hasAssumedType          bool // the gateway gave it its type
	opaque                  bool // behind a reference that we can't follow
	extent                  extent
}

// Property is a named part of an object.
type Property struct {
	Name   string
	Schema *Schema
	// At is its name in the document.
	At document.Span

	via *Trail
}

// Bound is a numeric keyword, such as maxLength, and its value as a JSON number.
type Bound struct{ Keyword, Value string }

// BoundKeywords are the keywords of a [Bound], in the order that they are written out.
var BoundKeywords = []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
	"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"}

// Subject names the schema for a message.
func (s *Schema) Subject() Subject {
	if s.written == nil {
		return Subject{}
	}
	return subjectOf(s.source, s.written)
}

func (s *Schema) eachChild(visit func(child *Schema, via *Trail)) {
	if s.Items != nil {
		visit(s.Items, s.itemsVia)
	}
	for i := range s.Properties {
		visit(s.Properties[i].Schema, s.Properties[i].via)
	}
	if s.AdditionalProperties != nil {
		visit(s.AdditionalProperties, s.additionalVia)
	}
}

// isLeaf reports whether the document describes no schema below s.
func (s *Schema) isLeaf() bool {
	hasItems := s.Items != nil && (s.Items.Node != nil || !s.Items.hasAssumedType)
	return !hasItems && len(s.Properties) == 0 && s.AdditionalProperties == nil
}

// Is reports whether name is among the schema's types.
func (s *Schema) Is(name string) bool { return slices.Contains(s.Types, name) }

// Bound returns the value of a numeric keyword, or "".
func (s *Schema) Bound(keyword string) string {
	for _, bound := range s.Bounds {
		if bound.Keyword == keyword {
			return bound.Value
		}
	}
	return ""
}

// RequiredNames returns Required as a set.
func (s *Schema) RequiredNames() map[string]bool {
	names := make(map[string]bool, len(s.Required))
	for _, name := range s.Required {
		names[name] = true
	}
	return names
}

// keywords gathers the keywords of one schema that hold no other schema.
type keywords struct {
	*Schema
	// OpenAPI 3.0 marks a minimum or maximum as exclusive with a boolean.
	exclusiveMinimum, exclusiveMaximum bool
}

func (k *keywords) set(name string, value *document.Node) {
	switch name {
	case "description":
		k.Description = value.Scalar()
	case "format":
		k.Format = value.Scalar()
	case "pattern":
		k.Pattern = value.Scalar()
	case "nullable", "x-nullable":
		k.Nullable = nswag.True(value)
	case "uniqueItems":
		k.UniqueItems = nswag.True(value)
	case "default":
		if k.Default = value; value.IsNull() {
			k.Default = nil
		}
	case "enum":
		k.Enum = slices.Collect(value.Items())
	case "required":
		for item := range value.Items() {
			if item.IsScalar() {
				k.Required = append(k.Required, item.Text)
			}
		}
	default:
		if slices.Contains(BoundKeywords, name) {
			k.setBound(name, value)
		}
	}
}

// setBound leaves out values that JSON Schema doesn't allow.
func (k *keywords) setBound(name string, value *document.Node) {
	text := nswag.Number(value)
	number, _ := strconv.ParseFloat(text, 64)
	isCount := slices.Index(BoundKeywords, name) >= slices.Index(BoundKeywords, "minLength")
	switch {
	case text == "" && name == "exclusiveMinimum":
		k.exclusiveMinimum = nswag.True(value)
	case text == "" && name == "exclusiveMaximum":
		k.exclusiveMaximum = nswag.True(value)
	case text == "", name == "multipleOf" && number <= 0:
	case isCount && (number < 0 || number != float64(int64(number))):
	default:
		k.Bounds = append(slices.DeleteFunc(k.Bounds, func(b Bound) bool { return b.Keyword == name }), Bound{name, text})
	}
}

func (k *keywords) finish() {
	k.HasBooleanBound = k.exclusiveMinimum || k.exclusiveMaximum
	for i, bound := range k.Bounds {
		if bound.Keyword == "minimum" && k.exclusiveMinimum && k.Bound("exclusiveMinimum") == "" {
			k.Bounds[i].Keyword = "exclusiveMinimum"
		}
		if bound.Keyword == "maximum" && k.exclusiveMaximum && k.Bound("exclusiveMaximum") == "" {
			k.Bounds[i].Keyword = "exclusiveMaximum"
		}
	}
	k.sortKeywords()
}

func (s *Schema) sortKeywords() {
	slices.SortFunc(s.Bounds, func(a, b Bound) int {
		return slices.Index(BoundKeywords, a.Keyword) - slices.Index(BoundKeywords, b.Keyword)
	})
	s.Required = distinct(s.Required)
}
