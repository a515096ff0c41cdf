package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// This file decides which keywords and values of a schema reach the tool.

// omitKeywords removes the keywords that the gateway was seen to leave out.
func (s *Schema) omitKeywords(copied KeywordProfile) {
	omitIfIgnored(&s.Enum, copied.Enum)
	omitIfIgnored(&s.Format, copied.Format)
	omitIfIgnored(&s.Default, copied.Default)
	omitIfIgnored(&s.Pattern, copied.Pattern)
	omitIfIgnored(&s.UniqueItems, copied.UniqueItems)
	s.Bounds = slices.DeleteFunc(s.Bounds, func(b Bound) bool {
		handling := copied.Of(b.Keyword)
		return handling == Ignores || handling == Reads && b.isLostByNSwag()
	})
}

// NSwag stores a missing count of items or properties as 0, so no gateway can copy that value.
func (b Bound) isLostByNSwag() bool {
	return b.Value == "0" && (strings.HasSuffix(b.Keyword, "Items") || strings.HasSuffix(b.Keyword, "Properties"))
}

func omitIfIgnored[T any](field *T, handling Handling) {
	if handling == Ignores {
		var zero T
		*field = zero
	}
}

// quoteValues turns numbers and booleans into text, as NSwag reads them from YAML. We assume that the
// gateway turns them back, except in a string: its 02134 must not become 2134.
func (m *merger) quoteValues() {
	s := m.Schema
	switch {
	case len(s.Types) == 1 && s.Is("string"):
		if unquoted := s.valuesToText(); !s.hasAssumedType {
			s.Unquoted = unquoted
		}
	case m.profile.YAMLValueTypes == Ignores && m.doc.Format == document.YAML:
		first := slices.IndexFunc(s.Enum, isNumberOrBoolean)
		if first >= 0 && len(s.Types) > 0 && !s.Is("string") {
			details := Feature{Kind: NonTextEnum, Subject: s.Subject()}
			m.note(remark(IgnoredByGateway, m.doc.Span(s.Enum[first]), details).
				observed(Remark, ", which the gateway serves as text, so no value of its type matches"))
		}
		s.HasTextValues = len(s.valuesToText()) > 0
	}
}

// valuesToText changes the numbers and booleans in the default and the enum, and returns the originals.
func (s *Schema) valuesToText() (originals []*document.Node) {
	quote := func(value **document.Node) {
		if isNumberOrBoolean(*value) {
			text := **value
			text.Kind = document.String
			originals, *value = append(originals, *value), &text
		}
	}
	quote(&s.Default)
	for i := range s.Enum {
		quote(&s.Enum[i])
	}
	return originals
}

func isNumberOrBoolean(value *document.Node) bool {
	return value.IsScalar() && value.Kind != document.String
}
