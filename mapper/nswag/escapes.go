package nswag

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Releases differ in how they decode a reference, and so in the target that they find.

// reading is how some releases that are older than [Newest] split a reference into keys.
type reading struct {
	by       Releases
	segments func(pointer string) []string
}

var olderReadings = [...]reading{
	{Before(V14_2), func(pointer string) []string { return strings.Split(pointer, "/")[1:] }},
	{V14_2, func(pointer string) []string { return document.Segments(strings.ReplaceAll(pointer, "%", "%25")) }},
	{PlusSign.Releases(), func(pointer string) []string { return document.Segments(strings.ReplaceAll(pointer, "+", " ")) }},
}

// olderTargets has the target under each of olderReadings, or nil where there is none.
type olderTargets [len(olderReadings)]*document.Node

const requestBodiesPrefix = "#/components/requestBodies/"

// findOlderTargets returns nil for a reference that every release reads in the same way.
func (r *resolver) findOlderTargets(pointer string) *olderTargets {
	intoRequestBodies := r.dialect == openAPI3 && strings.HasPrefix(pointer, requestBodiesPrefix)
	if !intoRequestBodies && !strings.ContainsAny(pointer, "~%+") {
		return nil
	}
	var targets olderTargets
	for i, older := range olderReadings {
		if !intoRequestBodies || !older.by.Overlaps(RequestBodyTarget.Releases()) {
			targets[i] = r.final(r.find(older.segments(pointer))).node
		}
	}
	return &targets
}

// foundBy returns the older releases that find a target.
func (t *olderTargets) foundBy() Releases {
	var found Releases
	for i, older := range olderReadings {
		if t != nil && t[i] != nil {
			found |= older.by
		}
	}
	return found
}

// TargetIn returns the target that one release finds, or nil.
func (r *Reference) TargetIn(release Releases) *document.Node {
	index := slices.IndexFunc(olderReadings[:], func(older reading) bool { return older.by.Overlaps(release) })
	switch {
	case !r.readBy.Overlaps(release):
		return nil
	case r.older == nil || index < 0:
		return r.Target
	}
	return r.older[index]
}

// checkOlderReadings reports the releases that can't find the target of a resolved reference.
// isComponent is false where the target is only a map that NSwag reads again as what is wanted.
func (r *resolver) checkOlderReadings(ref *Reference, isComponent bool) {
	if ref.older == nil {
		return
	}
	pointer, failing := ref.Value.Text, ref.readBy&^Newest&^ref.older.foundBy()
	report := func(l Limitation, applies bool, problem, help string) {
		if applies && failing.Overlaps(l.Releases()) {
			problem = "can't follow the reference " + wording.Quote(pointer) + ", because " + problem
			fault := l.fault(failing, r.Document.Span(ref.Value), ref.Member, problem, help)
			if isComponent && (ref.to == parameter) == (ref.from == parameter) {
				fault.Wanted = r.wanted(ref)
			}
			r.faults = append(r.faults, fault)
			failing &^= l.Releases()
		}
	}
	const moveHelp = "move the target under components, with a name made of letters, digits, - and _, and refer to it there"
	report(PercentEscape, failing.Overlaps(V14_2), "it has a % escape", moveHelp)
	report(RequestBodyTarget, strings.HasPrefix(pointer, requestBodiesPrefix), "it points into requestBodies", moveHelp)
	report(TildeEscape, strings.Contains(pointer, "~"), "it has a ~1 or ~0 escape", moveHelp)
	report(PercentEscape, true, "it has a % escape", moveHelp)
	report(PlusSign, true, "it has a + sign", "rename the target to a name without +")
}
