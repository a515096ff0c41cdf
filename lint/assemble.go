package lint

import (
	"slices"

	"xmcplint/mapper"
)

// assemble settles names, runs the project rules and applies the ignores. It changes no unit.
func (r *run) assemble(units []*unit) *Result {
	result := &Result{run: r, units: units}
	var findings, ofApps []*Finding
	for i, u := range units {
		result.Failures = append(result.Failures, u.failures...)
		switch {
		case u.app != nil:
			result.Apps, ofApps = append(result.Apps, u.app), append(ofApps, u.findings...)
		case u.listener != nil:
			l := *u.listener
			l.Index, l.Background, l.Deployment = i, r.Files[i].Background, r.Files[i].Deployment
			result.Listeners = append(result.Listeners, &l)
			if !l.Background {
				findings = append(findings, u.findings...)
			}
		}
	}
	if r.Keep != KeepSummaries {
		settleMappings(result.Listeners)
	}
	findings = append(findings, withoutRepeats(ofApps)...)
	findings = append(findings, r.runProjectRules(result)...)

	used := make([]bool, len(r.Settings.Ignores))
	kept := r.ignores.filter(findings, used)
	result.Ignored = len(findings) - len(kept)
	// An entry may be about the very thing that could not be checked.
	if len(result.Failures) == 0 {
		stale := r.staleIgnores(used)
		kept, findings = append(kept, stale...), append(findings, stale...)
	}
	sortFindings(kept)
	result.Findings, result.WithIgnored = kept, findings
	return result
}

func (r *run) runProjectRules(result *Result) []*Finding {
	pass := newProjectPass(&r.Settings, result.Listeners, result.Apps)
	result.Collisions = pass.Collisions
	for _, rule := range r.rules {
		if rule.OnProject == nil {
			continue
		}
		pass.rule = rule
		if failure := Guard("", rule, func() { rule.OnProject(pass) }); failure != nil {
			result.Failures = append(result.Failures, failure)
		}
	}
	for _, l := range result.Listeners {
		if l.OnlyProbes {
			pass.findings = slices.DeleteFunc(pass.findings, func(f *Finding) bool { return f.At.File == l.File })
		}
	}
	return pass.findings
}

// withoutRepeats keeps one of the equal findings in a file that several apps share, such as mcp.json.
func withoutRepeats(findings []*Finding) []*Finding {
	type sameness struct {
		rule *Rule
		key  string
		at   Location
	}
	var kept []*Finding
	seen := map[sameness]bool{}
	for _, f := range findings {
		same := sameness{f.Rule, f.Key, f.At}
		if !seen[same] || len(f.Affected) > 0 || f.AffectsAll {
			kept, seen[same] = append(kept, f), true
		}
	}
	return kept
}

func settleMappings(listeners []*Listener) {
	mapped := make([]*mapper.MappedListener, len(listeners))
	for i, l := range listeners {
		mapped[i] = l.Mapped
	}
	for i, settled := range mapper.Settle(mapped).Listeners {
		listeners[i].Mapped = settled
	}
}
