package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MalformedBinding),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A tool is declared in a way that makes the app fail at start-up.",
	Doc: `
A trigger needs a ´toolName´. Its ´toolProperties´, ´inputSchema´, ´outputSchema´ and ´metadata´ are JSON inside a string,
without comments or trailing commas. ´toolProperties´ is a list of properties, the two schemas have ´"type": "object"´,
and ´metadata´ is an object.

From version 4.8.2, ´@azure/functions´ throws an error if ´toolProperties´ is missing, if it has zod schemas, or if a
property has no ´propertyType´. From 4.13.0, it throws one if ´resultSchema´ is not JSON. In C#, ´AsMcpApp´ needs a
call to ´WithView´.

## How to fix it

Correct the part of the declaration that the message names. Build JSON with ´json.dumps´ or ´JSON.stringify´, and not by
hand.`,
	OnApp: azureReasons(azure.MalformedBinding, "correct the declaration of the tool"),
})
