package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.BodyNotObject),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The request body is not an object with properties.",
	Doc: `
The body's top-level properties become the tool's arguments, so it must have some. An array, a scalar, a free-form
object and a ´oneOf´ without properties of its own have none. The members of ´allOf´ are merged first.

## How to fix it

Make the body an object, and put the value in one of its properties. The handler must then read it from there.`,
	OnListener: reasons(mapper.BodyNotObject, func(c cause, p *lint.Problem) {
		switch details := c.Details.(type) {
		case mapper.BodyOfOtherType:
			p.Help = "make the body an object, and put this value in one of its properties"
		case mapper.BodyWithoutProperties:
			p.Help = "list the fields under properties"
			if details.Alternatives.Key != nil {
				p.Help = "list the fields of all alternatives under properties, and don't require them"
			}
		default:
			p.Help = "add content.application/json.schema with type: object and properties, or remove requestBody"
		}
	}),
})
