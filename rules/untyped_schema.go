package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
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

´--unsafe-fixes´ adds ´type: object´ to a schema with ´properties´, and ´type: array´ to one with ´items´.`,
	OnListener: reasons(mapper.UntypedSchema, func(c cause, p *lint.Problem) {
		switch details := c.Details.(type) {
		case mapper.ParameterWithoutSchema:
			p.Help = "add a schema, such as schema: {type: string}"
			if details.Content.Key != nil {
				p.Help = "replace content with a schema"
			}
		case mapper.SeveralTypes:
			p.Help = "choose one type"
		case mapper.NoItems:
			p.Help = "add one schema for all items, such as items: {type: string}"
		case mapper.NoType:
			p.Help = "add a type: " + wording.Choices(mapper.Types)
			if implied := impliedType(details.Schema); implied != "" {
				p.Help = "add type: " + implied
				p.Fix = lint.RepairFix(p.Help, edit.Insert(c.doc, details.Schema.Node, "", "type", edit.Text(c.doc, implied)))
			}
		}
	}),
})

func impliedType(s *mapper.Schema) string {
	switch {
	case s.Properties != nil:
		return "object"
	case s.Items != nil:
		return "array"
	}
	return ""
}
