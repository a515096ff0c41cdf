package report

import (
	"fmt"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// table is rows of users' text under a heading row.
type table [][]string

// One long cell must not push every row's other cells off the screen.
const maxColumnWidth = 60

// write leaves out a table that has only its heading. It doesn't use text/tabwriter,
// which counts colour codes and treats wide characters as narrow.
func (t table) write(w Writer, palette Palette) {
	if len(t) < 2 {
		return
	}
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i := range row {
			row[i] = Line(row[i])
			widths[i] = max(widths[i], min(width(row[i]), maxColumnWidth))
		}
	}
	for n, row := range t {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", max(widths[i]-width(cell), 0)+2)
			if n == 0 {
				cell = palette.bold(cell)
			} else if t[0][i] == "VERDICT" {
				cell = palette.verdict(mapper.Verdict(cell), cell)
			}
			line.WriteString(cell + padding)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
	fmt.Fprintln(w)
}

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
