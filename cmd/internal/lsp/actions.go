package lsp

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/lint/fix"
)

// Each fix is checked before it is offered, which takes as long as a diagnosis.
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
	doc, state := v.listener.Document, fix.State{Project: v.workspace.Project, Result: v.workspace.Lint()}
	r := ranger{doc.Source: v.text}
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
	near := slices.DeleteFunc(slices.Clone(state.Result.Findings), func(f *lint.Finding) bool {
		return f.Fix == nil || f.File() != doc.Name || f.At.End < start || f.At.Start > end || len(p.Context.Only) > 0 && !wants(quickFix)
	})
	for _, f := range near[:min(len(near), maxActions)] {
		if !fix.Holds(state, v.workspace.FixCheck(), f) {
			continue
		}
		action := codeAction{Title: strings.ToUpper(f.Fix.Title[:1]) + f.Fix.Title[1:], Kind: quickFix, Diagnostics: []diagnostic{v.diagnosticOf(f, r)}, IsPreferred: f.Fix.Safe}
		if !f.Fix.Safe {
			action.Title += " (may publish or change a tool)"
		}
		add(action, f.Fix.Edits)
	}
	if wants(fixAll) {
		if text, changed := fix.Run(state, v.workspace.FixCheck(), false).Texts[doc.Name]; changed {
			add(codeAction{Title: "Apply all safe xmcplint fixes", Kind: fixAll}, []edit.Edit{{End: len(doc.Text), Text: text}})
		}
	}
	return actions
}
