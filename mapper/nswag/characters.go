package nswag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"xmcplint/mapper/document"
)

// IsControl reports whether YamlDotNet writes r with an escape such as \0, \x7F or \L, which JSON doesn't have.
func IsControl(r rune) bool {
	return r < ' ' && !strings.ContainsRune("\b\t\n\f\r", r) || r >= 0x7F && r <= 0x9F || r == '\u2028' || r == '\u2029'
}

// IsWide reports whether r is beyond U+FFFF. Older YamlDotNet writes those as \U escapes, which JSON doesn't have.
func IsWide(r rune) bool { return r > 0xFFFF }

// checkCharacters reports the first control character and the first wide character of a scalar.
func (s *yamlStep) checkCharacters(n *document.Node) {
	var hasControl, hasWide bool
	for i := range len(n.Text) {
		if c := n.Text[i]; c >= ' ' && c < 0x7F || !utf8.RuneStart(c) {
			continue
		}
		switch r, _ := utf8.DecodeRuneInString(n.Text[i:]); {
		case IsControl(r) && !hasControl:
			hasControl = true
			s.nodeFault(ControlCharacter, n, fmt.Sprintf("NSwag can't read the control character U+%04X in YAML", r),
				"remove it; in a pattern, use single quotes so that the escape stays text")
		case IsWide(r) && !hasWide:
			hasWide = true
			s.versionFault(WideCharacter, n, fmt.Sprintf("can't read %c (U+%X), or any character beyond U+FFFF, in YAML", r, r),
				"remove the character, or save the document as JSON")
		}
	}
}

// checkFlowPunctuation takes a scalar inside [ ] or { }. NSwag 13.20 reads every ? there as the start of a key,
// and a leading colon as the start of a value. Both are harmless at the start of a key or an item.
func (s *yamlStep) checkFlowPunctuation(n *document.Node) {
	if n.Text == "" || n.Style != document.Plain || n.Shared() {
		return
	}
	followsKey := func() bool { return strings.HasSuffix(strings.TrimRight(s.doc.Text[:n.Offset()], " \t\r\n"), ":") }
	if strings.Contains(n.Text[1:], "?") || (n.Text[0] == '?' || n.Text[0] == ':') && followsKey() {
		s.versionFault(FlowPunctuation, n, "can't read unquoted text inside [ ] or { } that has a ? or starts with a colon",
			"put the text in quotes")
	}
}

func isNullText(text string) bool {
	return text == "null" || text == "Null" || text == "NULL" || text == "~"
}
