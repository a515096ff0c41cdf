package lsp

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// shownFinding is a finding at one of its places.
type shownFinding struct {
	*lint.Finding
	// here is in the buffer, or is zero for a finding that has no place there.
	here lint.Location
}

// One shared schema can drop every operation, and editors show only so many diagnostics.
const maxRepeats = 500

// shownFindings returns the buffer's findings, and then repeats those that drop a tool at their other places.
func (v *view) shownFindings() []shownFinding {
	var first, repeats []shownFinding
	functions, operations := v.functions(), v.operations()
	for _, f := range v.workspace.Result.Findings {
		var places []lint.Location
		for i, place := range v.placesOf(f) {
			isFirst := len(places) == 0 && (i == 0 || v.isListener() || f.Outcome.LosesTool)
			if place.At.File == v.name && (isFirst || i <= len(f.Related) && f.Outcome.LosesTool) {
				places = append(places, place.At)
			}
		}
		if i := slices.IndexFunc(functions, func(tool *mapper.Tool) bool { return drops(f, tool) }); i >= 0 && len(places) == 0 {
			places = append(places, lint.Locate(functions[i].At))
		}
		for _, affected := range f.Affected {
			op := operations[affected.Origin]
			if op == nil || !f.Outcome.LosesTool || len(repeats)+len(places) > maxRepeats {
				continue
			}
			// The places that were found before are few, and those of other operations can't be in this one.
			isShown := func(at lint.Location) bool { return v.isInOperation(at.Offset, op.At) }
			if !slices.ContainsFunc(places[:min(len(places), 1+len(f.Related))], isShown) {
				places = append(places, lint.Locate(op.At.Original()))
			}
		}
		if len(places) == 0 && v.isListener() { // its own file shows all its findings
			places = append(places, lint.Location{})
		}
		for i, at := range places {
			if i == 0 {
				first = append(first, shownFinding{f, at})
			} else {
				repeats = append(repeats, shownFinding{f, at})
			}
		}
	}
	return append(first, repeats...)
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

// operations returns the opted-in ones that are written in the buffer.
func (v *view) operations() map[mapper.Origin]*mapper.Operation {
	operations := map[mapper.Origin]*mapper.Operation{}
	for _, l := range v.listeners {
		for _, op := range l.Mapped.OptedIn() {
			if v.holds(op.At) {
				operations[op.Origin] = op
			}
		}
	}
	return operations
}
