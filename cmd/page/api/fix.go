package api

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
)

type fixRequest struct {
	listener
	Unsafe bool `json:"unsafe"`
}

type fixed struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

func fix(request fixRequest) (fixed, error) {
	project := lint.Project{Fixes: []autofix.Kind{autofix.Safe}}
	if request.Unsafe {
		project.Fixes = autofix.AllKinds
	}
	result, err := request.lint(project)
	if err != nil {
		return fixed{}, err
	}
	if rewrite := result.Listeners[0].Rewrite; rewrite != nil {
		return fixed{rewrite.Text, len(rewrite.Fixed)}, nil
	}
	return fixed{Text: request.Text}, nil
}
