package api

import (
	"errors"
	"fmt"

	"xmcplint/lint"
	"xmcplint/lint/report"
)

type converted struct {
	Text   string            `json:"text"`
	Groups []conversionGroup `json:"groups"`
}

type conversionGroup struct {
	Title string           `json:"title"`
	Steps []conversionStep `json:"steps"`
}

type conversionStep struct {
	// Line is in the document before it is converted.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// convert returns the document's bundle, which is OpenAPI 3.
func convert(request listener) (converted, error) {
	file := request.file()
	file.Bundle = &lint.Bundling{Source: file.Name}
	result, err := request.lint(lint.Project{Files: []lint.File{file}, Keep: lint.KeepMapping})
	if err != nil {
		return converted{}, err
	}
	linted := result.Listeners[0]
	if linted.Bundle == nil || linted.Bundle.Text == "" {
		return converted{}, whyNotConverted(result.Findings)
	}
	// Unlike Bundle.Text, this has no marker that names a source file. On the page, the result replaces the source.
	out := converted{Text: linted.Mapped.Document.Text}
	for _, group := range report.ChangeGroups(linted.Bundle.Changes) {
		shown := conversionGroup{Title: group.Heading}
		for _, change := range group.Changes {
			shown.Steps = append(shown.Steps, conversionStep{change.At.Start.Line, change.Message})
		}
		out.Groups = append(out.Groups, shown)
	}
	return out, nil
}

func whyNotConverted(findings []*lint.Finding) error {
	errs := []error{errors.New("the document can't be converted")}
	for _, f := range findings {
		errs = append(errs, fmt.Errorf("line %d: %s", f.At.Start.Line, f.Cause))
	}
	return errors.Join(errs...)
}
