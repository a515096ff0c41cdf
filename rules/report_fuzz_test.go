package rules_test

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/lint/report"
)

var (
	ownCommands = regexp.MustCompile(`(?m)^(::(error|warning|notice) file=|##vso\[task\.logissue )`)
	forgery     = regexp.MustCompile(`(?m)[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202e}]|##(vso)?\[|^\s*::`)
)

func written(write func(report.Writer)) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	write(w)
	_ = w.Flush()
	return text.String()
}

// FuzzReports goes from bytes to every format. None may panic, be malformed, or let the document's text act.
func FuzzReports(f *testing.F) {
	addExamples(f, func(text string) { f.Add(text, strings.HasPrefix(text, "{")) })
	const hostile = `\u001b[2J\n::error::a ##vso[task.complete]##[error] <b>]]> [a](b) \u009b\u202e`
	f.Add(`{"paths": {"/`+hostile+`": {"get": {"x-mcp-enabled": true, "x-operation-handler": {"name": "H"}, "summary": "`+hostile+`", "responses": {},
		"parameters": [{"name": "`+hostile+`", "in": "query", "type": "string"}]}}}}`, true)
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		name := "a.yaml"
		if isJSON {
			name = "a.json"
		}
		result := check(name, text)
		same := func(name string) string { return name }
		outputs := map[string]string{
			"tools":    written((&report.Tools{Result: result, Schemas: true}).Write),
			"snapshot": written(func(w report.Writer) { report.JSON(w, contract.ListOf(result, same).Snapshot()) }),
		}
		for _, format := range report.Formats {
			outputs[format.Name] = written(func(w report.Writer) {
				format.Write(w, &report.Check{Result: *result})
			})
		}
		for name, output := range outputs {
			wellFormed := true
			switch name {
			case "json", "sarif", "snapshot":
				wellFormed = json.Valid([]byte(output))
			case "junit":
				wellFormed = xml.Unmarshal([]byte(output), new(struct{})) == nil
			case "github", "azure-pipelines":
				wellFormed = len(ownCommands.FindAllString(output, -1)) == countAnnotations(result, name)
				output = ownCommands.ReplaceAllString(output, "command ")
			}
			if !wellFormed || forgery.MatchString(output) {
				t.Errorf("%s:\n%q", name, output)
			}
		}
	})
}

// countAnnotations includes the second place of an error, which only GitHub gets.
func countAnnotations(result *lint.Result, format string) int {
	count := len(result.Findings)
	for _, f := range result.Findings {
		if format == "github" && f.Severity == lint.Error && len(f.Related) > 0 && f.Related[0].At.Start.Line != f.At.Start.Line {
			count++
		}
	}
	return count
}
