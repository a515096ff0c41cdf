package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MissingKey),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A client's entry for the hosted app sends no key.",
	Doc: `
While the level is ´System´, the hosted endpoint needs the system key named ´mcp_extension´, in ´x-functions-key´ or ´?code=´.`,
	OnApp: appReasons(azure.MissingKey, `add "headers": {"x-functions-key": "${input:key}"}`),
})
