package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.NotChecked),
	Severity: lint.Info,
	Basis:    lint.Azure,
	Summary:  "The app may have tools that can't be found offline.",
	Doc: `
Tools are read from Python, C#, TypeScript, JavaScript and Java. Some may be missing if:

- they are written in F# or Kotlin, and the app has not been built;
- a source file has a syntax error, or is past a [limit](../azure-functions.md#limits);
- the app is passed to a library that may add functions to it;
- the code names a trigger in a way that can't be followed;
- there is only a ´functions.metadata´, which doesn't have the types of the arguments.

´verify´ checks these tools on a running host. ´diff´ fails if
[the code that may declare them](../azure-functions.md#what-diff-compares) changes.

## How to fix it

Remove the cause that the message names: for example, fix the syntax error or build the app. Or start the app, and run
´xmcplint verify http://localhost:7071/runtime/webhooks/mcp´.`,
	OnApp: azureReasons(azure.NotChecked, verifyLocalApp),
})
