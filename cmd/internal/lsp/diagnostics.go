package lsp

import (
	"cmp"
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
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
		s.editor.request("workspace/codeLens/refresh", nil) // an edit can change a verdict in another file
	}
}

func (s *server) diagnose(b *buffer) []diagnostic {
	diagnostics := []diagnostic{}
	v := s.anyViewOf(b.uri)
	switch {
	case v == nil || v.isQuiet:
		return diagnostics
	case v.badSettings != nil:
		return []diagnostic{failureDiagnostic(fmt.Errorf("this file is not checked until you fix this: %w", v.badSettings))}
	}
	for _, failure := range v.failures() {
		diagnostics = append(diagnostics, failureDiagnostic(failure))
	}
	// A listener's own file shows all its findings, and a function shows those in other files that drop it.
	functions := v.functions()
	for _, f := range v.workspace.Result.Findings {
		if f.At.File == v.name || v.isListener() {
			diagnostics = append(diagnostics, v.diagnosticOf(f))
		} else if i := slices.IndexFunc(functions, func(tool *mapper.Tool) bool { return drops(f, tool) }); i >= 0 {
			atTool := *f
			atTool.Related = append(slices.Clone(f.Related), lint.Place{At: lint.Locate(functions[i].At)})
			diagnostics = append(diagnostics, v.diagnosticOf(&atTool))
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

func (v *view) diagnosticOf(f *lint.Finding) diagnostic {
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
	// A finding in another file, such as a collision that drops an operation there, is shown at its related place here.
	places := append([]lint.Place{f.Place}, f.Related...)
	if f.At.File != v.name {
		for _, reference := range f.Trail() {
			places = append(places, lint.Place{At: reference.At, Label: "reached through this $ref"})
		}
	}
	here := slices.IndexFunc(places, func(p lint.Place) bool { return p.At.File == v.name })
	for i, place := range places {
		if i == here {
			d.Range = v.locationOf(place.At).Range
		} else {
			d.Related = append(d.Related, relatedInfo{v.locationOf(place.At), cmp.Or(place.Label, "related")})
		}
	}
	return d
}

func (v *view) locationOf(at lint.Location) location {
	if at.File == v.name {
		return location{v.uri, v.text.rangeOf(at.Offset, at.Offset+at.Length)}
	}
	// We don't have another file's text. Its columns differ from the protocol's only after a character such as an emoji.
	positionOf := func(p document.Position) position { return position{uinteger(p.Line - 1), uinteger(p.Column - 1)} }
	return location{uriOf(v.workspace.PathOf(at.File)), textRange{positionOf(at.Start), positionOf(at.End)}}
}
