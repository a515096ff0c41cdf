package api

import "xmcplint/lint"

type fixRequest struct {
	listener
	Unsafe bool `json:"unsafe"`
}

type fixed struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

func fix(request fixRequest) (fixed, error) {
	project := lint.Project{Fixes: []lint.FixKind{lint.Safe}}
	if request.Unsafe {
		project.Fixes = lint.AllFixes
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
