package contract

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"xmcplint/lint/contract/internal/accept"
)

// Acceptance is the user's permission to break a tool.
type Acceptance struct {
	// Tool is a name, or a pattern as in [path.Match].
	Tool string `json:"tool"`
	// Kind is the one kind of break that it allows. Without one, it allows all.
	Kind   Kind   `json:"kind,omitempty"`
	Reason string `json:"reason"`
}

// BreakingKinds returns the kinds that a breaking change can have.
func BreakingKinds() []string {
	return []string{
		string(Removed), string(OptedOut), string(Dropped), string(Renamed), string(SlugRenamed),
		string(OperationChanged), string(HandlerChanged), string(HeaderRequired), string(BecameUncertain),
		string(accept.Removed), string(accept.Required), string(accept.Retyped), string(accept.Narrowed),
		string(accept.Undecided), string(NotCompared), string(Hidden), string(Unhidden), string(AuthorizationChanged),
	}
}

const placeholderReason = "TODO"

// Earlier versions printed "intended" and "intended (2)".
var printedReason = regexp.MustCompile(`(?i)^\s*(` + placeholderReason + `|intended( \(\d+\))?)\s*$`)

// LacksReason reports whether its reason is still the one that diff printed.
func (a Acceptance) LacksReason() bool { return printedReason.MatchString(a.Reason) }

func (a Acceptance) names(tool string) bool {
	matches, _ := path.Match(a.Tool, tool)
	return matches || a.Tool == tool
}

func (a Acceptance) namesAllOf(c Change) bool {
	// The path of a file or an app starts at the config of the folder where the command runs, which may be another one.
	isPath := c.Kind == NotCompared || c.Kind == AuthorizationChanged
	isSamePath := isPath && (strings.HasSuffix(c.Tool, "/"+a.Tool) || strings.HasSuffix(a.Tool, "/"+c.Tool))
	return a.names(c.Tool) || isSamePath || slices.ContainsFunc(c.aliases, a.names)
}

// AppliesTo reports whether it is about a breaking change, or about one of the tools of a renamed slug.
func (a Acceptance) AppliesTo(c Change) bool {
	return c.Breaking && (a.Kind == "" || a.Kind == c.Kind) && (a.namesAllOf(c) || slices.ContainsFunc(c.Tools, a.names))
}

// Allow marks the breaking changes that the acceptances cover.
func Allow(changes []Change, acceptances []Acceptance) {
	for i := range changes {
		c := &changes[i]
		remaining, reason := slices.Clone(c.Tools), ""
		for _, a := range acceptances {
			if a.AppliesTo(*c) {
				// A renamed slug can also be accepted tool by tool.
				remaining = slices.DeleteFunc(remaining, a.names)
				reason, c.Allowed = cmp.Or(reason, a.Reason), c.Allowed || a.namesAllOf(*c) || len(remaining) == 0
			}
		}
		if c.Allowed {
			c.Reason = reason
		}
	}
}

// AcceptancesFor returns the entries that allow exactly the failing changes.
func AcceptancesFor(changes []Change) []Acceptance {
	var entries []Acceptance
	isCovered := map[Acceptance]bool{}
	for _, c := range changes {
		if entry := (Acceptance{c.Tool, c.Kind, placeholderReason}); c.Fails() && !c.needsRepair && !isCovered[entry] {
			isCovered[entry], entries = true, append(entries, entry)
		}
	}
	return entries
}
