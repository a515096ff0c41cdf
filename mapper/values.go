package mapper

import (
	"iter"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// This file decides which keywords and values of a schema reach the tool.

// PreviewKeywords are the keywords of a preview that hold no schema, apart from
// its type, description and required list. They are in the order of its JSON.
var PreviewKeywords = []*schema.Keyword{
	schema.Format, schema.Pattern, schema.Enum, schema.Default,
	schema.Minimum, schema.ExclusiveMinimum, schema.Maximum, schema.ExclusiveMaximum, schema.MultipleOf,
	schema.MinLength, schema.MaxLength, schema.MinItems, schema.MaxItems, schema.MinProperties, schema.MaxProperties,
	schema.UniqueItems,
}

func isPreviewed(k *schema.Keyword) bool { return slices.Contains(PreviewKeywords, k) }

// EachKeyword yields the schema's Keywords in the order of [PreviewKeywords].
func (s *Schema) EachKeyword() iter.Seq[schema.Entry] {
	return func(yield func(schema.Entry) bool) {
		for _, k := range PreviewKeywords {
			for i := range s.Keywords {
				if s.Keywords[i].Keyword == k && !yield(s.Keywords[i]) {
					return
				}
			}
		}
	}
}

// addKeywords narrows the schema by one part. Of two formats, patterns or defaults, the later wins.
func (m *merger) addKeywords(own *schema.Schema) {
	ignoresExclusive := m.profile.Keywords.ExclusiveRange == Ignores
	m.HasBooleanBound = m.HasBooleanBound || own.HasBooleanBound && !ignoresExclusive
	for e := range own.Where(isPreviewed) {
		if ignoresExclusive && e.Keyword.IsExclusive() {
			e.Keyword = schema.Lookup(e.Key.Text) // without its flag, a minimum or maximum is inclusive
		}
		earlier := m.Keywords.Get(e.Keyword)
		if e.Keyword == schema.Enum && earlier.Keyword != nil {
			var types schema.Types
			for _, name := range m.Types {
				types |= schema.TypeNamed(name)
			}
			e.Value = listOf(m.reader.CommonValues(types,
				slices.Collect(earlier.Value.Items()), slices.Collect(e.Value.Items())))
		}
		e, _ = schema.Narrow(earlier, e)
		m.Keywords = m.Keywords.With(e)
	}
}

func listOf(values []*document.Node) *document.Node {
	items := make([]document.Node, len(values))
	for i, value := range values {
		items[i] = *value
	}
	return new(document.NewList(items...))
}

// omitKeywords removes the keywords that the gateway was seen to leave out.
func (s *Schema) omitKeywords(copied KeywordProfile) {
	s.Keywords = slices.DeleteFunc(s.Keywords, func(e schema.Entry) bool {
		handling := copied.Of(e.Keyword)
		return handling == Ignores || handling == Reads && isLostByNSwag(e)
	})
}

// NSwag stores a missing count of items or properties as 0, so no gateway can copy that value.
func isLostByNSwag(e schema.Entry) bool {
	return e.Keyword.Holds == schema.Count && e.Keyword.For != schema.String && e.Text == "0"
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
		first := firstNumberOrBoolean(s.Enum())
		if first != nil && len(s.Types) > 0 && !s.Is("string") {
			subject := s.Subject()
			cause := subject.String() + " has an enum of numbers or booleans"
			m.note(featureRemark(m.doc.Span(first), NonTextEnum, subject.Key(), cause).
				observed(Remark, ", which the gateway serves as text, so no value of its type matches"))
		}
		s.HasTextValues = len(s.valuesToText()) > 0
	}
}

// valuesToText changes the numbers and booleans in the default and the enum, and returns the originals.
func (s *Schema) valuesToText() (originals []*document.Node) {
	quoted := func(value *document.Node) *document.Node {
		if !isNumberOrBoolean(value) {
			return value
		}
		text := *value
		text.Kind, originals = document.String, append(originals, value)
		return &text
	}
	for i, e := range s.Keywords {
		switch {
		case e.Keyword == schema.Default:
			s.Keywords[i].Value = quoted(e.Value)
		case e.Keyword == schema.Enum && firstNumberOrBoolean(e.Value) != nil:
			var values []*document.Node
			for value := range e.Value.Items() {
				values = append(values, quoted(value))
			}
			s.Keywords[i].Value = listOf(values)
		}
	}
	return originals
}

func firstNumberOrBoolean(list *document.Node) *document.Node {
	for value := range list.Items() {
		if isNumberOrBoolean(value) {
			return value
		}
	}
	return nil
}

func isNumberOrBoolean(value *document.Node) bool {
	return value.IsScalar() && value.Kind != document.String
}
