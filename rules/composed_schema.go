package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.ComposedSchema),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The input uses allOf, oneOf or anyOf.",
	Doc: `
The manual doesn't mention these keywords. NSwag shows ´allOf: [A, B]´ with no type and with only B's properties, so
the gateway may drop the tool or lose arguments. The preview merges ´allOf´, shows "X or null" as X, and leaves out
other branches of ´oneOf´ and ´anyOf´. A single ´$ref´ in one of them, with no type or properties beside it, is just that ´$ref´ and is not reported.`,
	OnListener: reasons(mapper.ComposedSchema,
		help("write one flat schema with a single type; for alternatives, use separate optional properties")),
})
