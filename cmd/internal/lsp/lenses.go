package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// lens is what is shown for the operation or function at an offset. The tool is nil if it is not opted in.
type lens struct {
	offset  int
	tool    *mapper.Tool
	command command
}

// One line can have all the operations: in a minified document, or as an overlay's action with a wildcard.
const maxLensesOnALine = 3

// codeLenses puts a line above each operation or function: its tool's name and verdict, or an offer to enable it.
func (s *server) codeLenses(p documentParams) []codeLens {
	shown := []codeLens{}
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil {
		return shown
	}
	byLine := map[uinteger][]lens{}
	for _, l := range v.lenses() {
		line := v.text.positionOf(l.offset).Line
		byLine[line] = append(byLine[line], l)
	}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		lenses := byLine[line]
		if len(lenses) > maxLensesOnALine {
			lenses = []lens{{offset: lenses[0].offset, command: countLabel(lenses)}}
		}
		for _, l := range lenses {
			shown = append(shown, codeLens{v.text.rangeOf(l.offset, l.offset), l.command})
		}
	}
	return shown
}

func (v *view) lenses() (lenses []lens) {
	switch {
	case v.isInApp():
		for _, tool := range v.functions() {
			lenses = append(lenses, lens{tool.At.Start, tool, verdictLabel(tool)})
		}
	case v.mapping() != nil:
		lenses = append(v.verdictLenses(), v.enableLenses()...)
	}
	return lenses
}

func (v *view) verdictLenses() (lenses []lens) {
	parse := sync.OnceValue(func() *document.Document { return document.Parse(v.name, []byte(v.text.content)) })
	for _, op := range v.mapping().OptedIn() {
		l := lens{tool: &op.Tool, command: verdictLabel(&op.Tool)}
		if v.holds(op.At) {
			l.offset = op.At.Original().Start
		} else if path, isHere := v.pathToOperation(parse(), op); !isHere {
			continue
		} else if len(path) > 0 { // otherwise the operation is the whole file
			l.offset = path.Last().Value.Offset()
		}
		lenses = append(lenses, l)
	}
	return lenses
}

func (v *view) enableLenses() (lenses []lens) {
	listener, isOptedIn := v.mapping(), map[mapper.Origin]bool{}
	for _, op := range listener.OptedIn() {
		isOptedIn[op.Origin] = true
	}
	for _, op := range listener.Declared {
		origin, at := listener.OriginOf(op), listener.Document.Span(op.Method)
		if isOptedIn[origin] || !v.holds(at) {
			continue
		}
		needsHandler := op.Node.Get(mapper.HandlerKey, "name").Scalar() == ""
		argument := enableArgument{URI: v.uri, Operation: origin.Label(), NeedsHandler: needsHandler}
		offer := command{"Enable as an MCP tool", enableCommand, []enableArgument{argument}}
		lenses = append(lenses, lens{offset: at.Original().Start, command: offer})
	}
	return lenses
}

func countLabel(lenses []lens) command {
	counts := map[mapper.Verdict]int{}
	for _, l := range lenses {
		if l.tool != nil {
			counts[l.tool.Verdict]++
		}
	}
	return command{Title: fmt.Sprintf("%d published, %d uncertain, %d dropped",
		counts[mapper.Published], counts[mapper.Uncertain], counts[mapper.Dropped])}
}

func verdictLabel(tool *mapper.Tool) command {
	title := fmt.Sprintf("%s: %s", wording.Shorten(tool.Name, 200), tool.Verdict)
	var codes []string
	for _, code := range tool.Codes() {
		codes = append(codes, string(code))
	}
	if len(codes) > 0 {
		title += " (" + strings.Join(codes, ", ") + ")"
	}
	return command{Title: report.Text(title)}
}
