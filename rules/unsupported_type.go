package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.UnsupportedType),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A schema in the input has a type that the gateway doesn't support.",
	Doc: `
The types are ´string´, ´integer´, ´number´, ´boolean´, ´array´ and ´object´, in lower case. ´"null"´ is allowed only
together with one of them. Responses don't count.

## How to fix it

Use one of the six types. For a date, write ´type: string´ with ´format: date´.

´--unsafe-fixes´ corrects names such as ´bool´, ´int´ and ´String´.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		reasons(mapper.UnsupportedType, func(c cause, p *lint.Problem) {
			p.Help = "use " + wording.Choices(mapper.Types)
			unknown, _ := c.Details.(mapper.UnknownType)
			if unknown.Name == "null" {
				p.Help = "remove the property, or give it another type together with null"
			} else if help, change := mistakesOf(pass, l).TypeFix(unknown.Written); help != "" {
				p.Help, p.Fix = help, autofix.NewCorrection(help, change)
			}
		})(pass, l)
	},
})
