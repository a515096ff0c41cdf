package cli

import (
	"path/filepath"
	"testing"

	"xmcplint/lint/report"
)

// A report that is not recognised would make the second run of a CI job fail.
func TestEveryReportIsRecognised(t *testing.T) {
	const head = "openapi: 3.0.3\ninfo: {title: t, version: '1'}\n"
	const operation = "paths:\n  /a:\n    get:\n      responses: {'200': {description: ok}}\n      x-mcp-enabled: true\n" +
		"      x-operation-handler: {name: H}\n      x-mcp-description: Returns the list of all open orders.\n"
	projects := map[string]map[string]string{
		"errors":     {"a.yaml": readFile(t, repository, "testdata/example/listeners/orders.yaml")},
		"clean":      {"a.yaml": head + operation + "      x-mcp-name: list\n"},
		"notes":      {"a.yaml": head + operation, ".xmcplint.yaml": "rules: {fallback-name: info}"},
		"no opt-in":  {"a.yaml": head + "paths: {}\n", ".xmcplint.yaml": "rules: {missing-opt-in: 'off'}"},
		"unreadable": {"a.yaml": head + "paths: [\n", ".xmcplint.yaml": "rules: {unreadable-document: 'off'}"},
		"app":        {"host.json": `{"version": "2.0", "extensions": {"mcp": {}}}`},
	}
	for name, texts := range projects {
		folder := project(t, texts)
		for _, format := range report.Formats {
			text := run(t, folder, "check", "--format", format.Name, "--color", "always").stdout
			if !report.IsOnlyReport(text) {
				t.Errorf("%s as %s is not recognised:\n%.300s", name, format.Name, text)
			}
		}
		for file, text := range texts {
			if report.IsOnlyReport(text) {
				t.Errorf("%s of %s is taken for a report", file, name)
			}
		}
	}
	documents, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	for _, path := range append(documents, filepath.Join(repository, "testdata/stored/snapshot-format-1.json")) {
		if report.IsOnlyReport(readFile(t, path)) {
			t.Errorf("%s is taken for a report", path)
		}
	}
}
