package lsp

import (
	"cmp"
	"maps"
	"slices"

	"xmcplint/lint"
)

var severities = map[lint.Severity]int{lint.Error: 1, lint.Warning: 2, lint.Info: 3}

// schedule queues all buffers, since an edit in one can start or end a collision in another.
// The edited one, if any, goes first.
func (s *server) schedule(edited *buffer) {
	s.unpublished = slices.Collect(maps.Values(s.buffers))
	if i := slices.Index(s.unpublished, edited); i > 0 {
		s.unpublished[0], s.unpublished[i] = edited, s.unpublished[0]
	}
}

func (s *server) publishNext() {
	b := s.unpublished[0]
	s.unpublished = s.unpublished[1:]
	var diagnostics []diagnostic
	failure := s.guard("checking "+b.path, func() *responseError {
		diagnostics = s.diagnose(b)
		return nil
	})
	if failure != nil { // an empty list would say that the file is clean
		diagnostics = []diagnostic{{Severity: severities[lint.Error], Source: "xmcplint", Message: failure.Message}}
	}
	s.editor.notify("textDocument/publishDiagnostics", publishedDiagnostics{b.uri, &b.version, diagnostics})
}

func (s *server) diagnose(b *buffer) []diagnostic {
	diagnostics := []diagnostic{}
	v := s.viewOf(b)
	if v == nil {
		return diagnostics
	}
	for _, f := range v.workspace.Result.Findings {
		diagnostics = append(diagnostics, v.diagnosticOf(f))
	}
	if p := s.projects[b.folder]; p.complaint != "" && !p.told {
		p.told = true
		s.showError(p.complaint)
	}
	return diagnostics
}

// rangeOf returns the protocol's range for a location, which may be in another file.
func (v *view) rangeOf(at lint.Location) textRange {
	if at.File == v.listener.Document.Name {
		return v.text.rangeOf(at.Offset, at.Offset+at.Length)
	}
	for _, l := range v.workspace.Result.Listeners {
		if l.File == at.File {
			return newText(l.Mapped.Document.Text).rangeOf(at.Offset, at.Offset+at.Length)
		}
	}
	return textRange{}
}

func (v *view) diagnosticOf(f *lint.Finding) diagnostic {
	// A collision that drops another file's operation is shown at its rival here.
	places := append([]lint.Place{f.Place}, f.Related...)
	here := max(slices.IndexFunc(places, func(p lint.Place) bool { return p.At.File == v.listener.Document.Name }), 0)
	d := diagnostic{Range: v.rangeOf(places[here].At), Severity: severities[f.Severity], Code: f.Rule.ID, Source: "xmcplint", Message: f.Message()}
	if here > 0 {
		d.Message = "in " + f.At.File + ", " + d.Message
	}
	if f.Help != "" {
		d.Message += "\nhelp: " + f.Help
	}
	for _, place := range slices.Delete(places, here, here+1) {
		uri := v.uri
		if name := place.At.File; name != v.listener.Document.Name {
			uri = uriOf(v.workspace.PathOf(name))
		}
		d.Related = append(d.Related, relatedInfo{location{uri, v.rangeOf(place.At)}, cmp.Or(place.Label, "related")})
	}
	return d
}
