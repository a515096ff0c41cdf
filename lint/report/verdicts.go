package report

import (
	"strings"

	"xmcplint/lint"
)

// Verdicts lists some operations with their tool names and verdicts.
func Verdicts(w Writer, tools []*lint.Tool, palette Palette) {
	rows := table{{"OPERATION", "TOOL", "VERDICT", "BECAUSE"}}
	for _, tool := range tools {
		codes := make([]string, len(tool.Codes))
		for i, code := range tool.Codes {
			codes[i] = string(code)
		}
		rows = append(rows, []string{tool.Origin.Label(), tool.Name, string(tool.Verdict), strings.Join(codes, ", ")})
	}
	rows.write(w, palette)
}
