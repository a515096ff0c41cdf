package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.SSERoute),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A client's entry uses the legacy SSE route.",
	Doc: `
Streamable HTTP has replaced it. Keep it only for a client that has nothing else.`,
	OnApp: appReasons(azure.SSERoute, `drop /sse from the url, and set the type to "http"`),
})
