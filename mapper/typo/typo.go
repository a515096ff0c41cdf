// Package typo finds the mistake that an author made, where a parser or the gateway sees only its effect: lines that are
// indented wrongly, a misspelt keyword, a tab, or a missing dash, colon or space.
//
// It starts from a syntax error, or from a key that OpenAPI doesn't allow (fit.go). It proposes the few corrections
// that could undo a mistake there (candidates.go), parses an excerpt with each (excerpt.go), and keeps those after
// which the keys fit best (search.go).
package typo

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Typo is one mistake.
type Typo struct {
	// Corrections undo it, the most likely first. Only where there is exactly one is it safe to apply.
	Corrections []Correction
	// Repeats correct the same misspelling in other places, from the last to the first.
	Repeats []Correction
	// After is the document with the first correction of this typo, and of each one before it.
	After *document.Document
}

// Steps returns the most likely correction with its repeats, in the order in which to apply them.
func (t Typo) Steps() []Correction { return append(slices.Clone(t.Repeats), t.Corrections[0]) }

// Limits on the search in one document.
const (
	maxTypos = 8
	// maxFailures counts the misfits for which no correction is found.
	maxFailures = 12
	// maxWork counts the bytes that are parsed, of excerpts and of whole documents.
	maxWork = 32 << 20
)

// Find returns the typos in a document, in the order in which they can be corrected. Some may not matter to any tool.
func Find(model *nswag.Model) []Typo {
	doc := model.Document
	if doc.Err != nil && !isSyntaxError(doc) || doc.NotUnicode >= 0 || doc.Secret {
		return nil
	}
	s := &search{root: place{Shape: nswag.RootShape(isSwagger2(model))}, failed: map[habit]bool{}}
	s.workLeft = min(2<<20+4*maxTypos*len(doc.Text), maxWork)
	var typos []Typo
	for len(typos) < maxTypos {
		next := s.next(model)
		if next.After == nil {
			break
		}
		typos, model = append(typos, next), nswag.Load(next.After)
	}
	return typos
}

// isSyntaxError is false where a document is unreadable for another reason, such as a part that is missing.
func isSyntaxError(doc *document.Document) bool {
	return doc.Err.At.Source == doc.Source &&
		(doc.Err.Cause == document.Malformed || doc.Err.Cause == document.Dialect && doc.Format == document.JSON)
}

// isSwagger2 goes by the author's word. NSwag also takes a document for Swagger 2 if it finds no version.
func isSwagger2(model *nswag.Model) bool {
	doc := model.Document
	if doc.Err == nil {
		return model.Swagger2() && doc.Root.Get("swagger") != nil
	}
	return strings.HasPrefix(doc.Text, "swagger:") || strings.Contains(doc.Text, "\nswagger:") || strings.Contains(doc.Text, `"swagger":`)
}

func (s *search) next(model *nswag.Model) Typo {
	s.doc, s.outline = model.Document, nil
	if s.doc.Err != nil {
		return s.confirm(Typo{Corrections: s.atSyntaxError()})
	}
	clues := s.clues(model)
	for i, clue := range clues {
		id := clue.habit()
		if s.failed[id] || len(s.failed) == maxFailures || s.workLeft < 0 {
			continue
		}
		corrections := s.atMisfit(clue)
		if found := s.confirm(Typo{Corrections: corrections, Repeats: s.repeats(corrections, clues[i:])}); found.After != nil {
			return found
		}
		s.failed[id] = true
	}
	return Typo{}
}

// clues returns the misfits to start from. Only if the document is rejected, or an opt-in has no effect, can one anywhere matter.
func (s *search) clues(model *nswag.Model) []misfit {
	optIns := strings.Count(s.doc.Text, mapper.EnabledKey)
	if optIns == 0 && len(model.Faults) == 0 {
		return nil
	}
	for _, op := range model.Operations() {
		if op.Node.Get(mapper.EnabledKey) != nil {
			optIns--
		}
	}
	var misfits []misfit
	if len(model.Faults) == 0 && optIns <= 0 {
		misfits = fitOfTools(model, s.root).misfits
	} else {
		misfits = fitOf(s.doc, s.root).misfits
	}
	// These are errors of understanding, and have advice and fixes of their own.
	isExplained := map[*document.Node]bool{}
	for _, fault := range model.Faults {
		isExplained[fault.Member.Key] = fault.Kind == nswag.RequiredOnProperty || fault.Kind == nswag.MisplacedKeyword
	}
	misfits = slices.DeleteFunc(misfits, func(m misfit) bool {
		return m.kind == strayAnnotation || isExplained[m.node] || isFileReference(m)
	})
	slices.SortStableFunc(misfits, func(a, b misfit) int { return cmp.Compare(a.offset, b.offset) })
	return misfits
}

// isFileReference reports whether a misfit is a $ref to another file. A source that is meant to be bundled has these anywhere.
func isFileReference(m misfit) bool {
	return m.node.Text == "$ref" && !strings.HasPrefix(m.parent.Get("$ref").Scalar(), "#")
}
