package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"xmcplint/mapper"
)

// table is rows of users' text under a heading row.
type table [][]string

// verdictColumn is the heading of a column whose cells are coloured as verdicts.
const verdictColumn = "VERDICT"

// One long cell must not push every row's other cells off the screen.
const maxColumnWidth = 60

// without leaves out a column if a test holds for all its cells.
func (t table) without(heading string, isNeedless func(cell string) bool) table {
	column := slices.Index(t[0], heading)
	if slices.ContainsFunc(t[1:], func(row []string) bool { return !isNeedless(row[column]) }) {
		return t
	}
	for i, row := range t {
		t[i] = slices.Delete(row, column, column+1)
	}
	return t
}

func (t table) write(w Writer, palette Palette) { t.writeWithin(w, palette, 0) }

// writeWithin leaves out a table that has only its heading. It doesn't use text/tabwriter,
// which counts colour codes and treats wide characters as narrow.
//
// If the table is wider than a limit other than 0, each row takes several lines. Only the last column is ever cut,
// since people copy the others.
func (t table) writeWithin(w Writer, palette Palette, limit int) {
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
	last := len(widths) - 1
	needed := min(widths[last], leastLastColumn)
	for _, columnWidth := range widths[:last] {
		needed += columnWidth + len(gap)
	}
	isStacked := limit > 0 && needed > limit
	for n, row := range t {
		line, used := "", 0
		for i, cell := range row {
			if isStacked && cell == "" {
				continue
			}
			if isStacked && i > 0 && (i == 1 || used+width(cell) > limit) {
				line, used = strings.TrimRight(line, " ")+"\n"+gap+gap, 2*len(gap)
			}
			if limit > 0 && i == last {
				cell = runewidth.Truncate(cell, max(limit-used, leastLastColumn), "…")
			}
			padding := gap
			if !isStacked {
				padding += strings.Repeat(" ", max(widths[i]-width(cell), 0))
			}
			used += width(cell) + len(padding)
			if n == 0 {
				cell = palette.bold(cell)
			} else if t[0][i] == verdictColumn {
				cell = palette.verdict(mapper.Verdict(cell), cell)
			}
			line += cell + padding
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	fmt.Fprintln(w)
}

const (
	gap             = "  "
	leastLastColumn = 20
)
