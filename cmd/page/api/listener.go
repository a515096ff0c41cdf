package api

import (
	"fmt"
	"strings"

	"xmcplint/lint"
	"xmcplint/rules"
)

// listener is the page's document with its settings.
type listener struct {
	textFile
	Slug    string    `json:"slug"`
	Profile *textFile `json:"profile"`
}

func (l listener) file() lint.File {
	return lint.File{Name: l.Name, Slug: strings.TrimSpace(l.Slug), Content: []byte(l.Text)}
}

// lint returns a result with exactly one listener. A project without files gets [listener.file].
func (l listener) lint(project lint.Project) (*lint.Result, error) {
	profile, err := l.Profile.profile()
	if err != nil {
		return nil, err
	}
	if project.Files == nil {
		project.Files = []lint.File{l.file()}
	}
	project.Settings.Profile = profile
	result := rules.Check(project)
	if len(result.Failures) > 0 {
		return nil, result.Failures[0]
	}
	if len(result.Listeners) == 0 {
		return nil, fmt.Errorf("%s has Azure Functions bindings; check it with the command line", l.Name)
	}
	return result, nil
}
