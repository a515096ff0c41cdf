package lsp

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// shownFinding is a finding at one of its places.
type shownFinding struct {
	*lint.Finding
	// here is in the buffer, or is zero for a finding that has no place there.
	here lint.Location
	// hasOnlyFix is set at an operation that shows the finding further down.
	hasOnlyFix bool
}

// One shared schema can drop every operation, and editors show only so many diagnostics.
const maxRepeats = 500

// shownFindings returns the buffer's findings, and then repeats those that drop a tool at their other places.
// Editors ask for them whenever the cursor moves.
func (v *view) shownFindings() []shownFinding {
	if v.shown != nil {
		return v.shown
	}
	var first, repeats []shownFinding
	functions, operations := v.functions(), v.operations()
	for _, f := range v.workspace.Result.Findings {
		shown := v.atOwnPlaces(f)
		if i := slices.IndexFunc(functions, func(tool *mapper.Tool) bool { return drops(f, tool) }); i >= 0 && len(shown) == 0 {
			shown = append(shown, shownFinding{Finding: f, here: lint.Locate(functions[i].At)})
		}
		own := shown
		for _, affected := range f.Affected {
			if at, isHere := operations[affected.Origin]; isHere && f.Outcome.LosesTool && len(repeats)+len(shown) < maxRepeats {
				here := lint.Locate(at.Original())
				isInOperation := func(other shownFinding) bool {
					return v.isOverlay || isInside(v.document().PathTo(other.here.Offset), v.document().PathTo(here.Offset))
				}
				shown = append(shown, shownFinding{f, here, slices.ContainsFunc(own, isInOperation)})
			}
		}
		switch {
		case len(shown) > 0:
			first, repeats = append(first, shown[0]), append(repeats, shown[1:]...)
		case v.isListener(): // its own file shows all its findings
			first = append(first, shownFinding{Finding: f})
		}
	}
	v.shown = slices.Concat(first, repeats)
	return v.shown
}

func (v *view) atOwnPlaces(f *lint.Finding) (shown []shownFinding) {
	for i, place := range v.placesOf(f) {
		isFirst := len(shown) == 0 && (i == 0 || v.isListener() || f.Outcome.LosesTool)
		if place.At.File == v.name && (isFirst || i <= len(f.Related) && f.Outcome.LosesTool) {
			shown = append(shown, shownFinding{Finding: f, here: place.At})
		}
	}
	return shown
}

// placesOf returns a finding's own place, the related ones and, if it is in another file, the way there.
func (v *view) placesOf(f *lint.Finding) []lint.Place {
	places := append([]lint.Place{f.Place}, f.Related...)
	if f.At.File != v.name {
		for _, reference := range f.Trail() {
			places = append(places, lint.Place{At: reference.At, Label: "reached through this $ref"})
		}
	}
	return places
}

// operations returns where the buffer has each opted-in one: its method or, in an overlay, its opt-in.
func (v *view) operations() map[mapper.Origin]document.Span {
	operations := map[mapper.Origin]document.Span{}
	for _, l := range v.listeners {
		for _, op := range l.Mapped.OptedIn() {
			at := op.At
			if key := op.Node.FoldedMember(mapper.EnabledKey).Key; v.isOverlay && key != nil {
				at = l.Mapped.Document.Span(key)
			}
			if v.holds(at) {
				operations[op.Origin] = at
			}
		}
	}
	return operations
}
