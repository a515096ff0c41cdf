package lsp

import (
	"cmp"
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/document"
)

var severities = map[lint.Severity]int{lint.Error: 1, lint.Warning: 2, lint.Info: 3}

// schedule queues an edited buffer, and after it those whose findings may change with it.
func (s *server) schedule(edited *buffer) {
	s.scheduleDependents(edited.path)
	others := slices.DeleteFunc(s.unpublished, func(b *buffer) bool { return b == edited })
	edited.view, s.unpublished = nil, slices.Insert(others, 0, edited)
}

// scheduleDependents queues nearly all buffers, since an edit in one can start or end a collision in another.
// But source code matters only to the files of a Functions app.
func (s *server) scheduleDependents(changed string) {
	clear(s.apps)
	for _, b := range s.buffers {
		if isSourceCode(changed) && !b.mayBeInApp {
			continue
		}
		b.view = nil
		if !slices.Contains(s.unpublished, b) {
			s.unpublished = append(s.unpublished, b)
		}
	}
}

func (s *server) publishNext() {
	b := s.unpublished[0]
	s.unpublished = s.unpublished[1:]
	var diagnostics []diagnostic
	failure := s.guard("checking "+b.path, func() { diagnostics = s.diagnose(b) })
	if failure != nil {
		diagnostics = []diagnostic{failureDiagnostic(failure)}
	}
	s.editor.notify("textDocument/publishDiagnostics", publishedDiagnostics{b.uri, &b.version, diagnostics})
	if len(s.unpublished) == 0 && s.client.Workspace.CodeLens.RefreshSupport {
		s.editor.request("workspace/codeLens/refresh", nil, nil) // an edit can change a verdict in another file
	}
}

func (s *server) diagnose(b *buffer) []diagnostic {
	diagnostics := []diagnostic{}
	if isSettings, err := s.readAsSettings(b); isSettings {
		return append(diagnostics, settingsDiagnostics(b, err)...)
	}
	v := s.anyViewOf(b.uri)
	switch {
	case v == nil || v.isQuiet:
		return diagnostics
	case v.badSettings != nil:
		return []diagnostic{v.notChecked()}
	}
	for _, failure := range v.failures() {
		diagnostics = append(diagnostics, failureDiagnostic(failure))
	}
	for _, f := range v.shownFindings() {
		if !f.hasOnlyFix {
			diagnostics = append(diagnostics, v.diagnosticOf(f))
		}
	}
	return diagnostics
}

func (v *view) failures() []*lint.Failure {
	if v.isInApp() {
		return crashesOf(v.workspace)
	}
	return slices.DeleteFunc(slices.Clone(v.workspace.Result.Failures), func(failure *lint.Failure) bool {
		return failure.File != "" && !slices.Contains(v.users, failure.File)
	})
}

// failureDiagnostic says that a check did not finish. An empty list would say that the file is clean.
func failureDiagnostic(err error) diagnostic {
	return diagnostic{Severity: severities[lint.Error], Source: "xmcplint", Message: err.Error()}
}

func (v *view) diagnosticOf(f shownFinding) diagnostic {
	d := diagnostic{Severity: severities[f.Severity], Code: f.Rule.ID, Source: "xmcplint", Message: f.Message()}
	if v.hasRulePages {
		d.CodeDescription = &codeDescription{pageURI(f.Rule)}
	}
	if f.At.File != v.name {
		d.Message = "in " + f.At.File + ", " + d.Message
	}
	if f.Help != "" {
		d.Message += "\nhelp: " + f.Help
	}
	if f.Targets.Own != "" {
		d.Message += "\noverlay target: " + f.Targets.Own
	}
	for _, suggestion := range f.Suggestions {
		d.Message += "\n"
		for _, line := range suggestion.Lines {
			d.Message += fmt.Sprintf("\n%d | %s", line.Start.Line, line.Line)
		}
	}
	if f.here.File != "" {
		d.Range = v.locationOf(f.here).Range
	}
	for _, place := range v.placesOf(f.Finding) {
		if place.At != f.here {
			d.Related = append(d.Related, relatedInfo{v.locationOf(place.At), cmp.Or(place.Label, "related")})
		}
	}
	return d
}

func (v *view) locationOf(at lint.Location) location {
	if at.File == v.name {
		return location{v.uri, v.text.rangeOf(at.Offset, at.Offset+at.Length)}
	}
	return locationIn(v.workspace.PathOf(at.File), at)
}

// locationIn is for a file whose text we don't have. Its columns differ from the protocol's only after a character
// such as an emoji.
func locationIn(path string, at lint.Location) location {
	positionOf := func(p document.Position) position { return position{uinteger(p.Line - 1), uinteger(p.Column - 1)} }
	return location{uriOf(path), textRange{positionOf(at.Start), positionOf(at.End)}}
}
