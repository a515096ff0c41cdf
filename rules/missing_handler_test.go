package rules

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/lint"
)

func TestAHandlerNameWithoutASpaceIsExplained(t *testing.T) {
	for _, handler := range []string{"{name:H}", "\n        name:H"} {
		text := "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-mcp-enabled: true\n      x-operation-handler: " + handler
		findings := Check(lint.Project{Files: []lint.File{{Name: "depot.yaml", Content: []byte(text)}}}).Findings
		if !slices.ContainsFunc(findings, func(f *lint.Finding) bool {
			return f.Rule.ID == "missing-handler" && strings.HasPrefix(f.Help, "add a space")
		}) {
			t.Errorf("%q: got %v", handler, findings)
		}
	}
}
