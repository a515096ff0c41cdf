package lsp

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
)

// A minified document has all its findings on one line, so only those nearest to the cursor get a quick fix.
const maxQuickFixes = 50

func (s *server) codeActions(p codeActionParams) []codeAction {
	actions := []codeAction{}
	v := s.trustedViewOf(p.TextDocument.URI)
	if v == nil {
		return actions
	}
	asksFor := func(kind string) bool {
		return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	if !v.isQuiet && (len(p.Context.Only) == 0 || asksFor(quickFix)) {
		actions = append(actions, s.quickFixes(v, p.Range)...)
	}
	if len(p.Context.Only) == 0 || asksFor(rewrite) {
		actions = append(actions, s.enableActions(v, p.Range.Start)...)
	}
	// Editors ask for actions whenever the cursor moves, and this one checks the file again.
	if !v.isQuiet && asksFor(fixAll) && v.isListener() {
		actions = append(actions, v.fixAll()...)
	}
	return actions
}

// quickFixes returns the fixes for the selected lines, since the cursor is rarely on the exact key.
func (s *server) quickFixes(v *view, selected textRange) []codeAction {
	start, _ := v.text.line(selected.Start.Line)
	_, end := v.text.line(selected.End.Line)
	var near []shownFinding
	for _, f := range v.shownFindings() {
		isSelected := f.here.File != "" && f.here.Offset+f.here.Length >= start && f.here.Offset <= end
		if isSelected && (f.Fix != nil || s.canAddHandler(f)) {
			near = append(near, f)
		}
	}
	cursor := v.text.offsetOf(selected.Start)
	distance := func(f shownFinding) int { return max(f.here.Offset-cursor, cursor-f.here.Offset-f.here.Length, 0) }
	slices.SortStableFunc(near, func(a, b shownFinding) int { return distance(a) - distance(b) })

	var actions []codeAction
	isAsked := map[*lint.Finding]bool{}
	indexOf := map[*autofix.Fix]int{} // findings can share a fix
	for _, f := range near[:min(len(near), maxQuickFixes)] {
		if f.Fix == nil {
			if !isAsked[f.Finding] {
				actions, isAsked[f.Finding] = append(actions, v.addHandler(f)), true
			}
			continue
		}
		if _, isOffered := indexOf[f.Fix]; !isOffered {
			indexOf[f.Fix], actions = len(actions), append(actions, s.quickFix(v, f.Finding))
		}
		if action := &actions[indexOf[f.Fix]]; !f.hasOnlyFix {
			action.Diagnostics = append(action.Diagnostics, v.diagnosticOf(f))
		}
	}
	return actions
}

func (s *server) canAddHandler(f shownFinding) bool {
	return s.asksForHandler && f.Rule.ID == string(mapper.MissingHandler) && len(f.Affected) == 1
}

func (v *view) addHandler(f shownFinding) codeAction {
	op, title := f.Affected[0].Origin, "Add a handler…"
	listener := v.nameOf(op.Slug, op.Version)
	if listener != "" {
		title = "Add a handler in " + listener + "…"
	}
	add := argument{URI: v.uri, Operation: op.Label(), Listener: listener, NeedsHandler: true, IsEnabled: true}.command(title)
	return codeAction{Title: title, Kind: quickFix, Diagnostics: []diagnostic{v.diagnosticOf(f)}, Command: &add}
}

func (s *server) quickFix(v *view, f *lint.Finding) codeAction {
	title := strings.ToUpper(f.Fix.Title[:1]) + f.Fix.Title[1:]
	uri, edited := v.uri, v.text
	if f.At.File != v.name {
		path := v.workspace.PathOf(f.At.File)
		saved, _ := s.disk.Read(path) // the finding comes from it
		uri, edited = s.textOf(path, saved)
		title += " in " + f.At.File
	}
	if !f.Fix.IsSafe() {
		title += " (may publish or change a tool)"
	}
	var edits []textEdit
	for _, e := range f.Fix.Edits {
		edits = append(edits, textEdit{edited.rangeOf(e.Start, e.End), e.Text})
	}
	action := codeAction{Title: title, Kind: quickFix, IsPreferred: f.Fix.IsSafe(), Edit: editOf(uri, edits)}
	if uri != v.uri {
		action.Command = &command{title, showCommand, []argument{{URI: uri, At: edits[0].Range.Start}}}
	}
	return action
}

func (v *view) fixAll() []codeAction {
	for l := range v.workspace.Focus([]string{v.name}, nil, autofix.Safe).Result.Reported() {
		if l.Rewrite != nil {
			edits := v.text.editsTo(l.Rewrite.Text)
			return []codeAction{{Title: "Apply all safe xmcplint fixes", Kind: fixAll, Edit: editOf(v.uri, edits)}}
		}
	}
	return nil
}

func editOf(uri string, edits []textEdit) workspaceEdit {
	return workspaceEdit{map[string][]textEdit{uri: edits}}
}
