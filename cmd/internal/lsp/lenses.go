package lsp

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// codeLenses puts a line above each operation or function: its tool's name and verdict, or an offer to enable it.
func (s *server) codeLenses(p documentParams) []codeLens {
	lenses := []codeLens{}
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil {
		return lenses
	}
	// add uses the first of the places that is in the buffer.
	add := func(c command, places ...document.Span) {
		if i := slices.IndexFunc(places, v.holds); i >= 0 {
			start := places[i].Original().Start
			lenses = append(lenses, codeLens{v.text.rangeOf(start, start), c})
		}
	}
	if v.isInApp() {
		for _, tool := range v.functions() {
			add(verdictLabel(tool), tool.At)
		}
		return lenses
	}
	listener := v.mapping()
	if listener == nil {
		return lenses
	}
	isOptedIn := map[mapper.Origin]bool{}
	for _, op := range listener.OptedIn() {
		isOptedIn[op.Origin] = true
		add(verdictLabel(&op.Tool), op.At, optInOf(listener, op))
	}
	for _, op := range listener.Declared {
		if origin := listener.OriginOf(op); !isOptedIn[origin] {
			needsHandler := op.Node.Get(mapper.HandlerKey, "name").Scalar() == ""
			argument := enableArgument{URI: v.uri, Operation: origin.Label(), NeedsHandler: needsHandler}
			add(command{"Enable as an MCP tool", enableCommand, []enableArgument{argument}}, listener.Document.Span(op.Method))
		}
	}
	return lenses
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

// optInOf returns the place of an operation's x-mcp-enabled, which may be in another file than its method.
func optInOf(listener *mapper.MappedListener, op *mapper.Operation) document.Span {
	if key := op.Node.FoldedMember(mapper.EnabledKey).Key; key != nil {
		return listener.Document.Span(key)
	}
	return document.Span{}
}
