package api

import (
	"errors"
	"iter"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
)

type edit struct {
	span
	Insert string `json:"insert"`
}

func findingsByKey(result *lint.Result) iter.Seq2[string, *lint.Finding] {
	return func(yield func(string, *lint.Finding) bool) {
		used := keys{}
		for _, f := range result.Findings {
			id := f.Identity()
			if !yield(used.next(id.Rule+" "+id.Key+" "+id.Operation), f) {
				return
			}
		}
	}
}

// fixEdits returns the fix of one finding of the last check. Many findings can share one large fix,
// so the check itself sends none.
func (l *Linter) fixEdits(wanted string) ([]edit, error) {
	if l.checked == nil {
		return nil, errNotChecked
	}
	for key, f := range findingsByKey(l.checked) {
		if key == wanted && f.Fix != nil {
			var edits []edit
			for _, e := range f.Fix.Edits {
				edits = append(edits, edit{l.offsets.span(e.Start, e.End), e.Text})
			}
			return edits, nil
		}
	}
	return nil, errors.New("the finding has no fix")
}

type fixRequest struct {
	listener
	Unsafe bool `json:"unsafe"`
	// Only has the keys of some findings of the last check. Without it, the findings that fixes uncover are fixed too.
	Only []string `json:"only"`
}

type fixed struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
	// NewTools were not opted in before.
	NewTools     []string `json:"newTools"`
	ChangedTools []string `json:"changedTools"`
}

func (l *Linter) fix(request fixRequest) (fixed, error) {
	if l.checked == nil {
		return fixed{}, errNotChecked
	}
	project := lint.Project{Fixes: []autofix.Kind{autofix.Safe}, Keep: lint.KeepMapping}
	if request.Unsafe {
		project.Fixes = autofix.AllKinds
	}
	if request.Only != nil {
		project.FixOnly = l.hasKeyIn(request.Only)
	}
	result, err := request.lint(project)
	if err != nil || result.Listeners[0].Rewrite == nil {
		return fixed{Text: request.Text}, err
	}
	rewrite := result.Listeners[0].Rewrite
	out := fixed{Text: rewrite.Text, Count: len(rewrite.Fixed)}
	out.NewTools, out.ChangedTools = changedTools(result, result.AfterFixes())
	return out, nil
}

// hasKeyIn goes by identity, since the findings of a later round of fixes are new values.
func (l *Linter) hasKeyIn(wanted []string) func(*lint.Finding) bool {
	slices.Sort(wanted)
	isWanted := map[lint.Identity]bool{}
	for key, f := range findingsByKey(l.checked) {
		if _, isFound := slices.BinarySearch(wanted, key); isFound {
			isWanted[f.Identity()] = true
		}
	}
	return func(f *lint.Finding) bool { return isWanted[f.Identity()] }
}

func changedTools(before, after *lint.Result) (added, changed []string) {
	verdicts := verdictsOf(before)
	for _, tool := range after.Summaries() {
		if was, isKnown := verdicts[tool.Origin]; !isKnown {
			added = append(added, tool.Name)
		} else if was != tool.Verdict {
			changed = append(changed, tool.Name)
		}
	}
	for _, change := range contract.Diff(toolList(before), toolList(after)) {
		if !slices.Contains(added, change.Tool) {
			changed = append(changed, change.Tool)
		}
	}
	slices.Sort(changed)
	return added, slices.Compact(changed)
}

func verdictsOf(result *lint.Result) map[mapper.Origin]mapper.Verdict {
	verdicts := map[mapper.Origin]mapper.Verdict{}
	for _, tool := range result.Summaries() {
		verdicts[tool.Origin] = tool.Verdict
	}
	return verdicts
}
