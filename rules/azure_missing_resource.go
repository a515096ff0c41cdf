package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MissingResource),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A tool's metadata names a resource that the app doesn't have.",
	Doc: `
In an MCP App, ´ui.resourceUri´ in the tool's metadata names the resource that has its user interface. Without that
resource, a client can't show it. Nothing is reported if the app has a resource whose URI is unknown or is a template.

## How to fix it

Add a resource trigger with this URI, or correct ´ui.resourceUri´.`,
	OnApp: azureReasons(azure.MissingResource, "add a resource trigger with this URI, or correct ui.resourceUri"),
})
