package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.Anonymous),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "The MCP endpoint asks for no key.",
	Doc: `
´Anonymous´ is meant for apps that have App Service authentication in front. It doesn't turn that on, and no file in the app shows whether it is on.`,
	OnApp: appReasons(azure.Anonymous, "make sure that the hosted app requires authentication, then ignore this with that as the reason"),
})
