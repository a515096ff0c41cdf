package report

import (
	"fmt"

	"xmcplint/lint"
)

// RuleFormats are the formats of [Rules], the default first.
var RuleFormats = []string{"text", "json"}

// Rules lists rules with the severities that settings give them.
func Rules(w Writer, format string, rules []*lint.Rule, settings lint.Settings, palette Palette) {
	type jsonRule struct {
		ID       string        `json:"id"`
		Severity lint.Severity `json:"severity"`
		Basis    lint.Basis    `json:"basis"`
		Summary  string        `json:"summary"`
	}
	var list []jsonRule
	rows := table{{"RULE", "SEVERITY", "BASIS", "SUMMARY"}}
	for _, rule := range rules {
		list = append(list, jsonRule{rule.ID, settings.SeverityOf(rule), rule.Basis, rule.Summary})
		rows = append(rows, []string{rule.ID, string(settings.SeverityOf(rule)), string(rule.Basis), rule.Summary})
	}
	if format == "json" {
		JSON(w, struct {
			Rules []jsonRule `json:"rules"`
		}{list})
		return
	}
	rows.write(w, palette)
	fmt.Fprintln(w, "Run xmcplint explain RULE to read about a rule.")
}
