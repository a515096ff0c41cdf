package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MalformedBinding),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A tool trigger has a field that the host throws on.",
	Doc: `
´toolProperties´, ´inputSchema´, ´outputSchema´ and ´metadata´ are JSON inside a string, with no comments or trailing
commas. ´toolProperties´ is a list of properties, the two schemas have ´type: object´, and ´metadata´ is a map.
The trigger also needs a ´toolName´.`,
	OnApp: appReasons(azure.MalformedBinding, "mend the field in the source that this binding is built from"),
})
