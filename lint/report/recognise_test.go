package report

import (
	"bufio"
	"strings"
	"testing"

	"xmcplint/lint"
)

func TestAReportWithAppendedNotesIsNotOnlyAReport(t *testing.T) {
	listeners := []*lint.Listener{{File: "a.yaml", Slug: "a", Version: "v1"}}
	finding := &lint.Finding{Rule: &lint.Rule{ID: "a-rule"}}
	finding.Severity, finding.Cause, finding.Help = lint.Error, "it is wrong", "fix it"
	finding.At.File = "a.yaml"
	for _, result := range []lint.Result{
		{Listeners: listeners},
		{Listeners: listeners, Findings: []*lint.Finding{finding}, Ignored: 2},
		{Listeners: listeners, Known: 1, Baseline: "main"},
	} {
		for _, format := range Formats {
			var text strings.Builder
			w := bufio.NewWriter(&text)
			format.Write(w, &Check{Result: result})
			if err := w.Flush(); err != nil {
				t.Fatal(err)
			}
			if !IsOnlyReport(text.String()) || !IsOnlyReport(strings.ReplaceAll(text.String(), "\n", "\r\n")) {
				t.Errorf("%s is not recognised:\n%s", format.Name, &text)
			}
			for _, notes := range []string{"my notes", "\n#### Plan\n", "- ask the team\n"} {
				if IsOnlyReport(text.String() + notes) {
					t.Errorf("%s with %q is taken for only a report", format.Name, notes)
				}
			}
		}
	}
}
