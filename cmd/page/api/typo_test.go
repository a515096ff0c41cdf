package api

import (
	"strings"
	"testing"
)

func TestTextThatCannotBeReadStillGetsTheFixOfItsTypo(t *testing.T) {
	const text = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-mcp-enabled: true\n        responses: {}\n"
	result, err := new(Linter).check(listener{textFile: textFile{"listener", text}})
	if err != nil || len(result.Findings) != 1 || result.Findings[0].Fix == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	edit := result.Findings[0].Fix.Edits[0]
	if got := text[:edit.From] + edit.Insert + text[edit.To:]; got != strings.Replace(text, "  responses", "responses", 1) {
		t.Errorf("got\n%s", got)
	}
}
