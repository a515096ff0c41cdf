package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnreadableFile),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A JSON file of a Functions app has a syntax error.",
	Doc: `
Nothing in the file can be checked, and the host or client can't read it either. Comments and trailing commas are fine.`,
	OnApp: appReasons(azure.UnreadableFile, "mend the JSON"),
})
