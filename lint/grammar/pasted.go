package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xmcplint/mapper/document"
)

// PastedKey returns the first key that starts with a no-break space or a long dash, or nil. Its author sees
// indentation or a list item there, but YAML does not.
func PastedKey(doc *document.Document) (found *document.Node) {
	hasOne := func(mark string) bool { return strings.Contains(doc.Text, mark) }
	if doc.Format != document.YAML || !slices.ContainsFunc([]string{"\u00a0", "\u3000", "  – ", "  — "}, hasOne) {
		return nil
	}
	document.Walk(doc.Root, func(path document.Path) bool {
		key := path.Last().Key
		if found == nil && key != nil && key.Style == document.Plain && isPasted(key.Text) && !isInBraces(doc, path) {
			found = key
		}
		return found == nil
	})
	return found
}

func isPasted(key string) bool {
	first, _ := utf8.DecodeRuneInString(key)
	return unicode.IsSpace(first) || strings.HasPrefix(key, "– ") || strings.HasPrefix(key, "— ") ||
		strings.HasPrefix(key, "-\u00a0")
}

func isInBraces(doc *document.Document, path document.Path) bool {
	if len(path) < 2 {
		return doc.Root.Style == document.Flow
	}
	return path[len(path)-2].Value.Style == document.Flow
}
