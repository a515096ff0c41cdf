package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.IgnoredKey),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "The host ignores part of a tool's binding.",
	Doc: `
´required´ was a preview's key: the property is now optional unless it has ´isRequired´. A property without a
´propertyName´ is left out, and ´inputSchema´ counts only where ´useWorkerInputSchema´ is true.`,
	OnApp: appReasons(azure.IgnoredKey, "use propertyName and isRequired on a property, and useWorkerInputSchema with an inputSchema"),
})
