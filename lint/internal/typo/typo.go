// Package typo finds the mistake that an author made, where a parser or the gateway sees only its effect: lines that are
// indented wrongly, a misspelt keyword, a tab, a missing dash, colon, space or quote, or pasted characters.
//
// It starts from a syntax error, or from a key that OpenAPI doesn't allow (fit.go). It proposes the few corrections
// that could undo a mistake there (candidates.go), parses an excerpt with each (excerpt.go), and keeps those after
// which the keys fit best (search.go).
package typo

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
)

// Typo is one mistake.
type Typo struct {
	// Corrections undo it, the most likely first. Only where there is exactly one is it safe to apply.
	Corrections []Correction
	// Repeats correct the same mistake on other lines.
	Repeats []Correction
	// IsInValue is set if the correction takes a key out of a text, an example or an extension. The key may belong there.
	IsInValue bool
	// After is the document with the first correction of this typo, and of each one before it.
	After *document.Document
}

// Steps returns the most likely correction with its repeats, in the order in which to apply them.
func (t Typo) Steps() []Correction { return append(slices.Clone(t.Repeats), t.Corrections[0]) }

// Limits on the search in one document.
const (
	maxTypos = 8
	// maxFailures counts the unexpected entries for which no correction is found.
	maxFailures = 12
	// maxWork counts the bytes that are parsed, of excerpts and of whole documents.
	maxWork = 32 << 20
)

// Hints say where to search.
type Hints struct {
	// Root is the place of the whole document, which may be a part of a listener.
	Root grammar.Place
	// Lines are the numbers of the lines with a finding that a typo may have caused.
	Lines []int
	// Everywhere is set if the cause may be far from these lines.
	Everywhere bool
	// Explained are the lines whose mistake is known to be of another kind.
	Explained []int
}

// Find returns the typos in a document, in the order in which they can be corrected. Some may not matter to any tool.
// For a text that can't be read, it stops once the text can be read.
func Find(doc *document.Document, hints Hints) []Typo {
	if doc.Err != nil && !isSyntaxError(doc) || doc.NotUnicode >= 0 || doc.Secret {
		return nil
	}
	s := &search{root: hints.Root, hints: hints, failed: map[habit]bool{}, doc: doc}
	s.workLeft = min(2<<20+4*maxTypos*len(doc.Text), maxWork)
	var typos []Typo
	for len(typos) < maxTypos && (doc.Err == nil || s.doc.Err != nil) {
		next := s.next()
		if next.After == nil {
			break
		}
		typos, s.doc, s.outline = append(typos, next), next.After, nil
	}
	return typos
}

// isSyntaxError is false where a document is unreadable for another reason, such as a part that is missing.
func isSyntaxError(doc *document.Document) bool {
	return doc.Err.At.Source == doc.Source &&
		(doc.Err.Cause == document.Malformed || doc.Err.Cause == document.Dialect && doc.Format == document.JSON)
}

func (s *search) next() Typo {
	if found := s.confirm(s.pasted()); found.After != nil {
		return found
	}
	if s.doc.Err != nil {
		return s.atSyntaxError()
	}
	for _, clue := range s.clues() {
		id := clue.habit()
		if s.failed[id] || len(s.failed) == maxFailures || s.workLeft < 0 {
			continue
		}
		if found := s.confirm(Typo{Corrections: s.atUnexpected(clue), IsInValue: clue.kind == swallowed}); found.After != nil {
			return found
		}
		s.failed[id] = true
	}
	return Typo{}
}

// clues returns the keys and values to start from. Those at a finding come first.
func (s *search) clues() []unexpectedEntry {
	near := map[int]bool{}
	for _, line := range s.hints.Lines {
		near[line], near[line+1] = true, true
	}
	isExplained := map[int]bool{}
	for _, line := range s.hints.Explained {
		isExplained[line] = true
	}
	var all *fit
	if s.hints.Everywhere {
		all = fitOf(s.doc, s.root)
	} else {
		all = fitNear(s.doc, s.root, near)
	}
	slices.SortStableFunc(all.unexpected, func(a, b unexpectedEntry) int { return cmp.Compare(a.offset, b.offset) })
	var first, others []unexpectedEntry
	for _, m := range all.unexpected {
		switch line := s.indexOf(m.offset) + 1; {
		case m.kind == strayAnnotation || isExplained[line] || isFileReference(m):
		case m.kind == swallowed && !s.hints.Everywhere:
		case near[line]:
			first = append(first, m)
		case s.hints.Everywhere:
			others = append(others, m)
		}
	}
	return append(first, others...)
}

// isFileReference reports whether an unexpected entry is a $ref to another file. A source that is meant to be bundled has these anywhere.
func isFileReference(m unexpectedEntry) bool {
	return m.node.Text == "$ref" && !strings.HasPrefix(m.parent.Get("$ref").Scalar(), "#")
}
