package report

import (
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/wording"
)

// Filter chooses the findings to show. It never changes whether a run fails. The zero Filter shows all.
type Filter struct {
	OnlyErrors bool
	// Rules are the ids of the rules to show, or empty for all.
	Rules []string
}

func (f Filter) shows(finding *lint.Finding) bool {
	return (!f.OnlyErrors || finding.Severity == lint.Error) && (len(f.Rules) == 0 || slices.Contains(f.Rules, finding.Rule.ID))
}

func (f Filter) flags() string {
	var flags []string
	if f.OnlyErrors {
		flags = append(flags, "--quiet")
	}
	if len(f.Rules) > 0 {
		flags = append(flags, "--rule")
	}
	return wording.List(flags)
}

// hiddenFindings sums up what a [Filter] has removed.
type hiddenFindings struct {
	by                     Filter
	count, errors, failing int
}

// Apply removes the findings that a filter doesn't show. The summary counts them.
func (c *Check) Apply(filter Filter) {
	c.hidden.by = filter
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), func(f *lint.Finding) bool {
		if filter.shows(f) {
			return false
		}
		c.hidden.count++
		if f.Severity == lint.Error {
			c.hidden.errors++
		}
		if c.fails(f) {
			c.hidden.failing++
		}
		return true
	})
}

// HidesFailure reports whether a finding that is not shown fails the run.
func (c *Check) HidesFailure() bool { return c.hidden.failing > 0 }

// HiddenNote says how many findings are not shown, or is "".
func (c *Check) HiddenNote() string {
	h := c.hidden
	if h.count == 0 {
		return ""
	}
	note := wording.Count(h.count, "finding") + wording.Plural(h.count, " is", " are") + " hidden by " + h.by.flags()
	switch {
	case h.failing == h.count:
		note += ", and " + wording.Plural(h.count, "it fails", "they fail") + " the run"
	case h.failing > 0:
		note += fmt.Sprintf(", and %d of them %s the run", h.failing, wording.Plural(h.failing, "fails", "fail"))
	}
	return note
}
