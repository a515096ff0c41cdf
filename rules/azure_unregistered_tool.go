package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnregisteredTool),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A tool is written in the source code, but never reaches the host.",
	Doc: `
| Language | Cause |
|---|---|
| Python | ´function_app.py´ doesn't import the file, or the blueprint is not registered with the app. |
| Node | ´main´ in ´package.json´ doesn't match the file, and no file that it matches imports it. |
| C#, Java | The method has no ´[Function]´ or ´@FunctionName´. |

Such a tool is not listed by ´tools´, and ´diff´ reports it as removed.

## How to fix it

Import the file, register the blueprint, correct ´main´, or add the attribute, as the table says for your language.`,
	OnApp: azureReasons(azure.UnregisteredTool, ""),
})
