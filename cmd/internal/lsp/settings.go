package lsp

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/lint"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
)

// readAsSettings returns the mistakes in the unsaved text of a config or a gateway profile.
func (s *server) readAsSettings(b *buffer) (isSettings bool, err error) {
	switch name := filepath.Base(b.path); {
	case slices.Contains(config.FileNames, name) || b.path == s.options.ConfigPath:
		_, err = config.Load(s.unsaved, filepath.Dir(b.path), b.path)
	case name == calibrate.FileName:
		_, err = calibrate.Parse(name, []byte(b.text.content))
	default:
		return false, nil
	}
	return true, err
}

func settingsDiagnostics(b *buffer, err error) (diagnostics []diagnostic) {
	for _, m := range mistakesIn(err) {
		d := failureDiagnostic(errors.New(m.Message))
		d.Range = b.text.rangeOf(m.At.Start, m.At.End)
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// notChecked links to each mistake in the settings.
func (v *view) notChecked() diagnostic {
	d := failureDiagnostic(fmt.Errorf("this file is not checked until you fix this: %w", v.badSettings))
	for _, m := range mistakesIn(v.badSettings) {
		path := v.workspace.PathOf(m.At.Source.Name)
		d.Related = append(d.Related, relatedInfo{locationIn(path, lint.Locate(m.At)), m.Message})
	}
	return d
}

func mistakesIn(err error) (mistakes []*document.Mistake) {
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		for _, part := range joined.Unwrap() {
			mistakes = append(mistakes, mistakesIn(part)...)
		}
	} else if m, isPlaced := errors.AsType[*document.Mistake](err); isPlaced {
		mistakes = append(mistakes, m)
	}
	return mistakes
}
