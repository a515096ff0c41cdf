// Package since hides the findings that the base has too, for check --since.
package since

import (
	"cmp"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// Base is an earlier state of the project.
type Base struct {
	*lint.Result
	// Name is what the user calls it, such as main.
	Name string
	// Files has the base's name for each of the head's listeners and apps that has moved.
	Files map[string]string
}

// NewFindings returns a result with only the findings that the base doesn't have.
// An old cause that now affects one more operation is new for that operation.
func (base Base) NewFindings(head *lint.Result) *lint.Result {
	known, baseSources, headSources := lint.TallyOf(base.WithIgnored), sourcesOf(base.Result), sourcesOf(head)
	moves := map[string]operationMoves{}
	fresh := *head
	fresh.Findings, fresh.Baseline = nil, base.Name
	for _, f := range head.Findings {
		source := cmp.Or(base.Files[f.Source], f.Source)
		if moves[f.Source] == nil {
			moves[f.Source] = movesBetween(baseSources[source].tools, headSources[f.Source].tools)
		}
		added := known.Take(f, source, moves[f.Source])
		if current, isUnreported := headSources[f.Source]; added == nil && f.AffectsAll && isUnreported {
			added = current.newLoss(f, baseSources[source], moves[f.Source])
			delete(headSources, f.Source) // one finding is enough to say it
		}
		if added != nil {
			fresh.Findings = append(fresh.Findings, added)
		}
	}
	fresh.Known = len(head.Findings) - len(fresh.Findings)
	return &fresh
}

// source is a listener or an app.
type source struct {
	tools []*lint.Tool
	// listener is nil for an app.
	listener *lint.Listener
}

func sourcesOf(r *lint.Result) map[string]source {
	sources := map[string]source{}
	for _, l := range r.Listeners {
		sources[l.File] = source{l.Tools, l}
	}
	for _, app := range r.Apps {
		sources[app.Folder] = source{tools: app.Summaries}
	}
	return sources
}

// mayHaveNewTools holds for a changed listener whose operations we can't see.
func (s source) mayHaveNewTools(base source) bool {
	if s.listener == nil || s.listener.State != lint.Malformed && s.listener.State != lint.Unreadable {
		return false
	}
	return s.listener.IsNotVisible || base.listener == nil || !s.listener.HasSameContent(base.listener)
}

// newLoss returns an old finding that affects all tools, if the source has gained a tool or may have.
func (s source) newLoss(f *lint.Finding, base source, moves operationMoves) *lint.Finding {
	if s.mayHaveNewTools(base) {
		return f
	}
	had := map[string]bool{}
	for _, tool := range base.tools {
		had[tool.Origin.Label()] = true
	}
	loss := *f
	loss.Outcome = lint.Outcome{One: "is new, and is dropped for an old fault", Many: "are new, and are dropped for an old fault"}
	for _, tool := range s.tools {
		if !had[moves.formerLabel(tool.Origin)] && tool.Verdict == mapper.Dropped {
			loss.Affected = append(loss.Affected, lint.Affected{Subject: tool.Subject})
		}
	}
	if len(loss.Affected) == 0 {
		return nil
	}
	return &loss
}
