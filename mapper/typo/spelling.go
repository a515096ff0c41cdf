package typo

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"xmcplint/mapper/document"
)

// respellings returns the corrections of an unknown key to the allowed ones that are spelt almost like it.
func (s *search) respellings(m misfit) []Correction {
	if m.kind != unknownKey {
		return nil
	}
	var found []Correction
	for _, key := range m.place.keys() {
		// Any short word is almost "in", so its value must fit too.
		if isSlip(m.node.Text, key) || key == "in" && len(m.node.Text) <= 3 && isLocation(m.parent.Get(m.node.Text).Scalar()) {
			found = append(found, s.respelling(m, key)...)
		}
	}
	return found
}

// respelling returns nothing if the map has that key already, or the value doesn't fit it.
func (s *search) respelling(m misfit, key string) []Correction {
	at := s.doc.Span(m.node)
	if m.node.Style != document.Plain {
		at.Start++
	}
	parent, f := m.parent, newFit(s.doc)
	below, _ := m.place.field(key)
	f.value(parent.Member(m.node.Text), m.place, below)
	s.workLeft -= parent.Len()
	if parent.FoldedMember(key).Key != nil || !strings.HasPrefix(s.doc.Text[at.Start:], m.node.Text) ||
		slices.ContainsFunc(f.misfits, func(inner misfit) bool { return inner.node == m.node }) {
		return nil
	}
	return []Correction{replacement(respell, at, m.node.Text, key)}
}

// repeats returns the same respelling for the later clues that are like the first.
func (s *search) repeats(corrections []Correction, clues []misfit) []Correction {
	if len(corrections) != 1 || corrections[0].kind != respell {
		return nil
	}
	var found []Correction
	for _, clue := range clues[1:] {
		if clue.habit() == clues[0].habit() && s.workLeft > 2*len(s.doc.Text) {
			line := s.doc.Line(s.indexOf(clue.offset) + 1)
			s.workLeft -= (line.End - line.Start) / 64 // it is copied, which is far quicker than parsing
			found = append(found, s.respelling(clue, corrections[0].text)...)
		}
	}
	slices.Reverse(found)
	return found
}

// isSlip is stricter than a suggestion, since it can lead to a fix: one wrong letter, two swapped, or two in a long word.
func isSlip(written, key string) bool {
	const longWord = 10
	written, key = strings.ToLower(written), strings.ToLower(key)
	if max(len(written)-len(key), len(key)-len(written)) > 2 || !isASCII(written) {
		return false
	}
	switch levenshtein.ComputeDistance(written, key) {
	case 1:
		return len(key) > 2
	case 2:
		return len(key) >= longWord && written[:2] == key[:2] && written[len(written)-1] == key[len(key)-1] || isSwap(written, key)
	}
	return false
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
