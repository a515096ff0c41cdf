package api

import (
	"errors"
	"iter"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/contract"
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
	Text         string   `json:"text"`
	Count        int      `json:"count"`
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
	return fixed{rewrite.Text, len(rewrite.Fixed), changedTools(result, result.AfterFixes())}, nil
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

func changedTools(before, after *lint.Result) (names []string) {
	for _, change := range contract.Diff(toolList(before), toolList(after)) {
		names = append(names, change.Tool)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
