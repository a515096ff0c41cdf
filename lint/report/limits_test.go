package report_test

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"testing"

	"xmcplint/lint"
	"xmcplint/lint/report"
)

func reportOf(format string, findings []*lint.Finding) string {
	var out bytes.Buffer
	i := slices.IndexFunc(report.Formats, func(f report.Format) bool { return f.Name == format })
	w := bufio.NewWriter(&out)
	report.Formats[i].Write(w, &report.Check{Result: lint.Result{Findings: findings}})
	_ = w.Flush()
	return out.String()
}

func TestSARIFKeepsTheErrorsAndStaysUnderGitHubsLimit(t *testing.T) {
	rule := &lint.Rule{ID: "a", Severity: lint.Warning}
	findings := slices.Repeat([]*lint.Finding{{Rule: rule, Severity: lint.Warning}}, 25_001)
	got := reportOf("sarif", append(findings, &lint.Finding{Rule: rule, Severity: lint.Error}))
	if strings.Count(got, `"ruleId"`) != 25_000 || !strings.Contains(got[:2000], `"error"`) || !strings.Contains(got, "least severe 2 findings") {
		t.Errorf("got %.2000s", got)
	}
}

func TestJUnitGivesEachFindingItsOwnName(t *testing.T) {
	f := &lint.Finding{Rule: &lint.Rule{ID: "a"}, Severity: lint.Error}
	if got := reportOf("junit", []*lint.Finding{f, f}); !strings.Contains(got, `"a at 0:0"`) || !strings.Contains(got, `"a at 0:0 (2)"`) {
		t.Errorf("got %s", got)
	}
}
