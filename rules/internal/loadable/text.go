package loadable

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// purpose is what a text is for, and so whether it may be changed.
type purpose uint8

const (
	binding       purpose = iota // a name or a value that calls depend on
	documentation                // a description, an example, a tag or another tool's extension
	pattern
)

var (
	// The keys directly below these are names that the author chose, not keywords.
	mapsOfNames = []string{
		"paths", "webhooks", "callbacks", "schemas", "definitions", "$defs", "properties", "patternProperties",
		"parameters", "headers", "requestBodies", "responses", "content", "encoding", "links", "mapping",
		"securitySchemes", "securityDefinitions", "variables",
	}
	bindingKeywords = []string{"enum", "const", "default", "required", "$ref", mapper.NameKey, mapper.HandlerKey}
	proseKeywords   = []string{"description", "summary", "title", "tags", "externalDocs", "info", "scopes"}
)

func (f *fixer) purposeOf(n *document.Node) purpose {
	path := f.doc.PathTo(n.Offset())
	if len(path) == 0 || path.Last().Value != n {
		return binding // a key
	}
	found, isName := binding, false
	for _, step := range path {
		keyword := step.Key.Scalar()
		switch {
		case isName:
			isName = false
			continue
		case keyword == "example" || keyword == "examples":
			return documentation
		case slices.Contains(bindingKeywords, keyword):
			return binding
		case keyword == "pattern":
			return pattern
		case slices.Contains(proseKeywords, keyword) || nswag.IsExtension(keyword):
			found = documentation
		}
		isName = slices.Contains(mapsOfNames, keyword)
	}
	return found
}

func (f *fixer) removeControlCharacters(n *document.Node) *autofix.Fix {
	switch f.purposeOf(n) {
	case pattern:
		change := edit.Retext(f.doc, n, escapeControls(n.Text))
		return autofix.NewRepair("write the control characters as escapes of the pattern", change)
	case documentation:
		return autofix.NewRepair("remove the control characters from this text", edit.MapText(f.doc, n, withoutControls))
	default:
		return nil
	}
}

func escapeControls(pattern string) string {
	var out strings.Builder
	escaped := false
	for _, r := range pattern {
		switch {
		case !nswag.IsControl(r):
			out.WriteRune(r)
		case escaped: // its backslash is written already
			fmt.Fprintf(&out, "u%04X", r)
		default:
			fmt.Fprintf(&out, `\u%04X`, r)
		}
		escaped = r == '\\' && !escaped
	}
	return out.String()
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !nswag.IsControl(r):
			return r
		case unicode.IsSpace(r): // it separates words
			return ' '
		}
		return -1
	}, text)
}

// removeEmoji declines letters and digits, such as rare Chinese characters, since words would change.
func (f *fixer) removeEmoji(n *document.Node) *autofix.Fix {
	isWideLetter := func(r rune) bool { return nswag.IsWide(r) && (unicode.IsLetter(r) || unicode.IsNumber(r)) }
	if f.purposeOf(n) != documentation || strings.ContainsFunc(n.Text, isWideLetter) {
		return nil
	}
	return autofix.NewRepair("remove the emoji from this text", edit.MapText(f.doc, n, withoutEmoji))
}

const (
	zeroWidthJoiner   = '\u200D'
	variationSelector = '\uFE0F'
)

// withoutEmoji also removes the space that set an emoji apart.
func withoutEmoji(text string) string {
	var out []byte
	for {
		start := strings.IndexFunc(text, nswag.IsWide)
		if start < 0 {
			return string(out) + text
		}
		out, text = append(out, strings.TrimSuffix(text[:start], string(zeroWidthJoiner))...), afterEmoji(text[start:])
		switch {
		case text == "" || text[0] == '\n' || text[0] == '\r':
			out = bytes.TrimRight(out, " ")
		case len(out) == 0 || out[len(out)-1] == ' ' || out[len(out)-1] == '\n':
			text = strings.TrimPrefix(text, " ")
		}
	}
}

// afterEmoji skips a run of emoji, with the symbols that are joined to them.
func afterEmoji(text string) string {
	var previous rune
	for i, r := range text {
		isJoined := previous == zeroWidthJoiner && unicode.IsSymbol(r)
		if !nswag.IsWide(r) && r != zeroWidthJoiner && r != variationSelector && !isJoined {
			return text[i:]
		}
		previous = r
	}
	return ""
}

// deleteBlank fixes a line, or a last YAML document, that has nothing but white space.
func (f *fixer) deleteBlank(fault nswag.Fault) *autofix.Fix {
	if fault.Kind == nswag.SecondDocument {
		if strings.TrimSpace(f.doc.Text[fault.At.Start:]) != "---" {
			return nil
		}
		return autofix.NewRepair("remove the ---", edit.DeleteBlank(f.doc.Range(fault.At.Start, len(f.doc.Text))))
	}
	line := f.doc.Line(fault.At.Position().Line)
	text := f.doc.Text[line.Start:line.End]
	rest := strings.TrimLeft(text, " \t")
	if rest != "" && rest[0] != '#' {
		return nil
	}
	line.End -= len(rest)
	return autofix.NewRepair("remove the white space at the start of this line", edit.DeleteBlank(line))
}
