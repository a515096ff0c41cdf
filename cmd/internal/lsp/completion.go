package lsp

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Completion uses the indentation and not the tree, because a half-typed key is a syntax error.

var annotations = []struct{ key, yamlValue, jsonValue, detail string }{
	{mapper.EnabledKey, "true", "true", "make this operation a tool"},
	{mapper.NameKey, "", `""`, "the tool's name, after the slug"},
	{mapper.DescriptionKey, "", `""`, "what agents read to choose the tool"},
	{mapper.HandlerKey, "{name: }", `{"name": ""}`, "the handler that runs the workflow"},
}

var (
	keyBeingTyped = regexp.MustCompile(`^([ \t]*)"?[\w-]*$`)
	keyOfLine     = regexp.MustCompile(`^([ \t]*(?:- +)?)["']?([^\s"':#]+)["']?\s*:`)
)

func (s *server) complete(p positionParams) []completionItem {
	items := []completionItem{}
	// A quiet document gets completion too, since that is how its first annotation is written.
	v := s.anyViewOf(p.TextDocument.URI)
	if v == nil || v.isInApp() {
		return items
	}
	lineStart, _ := v.text.line(p.Position.Line)
	cursor := v.text.offsetOf(p.Position)
	typed := keyBeingTyped.FindStringSubmatch(v.text.content[lineStart:cursor])
	if typed == nil {
		return items
	}
	parent, above := neighbours(v.text, int(p.Position.Line), -1, len(typed[1]))
	isUpdate := parent == "update" && v.isOverlay
	if !nswag.IsMethod(parent) && !isUpdate {
		return items
	}
	_, below := neighbours(v.text, int(p.Position.Line), +1, len(typed[1]))
	isJSON := document.SourceOf(v.path, v.text.content).NaturalFormat() == document.JSON
	if isJSON && strings.HasPrefix(v.text.content[cursor:], `"`) { // the editor has closed the quote
		cursor++
	}
	replaced := v.text.rangeOf(lineStart+len(typed[1]), cursor)
	for _, a := range annotations {
		key, value := a.key, a.yamlValue
		if isJSON {
			key, value = `"`+key+`"`, a.jsonValue
		}
		if !slices.Contains(above, a.key) && !slices.Contains(below, a.key) {
			inserted := textEdit{replaced, key + ": " + value}
			items = append(items, completionItem{a.key, propertyItem, a.detail, key, inserted})
		}
	}
	return items
}

// neighbours goes up or down from a line. It returns the first key that is indented less, and the keys before that one
// that are indented the same.
func neighbours(t *text, number, step, indent int) (outer string, siblings []string) {
	for number += step; number >= 0 && number < len(t.lineStarts); number += step {
		start, end := t.line(uinteger(number))
		match := keyOfLine.FindStringSubmatch(t.content[start:end])
		switch {
		case match == nil || len(match[1]) > indent:
		case len(match[1]) == indent:
			siblings = append(siblings, match[2])
		default:
			return match[2], siblings
		}
	}
	return "", siblings
}
