package lint

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/mapper/document"
)

// fixer is one listener as package autofix sees it.
type fixer struct {
	*run
	file File
	// isTrial is set where the outcome only decides which fixes are offered.
	isTrial bool
	// onFixed, if set, is given each fix that is kept: its first finding, and the document that it was made for.
	onFixed func(before *document.Document, fixed *Finding)
}

// fixOutcome is a listener after some fixes.
type fixOutcome struct {
	examined
	// fixed are the findings that are gone, and refused has the [Identity] of those whose fix has failed.
	fixed   []*Finding
	refused map[any]bool
}

// ofKinds returns a test for the findings that have such a fix.
func ofKinds(kinds ...autofix.Kind) func(*Finding) bool {
	return func(f *Finding) bool { return f.Fix != nil && slices.Contains(kinds, f.Fix.Kind) }
}

// fixAll fixes until no more of the wanted findings can be fixed.
func (f fixer) fixAll(start examined, isWanted func(*Finding) bool) fixOutcome {
	call := &fixing{fixer: f, isWanted: isWanted}
	last, refused := autofix.Apply(call, start, f.isTrial)
	return fixOutcome{last, call.fixed, refused}
}

// fixing is one call of [fixer.fixAll].
type fixing struct {
	fixer
	isWanted func(*Finding) bool
	// findingsOf has the findings that share each fix of this round.
	findingsOf map[*autofix.Fix][]*Finding
	fixed      []*Finding
}

// Offers implements [autofix.Listener]. It leaves out the findings that are ignored.
func (f *fixing) Offers(state examined) (offers []autofix.Offer) {
	f.findingsOf = map[*autofix.Fix][]*Finding{}
	for _, finding := range state.findings {
		if !f.isWanted(finding) || f.isIgnored(finding) {
			continue
		}
		if f.findingsOf[finding.Fix] == nil {
			offers = append(offers, autofix.Offer{Fix: finding.Fix, File: finding.At.File, ID: finding.Identity()})
		}
		f.findingsOf[finding.Fix] = append(f.findingsOf[finding.Fix], finding)
	}
	for i, offer := range offers {
		offers[i].Operations = operationsOf(f.findingsOf[offer.Fix]...)
	}
	return offers
}

// Keep implements [autofix.Listener].
func (f *fixing) Keep(before examined, kept []autofix.Offer) {
	for _, offer := range kept {
		f.fixed = append(f.fixed, f.findingsOf[offer.Fix]...)
		if f.onFixed != nil {
			f.onFixed(before.mapped.Document, f.findingsOf[offer.Fix][0])
		}
	}
}

func operationsOf(findings ...*Finding) autofix.Operations {
	operations := autofix.Operations{}
	for _, finding := range findings {
		for _, affected := range finding.Affected {
			operations[affected.Origin.Label()] = true
		}
	}
	return operations
}

// isIgnored also holds for a correction that would change one operation for which the finding is ignored.
func (f fixer) isIgnored(finding *Finding) bool {
	if len(f.Settings.Ignores) == 0 {
		return false
	}
	kept := f.ignores.filter([]*Finding{finding}, make([]bool, len(f.Settings.Ignores)))
	if len(kept) == 0 {
		return true
	}
	// The filter returns a copy if only some operations are ignored, and the finding's effects if it is ignored itself.
	isPartlyIgnored, isReplaced := kept[0] != finding, kept[0].Fix != finding.Fix
	return isReplaced || isPartlyIgnored && finding.Fix.Kind == autofix.Correction
}
