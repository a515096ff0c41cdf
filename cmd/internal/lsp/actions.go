package lsp

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
)

// A minified document has all its findings on one line, so only those nearest to the cursor get a quick fix.
const maxQuickFixes = 50

func (s *server) codeActions(p codeActionParams) []codeAction {
	actions := []codeAction{}
	v := s.viewOf(p.TextDocument.URI)
	if v == nil {
		return actions
	}
	asksFor := func(kind string) bool {
		return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	if len(p.Context.Only) == 0 || asksFor(quickFix) {
		actions = append(actions, v.quickFixes(p.Range)...)
	}
	// Editors ask for actions whenever the cursor moves, and this one checks the file again.
	if asksFor(fixAll) && v.isListener() {
		actions = append(actions, v.fixAll()...)
	}
	return actions
}

// quickFixes returns the fixes for the selected lines, since the cursor is rarely on the exact key.
func (v *view) quickFixes(selected textRange) []codeAction {
	start, _ := v.text.line(selected.Start.Line)
	_, end := v.text.line(selected.End.Line)
	var near []*lint.Finding
	for _, f := range v.workspace.Result.Findings {
		if f.Fix != nil && f.At.File == v.name && f.At.Offset+f.At.Length >= start && f.At.Offset <= end {
			near = append(near, f)
		}
	}
	cursor := v.text.offsetOf(selected.Start)
	distance := func(f *lint.Finding) int { return max(f.At.Offset-cursor, cursor-f.At.Offset-f.At.Length, 0) }
	slices.SortStableFunc(near, func(a, b *lint.Finding) int { return distance(a) - distance(b) })

	var actions []codeAction
	indexOf := map[*autofix.Fix]int{} // findings can share a fix
	for _, f := range near[:min(len(near), maxQuickFixes)] {
		if _, isOffered := indexOf[f.Fix]; !isOffered {
			indexOf[f.Fix], actions = len(actions), append(actions, v.quickFix(f.Fix))
		}
		action := &actions[indexOf[f.Fix]]
		action.Diagnostics = append(action.Diagnostics, v.diagnosticOf(f))
	}
	return actions
}

func (v *view) quickFix(fix *autofix.Fix) codeAction {
	title := strings.ToUpper(fix.Title[:1]) + fix.Title[1:]
	if !fix.IsSafe() {
		title += " (may publish or change a tool)"
	}
	var edits []textEdit
	for _, e := range fix.Edits {
		edits = append(edits, textEdit{v.text.rangeOf(e.Start, e.End), e.Text})
	}
	return codeAction{Title: title, Kind: quickFix, IsPreferred: fix.IsSafe(), Edit: v.editOf(edits)}
}

func (v *view) fixAll() []codeAction {
	for l := range v.workspace.Focus([]string{v.name}, nil, autofix.Safe).Result.Reported() {
		if l.Rewrite != nil {
			edits := v.text.editsTo(l.Rewrite.Text)
			return []codeAction{{Title: "Apply all safe xmcplint fixes", Kind: fixAll, Edit: v.editOf(edits)}}
		}
	}
	return nil
}

func (v *view) editOf(edits []textEdit) workspaceEdit {
	return workspaceEdit{map[string][]textEdit{v.uri: edits}}
}
