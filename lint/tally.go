package lint

import "cmp"

// Identity is what stays the same about a finding while lines move and messages are reworded.
type Identity struct {
	Rule, Source, Key, Part string
	// Operation is a label such as "GET /orders", or "" for a finding without operations.
	Operation string
}

// Identity returns the identity of the finding as a whole, with its first operation.
func (f *Finding) Identity() Identity {
	identity := Identity{Rule: f.Rule.ID, Source: f.Source, Key: f.Key}
	if len(f.Affected) > 0 {
		identity.Operation = f.Affected[0].Origin.Label()
	}
	return identity
}

// Tally counts findings, once for each operation and part.
type Tally map[tallyKey]int

// A warning that has become an error is new.
type tallyKey struct {
	Identity
	severity Severity
}

// TallyOf counts the findings as the rules have reported them. Whether one replaces others depends on the limits of
// the typo search, so only those can be compared.
func TallyOf(findings []*Finding) Tally { return tallyAsShown(leaves(findings...)) }

func tallyAsShown(findings []*Finding) Tally {
	t := make(Tally, len(findings))
	for _, f := range findings {
		if len(f.Affected) == 0 {
			t.add(f, f.Source, "", 1)
		}
		for _, affected := range f.Affected {
			t.add(f, f.Source, affected.Origin.Label(), 1)
		}
	}
	return t
}

// add changes the counts of a finding on one operation, and reports whether one of them is then negative.
func (t Tally) add(f *Finding, source, operation string, change int) (negative bool) {
	parts := f.Parts
	if len(parts) == 0 {
		parts = []string{""}
	}
	for _, part := range parts {
		key := tallyKey{Identity{f.Rule.ID, source, f.Key, part, operation}, f.Severity}
		t[key] += change
		negative = negative || t[key] < 0
	}
	return negative
}

// take removes a finding from the tally, and returns as much of it as was not in there, or nil.
func (t Tally) take(f *Finding, source string) *Finding { return t.takeMoved(f, source, nil) }

// takeMoved is [Tally.take] for a tally in which some operations had other paths.
func (t Tally) takeMoved(f *Finding, source string, otherLabels map[string]string) *Finding {
	if len(f.Affected) > 0 {
		return f.Narrowed(func(a Affected) bool {
			label := a.Origin.Label()
			return t.add(f, source, cmp.Or(otherLabels[label], label), -1)
		})
	}
	if t.add(f, source, "", -1) {
		return f
	}
	return nil
}

// Take removes a finding from a [TallyOf], and returns as much of it as was not in there, or nil. The source and the
// labels of the operations are those in the tally, which may differ from the finding's own.
func (t Tally) Take(f *Finding, source string, otherLabels map[string]string) (added *Finding) {
	if len(f.explains) == 0 {
		return t.takeMoved(f, source, otherLabels)
	}
	for _, leaf := range leaves(f) {
		if t.takeMoved(leaf, source, otherLabels) != nil {
			added = f
		}
	}
	return added
}
