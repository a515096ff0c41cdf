//go:build dev

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/rules"
)

// writeFixed returns the documents that a fix changes, as they are afterwards.
func writeFixed(sources []trial, folder string) ([]trial, error) {
	var trials []trial
	for _, source := range sources {
		content, err := os.ReadFile(source.file)
		if err != nil {
			return nil, err
		}
		files := []lint.File{{Name: source.file, Slug: "depot", Content: content}}
		result := rules.Check(lint.Project{Files: files, Fixes: autofix.AllKinds})
		if len(result.Failures) > 0 {
			return nil, fmt.Errorf("%s: %w", source.file, result.Failures[0])
		}
		rewrite := result.Listeners[0].Rewrite
		if rewrite == nil {
			continue
		}
		file := filepath.Join(folder, fmt.Sprintf("fixed-%06d%s", len(trials), filepath.Ext(source.file)))
		if err := os.WriteFile(file, []byte(rewrite.Text), 0o644); err != nil {
			return nil, err
		}
		trials = append(trials, trial{file, "fixed from " + source.file + ", " + source.origin})
	}
	return trials, nil
}
