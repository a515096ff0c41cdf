package report

import (
	"fmt"
	"strings"

	"xmcplint/mapper"
)

// table is rows of users' text under a heading row.
type table [][]string

// verdictColumn is the heading of a column whose cells are coloured as verdicts.
const verdictColumn = "VERDICT"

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
			} else if t[0][i] == verdictColumn {
				cell = palette.verdict(mapper.Verdict(cell), cell)
			}
			line.WriteString(cell + padding)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
	fmt.Fprintln(w)
}
