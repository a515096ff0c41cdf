package lsp

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/edit"
)

// A minified document has all its findings on one line.
const maxActions = 8

func (s *server) codeActions(p codeActionParams) []codeAction {
	actions := []codeAction{}
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil {
		return actions
	}
	wants := func(kind string) bool {
		return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	doc := v.listener.Document
	add := func(action codeAction, edits []edit.Edit) {
		action.Edit.Changes = map[string][]textEdit{}
		for _, e := range edits {
			action.Edit.Changes[v.uri] = append(action.Edit.Changes[v.uri], textEdit{v.text.rangeOf(e.Start, e.End), e.Text})
		}
		actions = append(actions, action)
	}

	// Whole lines, since the cursor is rarely on the very key.
	start, _ := v.text.line(p.Range.Start.Line)
	_, end := v.text.line(p.Range.End.Line)
	near := slices.DeleteFunc(slices.Clone(v.workspace.Result.Findings), func(f *lint.Finding) bool {
		return f.Fix == nil || f.At.File != doc.Name || f.At.Offset+f.At.Length < start || f.At.Offset > end || len(p.Context.Only) > 0 && !wants(quickFix)
	})
	for _, f := range near[:min(len(near), maxActions)] {
		action := codeAction{Title: strings.ToUpper(f.Fix.Title[:1]) + f.Fix.Title[1:], Kind: quickFix, Diagnostics: []diagnostic{v.diagnosticOf(f)}, IsPreferred: f.Fix.IsSafe()}
		if !f.Fix.IsSafe() {
			action.Title += " (may publish or change a tool)"
		}
		add(action, f.Fix.Edits)
	}
	if wants(fixAll) {
		for l := range v.workspace.Focus(doc.Name, nil, lint.Safe).Result.Reported() {
			if l.Rewrite != nil {
				add(codeAction{Title: "Apply all safe xmcplint fixes", Kind: fixAll}, []edit.Edit{{End: len(doc.Text), Text: l.Rewrite.Text}})
				break
			}
		}
	}
	return actions
}
