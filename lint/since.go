package lint

import (
	"xmcplint/mapper"
)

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

// tally counts findings, once for each operation and part.
type tally map[tallyKey]int

// A warning that has become an error is new.
type tallyKey struct {
	Identity
	severity Severity
}

func tallyOf(findings []*Finding) tally {
	t := make(tally, len(findings))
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
func (t tally) add(f *Finding, source, operation string, change int) (negative bool) {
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
func (t tally) take(f *Finding, source string) *Finding { return t.takeMoved(f, source, nil) }

// takeMoved is [tally.take] for a tally in which some operations had other paths.
func (t tally) takeMoved(f *Finding, source string, moves operationMoves) *Finding {
	if len(f.Affected) > 0 {
		return f.Narrowed(func(a Affected) bool { return t.add(f, source, moves.formerLabel(a.Origin), -1) })
	}
	if t.add(f, source, "", -1) {
		return f
	}
	return nil
}

// takeLeaves is [tally.takeMoved] for a finding that may replace others. Whether it does depends on
// the limits of the typo search, so only those others can be compared.
func (t tally) takeLeaves(f *Finding, source string, moves operationMoves) (added *Finding) {
	if len(f.explains) == 0 {
		return t.takeMoved(f, source, moves)
	}
	for _, leaf := range leaves(f) {
		if t.takeMoved(leaf, source, moves) != nil {
			added = f
		}
	}
	return added
}

// Since returns the result with only the findings that an earlier state of the project didn't have.
// An old cause that now affects one more operation is new for that operation. The name is that of the state,
// and formerName has the earlier name of each listener or app that has moved.
func (r *Result) Since(earlier *Result, name string, formerName map[string]string) *Result {
	known := tallyOf(leaves(earlier.unfiltered...))
	now, then := r.sources(), earlier.sources()
	moves := map[string]operationMoves{}
	fresh := *r
	fresh.Findings, fresh.Baseline = nil, name
	for _, f := range r.Findings {
		source := f.Source
		if former, moved := formerName[source]; moved {
			source = former
		}
		if moves[f.Source] == nil {
			moves[f.Source] = movesBetween(then[source].tools, now[f.Source].tools)
		}
		added := known.takeLeaves(f, source, moves[f.Source])
		if current, unreported := now[f.Source]; added == nil && f.AffectsAll && unreported {
			added = current.newLoss(f, then[source], moves[f.Source])
			delete(now, f.Source) // one finding is enough to say it
		}
		if added != nil {
			fresh.Findings = append(fresh.Findings, added)
		}
	}
	fresh.Known = len(r.Findings) - len(fresh.Findings)
	return &fresh
}

// sourceState is what Since compares of a listener or app.
type sourceState struct {
	tools []*Tool
	// unreadHash is the hash of a document whose operations we can't see, and otherwise 0.
	unreadHash   uint64
	isOutOfSight bool
}

func (r *Result) sources() map[string]sourceState {
	sources := map[string]sourceState{}
	for _, l := range r.Listeners {
		state := sourceState{tools: l.Tools, isOutOfSight: l.IsOutOfSight}
		if l.State == Malformed || l.State == Unreadable {
			state.unreadHash = l.hash.file + l.hash.parts
		}
		sources[l.File] = state
	}
	for _, app := range r.Apps {
		sources[app.Folder] = sourceState{tools: app.Summaries}
	}
	return sources
}

// newLoss returns an old finding that affects all tools, if the source has gained a tool or may have.
func (s sourceState) newLoss(f *Finding, earlier sourceState, moves operationMoves) *Finding {
	if s.isOutOfSight || s.unreadHash != 0 && s.unreadHash != earlier.unreadHash {
		return f
	}
	had := map[string]bool{}
	for _, tool := range earlier.tools {
		had[tool.Origin.Label()] = true
	}
	loss := *f
	loss.Outcome = Outcome{One: "is new, and is dropped for an old fault", Many: "are new, and are dropped for an old fault"}
	for _, tool := range s.tools {
		if !had[moves.formerLabel(tool.Origin)] && tool.Verdict == mapper.Dropped {
			loss.Affected = append(loss.Affected, Affected{Subject: tool.Subject})
		}
	}
	if len(loss.Affected) == 0 {
		return nil
	}
	return &loss
}
