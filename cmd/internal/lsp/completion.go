package lsp

import (
	"math"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/nswag"
)

// Completion uses the indentation and not the tree, because a half-typed key is a syntax error.

// cursorMark is a snippet's way to place the cursor.
const cursorMark = "$0"

var annotations = []struct{ key, yamlValue, jsonValue, detail string }{
	{mapper.EnabledKey, "true", "true", "make this operation a tool"},
	{mapper.NameKey, "$0", `"$0"`, "the tool's name, after the slug"},
	{mapper.DescriptionKey, "$0", `"$0"`, "what agents read to choose the tool"},
	{mapper.HandlerKey, "{name: $0}", `{"name": "$0"}`, "the handler that runs the workflow"},
}

var (
	keyBeingTyped = lazy.Regexp(`^([ \t]*)("?)[\w-]*$`)
	keyOfLine     = lazy.Regexp(`^([ \t]*(?:- +)?)["']?([^\s"':#]+)["']?\s*:`)
)

func (s *server) complete(p positionParams) []completionItem {
	items := []completionItem{}
	// A quiet document gets completion too, since that is how its first annotation is written.
	v := s.anyViewOf(p.TextDocument.URI)
	hasOverlay := func(l *lint.Listener) bool { return l.Overlay() != "" }
	if v == nil || v.isInApp() || !v.isOverlay && slices.ContainsFunc(v.listeners, hasOverlay) {
		return items
	}
	lineStart, lineEnd := v.text.line(p.Position.Line)
	cursor := v.text.offsetOf(p.Position)
	typed := keyBeingTyped().FindStringSubmatch(v.text.content[lineStart:cursor])
	if typed == nil || strings.Trim(v.text.content[cursor:lineEnd], " \t\",") != "" {
		return items
	}
	keys, isInOperation := v.keysOfOperation(int(p.Position.Line), len(typed[1]))
	if !isInOperation {
		return items
	}
	isJSON := document.SourceOf(v.path, v.text.content).NaturalFormat() == document.JSON
	start, quote := lineStart+len(typed[1]), typed[2]
	if quote != "" && strings.HasPrefix(v.text.content[cursor:], quote) { // the editor has closed it
		cursor++
	}
	for _, a := range annotations {
		if slices.Contains(keys, a.key) {
			continue
		}
		item := completionItem{Label: a.key, Kind: propertyItem, Detail: a.detail, FilterText: quote + a.key + quote, Format: snippetFormat}
		member := a.key + ": " + a.yamlValue
		if isJSON {
			member, item.AdditionalEdits = v.text.withCommas(`"`+a.key+`": `+a.jsonValue, start, cursor)
		}
		if !s.client.TextDocument.Completion.Item.SnippetSupport {
			member, item.Format = strings.ReplaceAll(member, cursorMark, ""), 0
		}
		item.TextEdit = textEdit{v.text.rangeOf(start, cursor), member}
		items = append(items, item)
	}
	return items
}

// withCommas separates a new member of a JSON object from the next one, and returns the edit for the one before.
func (t *text) withCommas(member string, start, end int) (string, []textEdit) {
	if strings.HasPrefix(strings.TrimSpace(t.content[end:]), `"`) {
		member += ","
	}
	before := strings.TrimRight(t.content[:start], " \t\r\n")
	if strings.HasSuffix(before, ",") || strings.HasSuffix(before, "{") {
		return member, nil
	}
	return member, []textEdit{{t.rangeOf(len(before), len(before)), ","}}
}

// keysOfOperation returns the keys beside a new one, and whether those are an operation's or an overlay's update.
func (v *view) keysOfOperation(line, indent int) (keys []string, isInOperation bool) {
	parent, above := neighbours(v.text, line, -1, indent)
	_, below := neighbours(v.text, line, +1, indent)
	grandparent, _ := neighbours(v.text, parent.line, -1, parent.indent)
	keys = slices.Concat(above, below)
	next, _ := neighbours(v.text, line, +1, math.MaxInt)
	switch {
	case next.indent > indent: // the new key would take the value of the one above
		return nil, false
	case v.isOverlay:
		return keys, parent.name == "update"
	case v.isPart && slices.Contains(keys, "responses"): // the method may be in another file
		return keys, parent.name != "components"
	}
	return keys, nswag.IsMethod(parent.name) && grandparent.name != "properties"
}

type keyLine struct {
	name         string
	line, indent int
}

// neighbours goes up or down from a line. It returns the first key that is indented less, and the keys before that one
// that are indented the same.
func neighbours(t *text, number, step, indent int) (outer keyLine, siblings []string) {
	for number += step; number >= 0 && number < len(t.lineStarts); number += step {
		start, end := t.line(uinteger(number))
		match := keyOfLine().FindStringSubmatch(t.content[start:end])
		switch {
		case match == nil || len(match[1]) > indent:
		case len(match[1]) == indent:
			siblings = append(siblings, match[2])
		default:
			return keyLine{match[2], number, len(match[1])}, siblings
		}
	}
	return keyLine{}, siblings
}
