package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.IgnoredKey),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "NSwag ignores a key that is meant to be part of a tool.",
	Doc: `
NSwag doesn't support YAML's merge key ´<<´. It reads most keys in any letter case, but not an operation's
´Parameters´, or a schema's ´Type´, ´Properties´, ´Items´, ´AllOf´, ´AnyOf´, ´OneOf´ and exclusive bounds. It also skips
an operation's unknown keys, such as ´params´, and a ´requestBody´ inside a response. Their content never reaches the tool.

## How to fix it

Write the key as OpenAPI spells it, on the level where it belongs. In place of ´<<´, write the keys out.

´--unsafe-fixes´ corrects the key.`,
	OnListener: reasons(mapper.IgnoredKey, func(c cause, p *lint.Problem) {
		switch details := c.Details.(type) {
		case mapper.MisspeltKey:
			p.Help = "rename the key to " + details.Meant
			p.Fix = lint.UnsafeFix(p.Help, edit.Retext(c.doc, details.Key, details.Meant))
		case mapper.MergeKey:
			p.Help = "copy the entries here; an alias works only for a whole value"
		case mapper.KeyInResponses:
			p.Help = "give it the same indentation as responses"
		}
	}),
})
