package lint

import (
	"cmp"
	"fmt"
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Finding is one cause at one place, with all the operations that it affects. It is plain data.
type Finding struct {
	Rule     *Rule
	Severity Severity
	// Source is the listener's file or the app's folder that it belongs to, or "" for the gateway as a whole.
	Source string
	Statement

	Place
	Related  []Place
	Affected []Affected
	// Fix is nil where there is none.
	Fix *autofix.Fix
	// Suggestions show the corrected lines of a typo. If there are several, only the author can choose.
	Suggestions []Suggestion
	// Targets are set in a listener that has an overlay, unless the finding is in the overlay itself.
	Targets bundle.Targets

	// explains are the findings that this one replaces, because one mistake causes them all.
	// They are reported only if this one is ignored.
	explains []*Finding
	isNoTypo bool
	recipe   bundle.Recipe
}

// Statement is what a finding says.
type Statement struct {
	// Key tells the finding from others of its rule on the same operation or, without one, in the same
	// source. It must stay the same when lines move, a count changes or the message is reworded.
	Key string
	// Parts are the keys of the faults that one finding shows together, if it does. Each can be new on its own.
	Parts []string
	// AffectsAll is set where it affects every tool of its source, which are then not listed one by one.
	AffectsAll bool

	// The texts of Outcome, Cause and Help are only for display.
	Outcome     Outcome
	Cause, Help string
}

// Outcome is what happens to one operation or to many, such as "is dropped" and
// "are dropped". For a finding without operations, One is a whole clause.
type Outcome struct {
	One, Many string
	// LosesTool is set if the operations are not published.
	LosesTool bool
}

// Subject is an operation or function that a finding is about. It has no name if it is not opted in.
type Subject struct {
	Name   string
	Origin mapper.Origin
}

// Affected is a finding's subject, and the $refs that lead from it to the finding's place.
type Affected struct {
	*Subject
	Trail []*Reference
}

// Trail returns the trail of the first affected operation.
func (f *Finding) Trail() []*Reference {
	if len(f.Affected) == 0 {
		return nil
	}
	return f.Affected[0].Trail
}

// Message gives the consequence first, and then the cause.
func (f *Finding) Message() string {
	lead := f.Outcome.One
	if len(f.Affected) > 0 {
		lead = wording.ListOf(f.Affected, func(a Affected) string { return wording.Shorten(a.Origin.Label(), 200) })
		if count := len(f.Affected); count > 1 {
			lead = fmt.Sprintf("%s (%s)", wording.Count(count, f.Affected[0].noun()), lead)
		}
		if f.Outcome.One != "" {
			lead += " " + wording.Plural(len(f.Affected), f.Outcome.One, f.Outcome.Many)
		}
	}
	if lead == "" {
		return f.Cause
	}
	return lead + ": " + f.Cause
}

func (s *Subject) noun() string {
	if s.Origin.Kind == mapper.ListenerOperation {
		return "operation"
	}
	return "tool"
}

// Narrowed returns the finding with only the operations that keep accepts, or nil if there are none.
func (f *Finding) Narrowed(keep func(Affected) bool) *Finding {
	var kept []Affected
	for _, affected := range f.Affected {
		if keep(affected) {
			kept = append(kept, affected)
		}
	}
	switch len(kept) {
	case 0:
		return nil
	case len(f.Affected):
		return f
	}
	narrowed := *f
	narrowed.Affected = kept
	return &narrowed
}

func sortFindings(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		if a.At.File != b.At.File {
			return cmp.Compare(a.At.File, b.At.File)
		}
		if a.At.Offset != b.At.Offset {
			return a.At.Offset - b.At.Offset
		}
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.Rule.ID, b.Rule.ID), cmp.Compare(a.Key, b.Key))
	})
}
