package nswag

import (
	"regexp"
	"strings"

	"xmcplint/mapper/document"
)

var versionInComment = regexp.MustCompile(`(?i)"(openapi|swagger)"\s*:\s*"([^"]*)"`)

// detectVersion follows NSwag, which searches the JSON text for the first
// "openapi" or "swagger" with text for a value: at any depth, and in comments too.
func (m *Model) detectVersion() {
	doc := m.Document
	var key, value string
	document.Walk(doc.Root, func(path document.Path) bool {
		step := path.Last()
		if key == "" && step.Key != nil && isVersionKey(step.Key.Text) && m.kindOf(step.Value) == document.String {
			key, value, m.Version = step.Key.Text, step.Value.Text, doc.MemberSpan(step.Member)
		}
		return key == ""
	})
	for _, comment := range doc.Comments {
		if key != "" && comment.Start > m.Version.Start {
			break
		}
		if match := versionInComment.FindStringSubmatch(doc.Text[comment.Start:comment.End]); match != nil {
			key, value, m.Version = match[1], match[2], comment.Span
		}
	}
	if strings.EqualFold(key, "openapi") && strings.HasPrefix(value, "3") {
		m.dialect = openAPI3
	}
}

func isVersionKey(key string) bool {
	return document.SameFolded(key, "openapi") || document.SameFolded(key, "swagger")
}
