package lsp

import (
	"fmt"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper/wording"
)

// lens is what is shown at an offset. The tool is nil for an offer.
type lens struct {
	offset  int
	tool    *lint.Tool
	command command
}

// One line can have all the operations: in a minified document, or as an overlay's action with a wildcard.
const maxLensesOnALine = 3

// codeLenses puts a line above each operation or function: its tool's name and verdict, or an offer to enable it.
func (s *server) codeLenses(p documentParams) []codeLens {
	shown := []codeLens{}
	v := s.viewOf(p.TextDocument.URI)
	if v == nil {
		return shown
	}
	byLine, toolsByLine := map[uinteger][]lens{}, map[uinteger][]*lint.Tool{}
	all := v.lenses()
	for _, o := range s.offersIn(v) {
		if start, isHere := v.startOf(o); isHere {
			all = append(all, lens{offset: start, command: o.command(o.title())})
		}
	}
	for _, l := range all {
		line := v.text.positionOf(l.offset).Line
		byLine[line] = append(byLine[line], l)
		if l.tool != nil {
			toolsByLine[line] = append(toolsByLine[line], l.tool)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		lenses := byLine[line]
		if len(lenses) > maxLensesOnALine {
			lenses = []lens{{offset: lenses[0].offset, command: command{Title: report.CountVerdicts(toolsByLine[line])}}}
		}
		for _, l := range lenses {
			shown = append(shown, codeLens{v.text.rangeOf(l.offset, l.offset), l.command})
		}
	}
	return shown
}

func (v *view) lenses() (lenses []lens) {
	for _, app := range v.workspace.Result.Apps {
		for i, function := range app.Tools {
			if v.holds(function.At) {
				lenses = append(lenses, verdictLens(function.At.Start, app.Summaries[i]))
			}
		}
	}
	for _, l := range v.listeners {
		lenses = append(lenses, v.operationLenses(l)...)
	}
	return lenses
}

func (v *view) operationLenses(l *lint.Listener) (lenses []lens) {
	for i, op := range l.Mapped.OptedIn() {
		offset := 0
		if v.holds(op.At) {
			offset = op.At.Original().Start
		} else if path, isHere := v.pathTo(op, l.Mapped); !isHere {
			continue
		} else if len(path) > 0 { // otherwise the operation is the whole file
			offset = path.Last().Value.Offset()
		}
		lenses = append(lenses, verdictLens(offset, l.Tools[i]))
	}
	return lenses
}

func verdictLens(offset int, tool *lint.Tool) lens {
	title := fmt.Sprintf("%s: %s", wording.Shorten(tool.Name, 200), tool.Verdict)
	if len(tool.Codes) > 0 {
		title += " (" + report.JoinCodes(tool.Codes) + ")"
	}
	return lens{offset, tool, command{Title: report.Text(title)}}
}
