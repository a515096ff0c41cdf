package rules

import (
	"fmt"

	"xmcplint/lint"
	"xmcplint/mapper"
)

const maxArguments = 30

var _ = register(&lint.Rule{
	ID:       "too-many-arguments",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "A tool has more than 30 arguments.",
	Doc: `
Every argument is sent to the model with every request, and each is one more way to make a wrong call. Generated APIs
often have a filter for every field, of which an agent needs a few. Only top-level arguments count.

## How to fix it

Keep the arguments that an agent needs. For a listener, ´xmcplint enable FILE OPERATION --only ARG,ARG´ hides all other
optional ones.`,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		for _, tool := range tools {
			if count := len(argumentsOf(tool)); count > maxArguments {
				cause := fmt.Sprintf("the tool has %d arguments, which is more than %d", count, maxArguments)
				pass.Report(problem(tool.At, "", cause, "keep only those that an agent needs"+enableHint(tool, "--only ARG,ARG")), tool)
			}
		}
	},
})
