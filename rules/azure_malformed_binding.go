package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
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
property has no ´propertyType´.`,
	OnApp: azureReasons(azure.MalformedBinding, malformedBindingHelp),
})

func malformedBindingHelp(details mapper.Details) string {
	switch d := details.(type) {
	case azure.Malformed:
		if d.Fault == azure.IsNotString {
			return "encode it as JSON, for example with json.dumps or JSON.stringify"
		}
	case azure.LibraryThrows:
		switch {
		case d.Cause == azure.NotProperties:
			return `declare each argument with an arg helper, as in id: arg.string().describe("…")`
		case d.Key == "toolProperties":
			return "add toolProperties; write [] for a tool without arguments"
		}
		return "add " + d.Key
	}
	return "correct the declaration of the tool"
}
