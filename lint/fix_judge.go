package lint

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

// Judge implements [autofix.Listener]. It applies the edits to the text, checks that again, and keeps the fixes only if:
//
//  1. each file differs by exactly the changes that were meant ([areExact]);
//  2. the listener as a whole is no worse ([isWorse]);
//  3. no tool is lost, no name is taken, and a safe fix changes no tool ([autofix.Tools.Blame]);
//  4. their findings are gone, and a safe fix adds none ([blameForFindings]).
func (f *fixing) Judge(before examined) autofix.Judge[examined] {
	listeners := f.toolsOfListeners(before.mapped)
	return func(offers []autofix.Offer) (examined, autofix.Operations, bool) {
		edited := before.sources
		for name, inFile := range autofix.ByFile(offers) {
			edited = edited.with(edited.named(name).Edited(autofix.EditsOf(inFile)))
		}
		after := f.check(f.file, edited)
		if !areExact(before.sources, after.sources, offers) || isWorse(before, after, offers) {
			if f.file.Bundle != nil { // the faults of a bundle are not in the edited text
				return after, nil, false
			}
			return after, autofix.BlameForFaults(before.mapped, after.mapped, offers), false
		}
		blamed, areSafe := autofix.Operations{}, areAll(offers, autofix.Safe)
		for _, tools := range listeners {
			tools.Blame(blamed, after.mapped, autofix.FormerLabels(before.mapped, after.mapped), areSafe)
		}
		var fixed []*Finding
		for _, offer := range offers {
			fixed = append(fixed, f.findingsOf[offer.Fix]...)
		}
		blameForFindings(blamed, before, after, fixed, areSafe)
		return after, blamed, len(blamed) == 0
	}
}

// toolsOfListeners has an entry for each listener that the config makes of the file.
func (f fixer) toolsOfListeners(mapped *mapper.MappedListener) (listeners []autofix.Tools) {
	n := f.file.neighbours
	if n == nil {
		return []autofix.Tools{autofix.NewTools(mapped, f.file.Slug, f.file.Version, func(string) bool { return false })}
	}
	for _, entry := range n.entries {
		file, isReserved := f.run.file(entry), func(name string) bool { return n.isReserved(name, entry) }
		listeners = append(listeners, autofix.NewTools(mapped, file.Slug, file.Version, isReserved))
	}
	return listeners
}

func areAll(offers []autofix.Offer, kind autofix.Kind) bool {
	return !slices.ContainsFunc(offers, func(offer autofix.Offer) bool { return offer.Kind != kind })
}

// areExact reports whether each edited file can be read, and differs by exactly the changes that were meant.
func areExact(before, after sources, offers []autofix.Offer) bool {
	for name, inFile := range autofix.ByFile(offers) {
		changes := make([]*edit.Change, len(inFile))
		for i, offer := range inFile {
			changes[i] = offer.Change
		}
		// With a typo, the old tree is not what the author meant, so there is nothing to compare with.
		edited := after.named(name)
		if edited.Err != nil || !inFile[0].UndoesTypo && edit.Verify(before.named(name), changes, edited) != nil {
			return false
		}
	}
	return true
}

// isWorse looks at the listener as a whole. A correction makes NSwag read more, and so may uncover faults.
func isWorse(before, after examined, offers []autofix.Offer) bool {
	old, current := before.mapped, after.mapped
	switch {
	case len(after.failures) > len(before.failures):
		return true
	case old.Document.Err != nil: // another part of a bundle may have a problem of its own
		return after.listener.NotOpenAPI
	case current.Document.Err != nil, after.unmatched > before.unmatched:
		return true
	case !old.Loads() && areAll(offers, autofix.Correction):
		return false
	}
	return len(current.Model.Faults) > len(old.Model.Faults) || len(current.Declared) < len(old.Declared)
}

// blameForFindings refuses a fix that leaves its finding, since it would be applied again on every run. It also
// refuses a safe fix that adds one. The other kinds make the gateway read more, and so uncover what was there before.
func blameForFindings(blamed autofix.Operations, before, after examined, fixed []*Finding, areSafe bool) {
	allowed, wasFixed := TallyOf(before.findings), TallyOf(fixed)
	for key, count := range TallyOf(after.findings) {
		if count > allowed[key]-wasFixed[key] && (areSafe || wasFixed[key] > 0) {
			blamed[key.Operation] = true // for a finding without operations, this matches no fix
		}
	}
}
