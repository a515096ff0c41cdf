package lint

import (
	"bytes"
	"slices"
)

// annotationMarks are parts of keys that only a listener has. A typo in one key leaves the others.
var annotationMarks = []string{"x-mcp", "X-MCP", "X-Mcp", "x-MCP", "X-mcp", "x-operation-handler"}

// HasAnnotations looks only at the text, so that other OpenAPI documents need not be parsed.
func HasAnnotations(content []byte) bool {
	if bytes.IndexByte(content, 0) >= 0 { // UTF-16
		content = bytes.ReplaceAll(content, []byte{0}, nil)
	}
	return slices.ContainsFunc(annotationMarks, func(mark string) bool { return bytes.Contains(content, []byte(mark)) })
}
