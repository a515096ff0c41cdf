package report

import "xmcplint/lint"

// Verdicts lists some operations with their tool names and verdicts.
func Verdicts(w Writer, tools []*lint.Tool, palette Palette) {
	rows := table{{"OPERATION", "TOOL", verdictColumn, "BECAUSE"}}
	for _, tool := range tools {
		rows = append(rows, []string{tool.Origin.Label(), tool.Name, string(tool.Verdict), JoinCodes(tool.Codes)})
	}
	rows.write(w, palette)
}

// Skipped lists the operations that were not opted in: the deprecated ones by their labels, and those that would be dropped.
func Skipped(w Writer, deprecated []string, dropped []*lint.Tool, palette Palette) {
	rows := table{{"SKIPPED", "BECAUSE"}}
	for _, label := range deprecated {
		rows = append(rows, []string{label, "deprecated"})
	}
	for _, tool := range dropped {
		rows = append(rows, []string{tool.Origin.Label(), JoinCodes(tool.Codes)})
	}
	rows.write(w, palette)
}
