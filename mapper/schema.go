package mapper

import (
	"iter"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// Schema is a tool's input, or a part of it, with references inlined. Tools share
// the schemas that they have in common, so treat them as read-only.
type Schema struct {
	// Types has one name, unless the document gives none or several. "null" is left out.
	Types       []string
	Description string
	// Keywords are those of [PreviewKeywords] that it has.
	Keywords   schema.Entries
	Items      *Schema
	Properties []Property
	Required   []string
	// AdditionalProperties is set only where the gateway was seen to copy it, or has served it.
	AdditionalProperties *Schema
	// Others are the schemas under all other keywords, such as anyOf and $defs. Only a verbatim schema has them.
	Others []*Schema

	// Unquoted are the numbers and booleans in a string's enum and default. Keywords has them as text.
	Unquoted []*document.Node
	// HasTextValues is set where the enum and default have text only because the gateway serves YAML's values that way.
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
	visit                   visit
}

// Property is a named part of an object.
type Property struct {
	Name   string
	Schema *Schema
	// At is its name in the document.
	At document.Span

	via *Trail
}

// Subject names the schema for a message.
func (s *Schema) Subject() Subject {
	if s.written == nil {
		return Subject{}
	}
	return subjectOf(s.source, s.written)
}

// Children yields every schema directly inside s. To walk all that is below many schemas, use an [Inspector].
func (s *Schema) Children() iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		goesOn := true
		s.eachChild(func(child *Schema, _ *Trail) { goesOn = goesOn && yield(child) })
	}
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
	for _, other := range s.Others {
		visit(other, nil)
	}
}

// isLeaf reports whether the document describes no schema below s.
func (s *Schema) isLeaf() bool {
	hasItems := s.Items != nil && (s.Items.Node != nil || !s.Items.hasAssumedType)
	return !hasItems && len(s.Properties) == 0 && s.AdditionalProperties == nil && len(s.Others) == 0
}

// Is reports whether name is among the schema's types.
func (s *Schema) Is(name string) bool { return slices.Contains(s.Types, name) }

// Enum returns the list of the values in the schema's enum, or nil.
func (s *Schema) Enum() *document.Node { return s.Keywords.Get(schema.Enum).Value }

// Default returns the schema's default, or nil.
func (s *Schema) Default() *document.Node { return s.Keywords.Get(schema.Default).Value }

// RequiredNames returns Required as a set.
func (s *Schema) RequiredNames() map[string]bool {
	names := make(map[string]bool, len(s.Required))
	for _, name := range s.Required {
		names[name] = true
	}
	return names
}
