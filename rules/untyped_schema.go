package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.UntypedSchema),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "A schema in the input doesn't have exactly one type.",
	Doc: `
The manual says that an operation is dropped if a type is not one of its six, and NSwag doesn't infer a type from
´properties´, ´items´ or ´enum´. It is unknown whether the gateway drops such an operation or falls back on some type. The
same is true for several types, an array without ´items´, and a parameter without a schema.

## How to fix it

Give each schema exactly one ´type´, each array its ´items´, and each parameter a ´schema´.

´--unsafe-fixes´ adds the type that ´properties´, ´additionalProperties´, ´items´ or ´enum´ imply. It also replaces
a parameter's ´content´ by the schema inside it, which changes how other HTTP callers must send that parameter. It
doesn't do so for an object or a nested array, which need JSON.` + calibrateHint,
	HasRepairs: true,
	OnListener: repairs(mapper.UntypedSchema, func(r repairable, p *lint.Problem) {
		switch details := r.Details.(type) {
		case mapper.ParameterWithoutSchema:
			p.Help = "add a schema, such as schema: {type: string}"
			if details.Content.Key != nil {
				p.Help = "replace content with a schema; other HTTP callers must then send the parameter in its plain form"
				change, obstacle := r.ContentToSchema(r.affected()[0].Node, details.Parameter.Node)
				offerForAllCallers(p, "replace content with its schema, for all callers", change, obstacle)
			}
		case mapper.SeveralTypes:
			p.Help = "choose one type"
			offerType(r, details.Schema, "write type: ", p)
		case mapper.NoItems:
			p.Help = "add one schema for all items, such as items: {type: string}"
		case mapper.NoType:
			p.Help = "add a type: " + wording.Choices(mapper.Types)
			offerType(r, details.Schema, "add type: ", p)
		}
	}),
})

func offerType(r repairable, s *mapper.Schema, advice string, p *lint.Problem) {
	// A gateway profile can leave a composed schema without a type. Its own keywords then don't tell the type.
	if s.Node.Get("allOf") != nil || s.Node.Get("oneOf") != nil || s.Node.Get("anyOf") != nil {
		offerFlattening(r, s, p)
		return
	}
	if name, change := r.SetType(s.Node); name != "" {
		p.Help = advice + name
		p.Fix = autofix.NewRepair(p.Help, change)
	}
}
