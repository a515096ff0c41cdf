package typo

import (
	"slices"
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
)

// respellings returns the corrections of an unknown key to the allowed ones that are spelt almost like it.
func (s *search) respellings(m unexpectedEntry) []Correction {
	if m.kind != unknownKey {
		return nil
	}
	var found []Correction
	for _, key := range m.place.Keys() {
		// Any short word is almost "in", so its value must fit too.
		if grammar.IsMisspelling(m.node.Text, key) || key == "in" && len(m.node.Text) <= 3 && grammar.IsLocation(m.parent.Get(m.node.Text).Scalar()) {
			found = append(found, s.respelling(m, key)...)
		}
	}
	return found
}

// respelling returns nothing if the map has that key already, or the value doesn't fit it.
func (s *search) respelling(m unexpectedEntry, key string) []Correction {
	at := s.doc.Span(m.node)
	if m.node.Style != document.Plain {
		at.Start++
	}
	parent, f := m.parent, newFit(s.doc)
	below, _ := m.place.Field(key)
	f.value(parent.Member(m.node.Text), m.place, below)
	s.workLeft -= parent.Len()
	if parent.FoldedMember(key).Key != nil || !strings.HasPrefix(s.doc.Text[at.Start:], m.node.Text) ||
		slices.ContainsFunc(f.unexpected, func(inner unexpectedEntry) bool { return inner.node == m.node }) {
		return nil
	}
	return []Correction{replacement(respell, at, m.node.Text, key)}
}
