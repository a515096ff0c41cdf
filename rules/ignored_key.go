package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/rules/internal/mistakes"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.IgnoredKey),
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "NSwag or the gateway ignores a key that is meant to be part of a tool.",
	Doc: `
These keys never reach the tool:

- an unknown or misplaced key in an operation, a request body or a handler, such as ´params´ or ´workspaceId´;
- any key beside a ´$ref´, or beside an ´allOf´ with only one ´$ref´;
- ´const´, and YAML's merge key ´<<´;
- in another letter case, an operation's ´Parameters´, and a schema's ´Type´, ´Properties´, ´Items´, ´AllOf´, ´AnyOf´, ´OneOf´ and
  exclusive bounds.

It is an error if the tool loses an argument, a type, a ´required´, an allowed value, a limit or its workflow space. A lost
description or default is a warning. So is a keyword such as ´not´ or ´if´, which we assume that the gateway leaves out.

## How to fix it

Write the key as OpenAPI spells it, on the level where it belongs. In place of a ´$ref´ or ´<<´, write the keys out.

´--unsafe-fixes´ corrects the key, and replaces a ´$ref´ with a copy of its target. A [bundle](../bundle.md#repairs) keeps a
description or a default beside a ´$ref´, and writes ´const´ as an ´enum´.`,
	HasRepairs: true,
	Typos:      lint.TyposNearby,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		reportMistakes(pass, l, mistakes.IgnoredKey)
		merges := nearmiss.Merges{}
		reasons(mapper.IgnoredKey, func(c cause, p *lint.Problem) {
			switch details := c.Details.(type) {
			case mapper.MisspeltKey:
				p.Help = "rename the key to " + details.Meant
				p.Fix = autofix.NewCorrection(p.Help, edit.Retext(c.doc, details.Key, details.Meant))
				setLoss(p, mistakes.LossOf(details.Meant))
			case mapper.MergeKey:
				p.Help = "copy the entries here; an alias works only for a whole value"
				setLoss(p, lossOfMerge(details, merges))
			}
			p.IsNoTypo = true
		})(pass, l)
	},
})

// lossOfMerge looks at the keys that a merge key would bring in.
func lossOfMerge(merge mapper.MergeKey, merges nearmiss.Merges) mistakes.Loss {
	if merge.IsAmongNames {
		return mistakes.Arguments
	}
	keys := []string{"parameters", "requestBody", "content", "name", "in", "schema", "$ref", "allOf", "properties", "type", "items", "required"}
	for _, k := range mapper.PreviewKeywords {
		keys = append(keys, k.Name)
	}
	loss := mistakes.Nothing
	for _, key := range keys {
		if merge.Map.Get(key) == nil && merges.Member(merge.Map, key).Key != nil && !loss.IsError() {
			loss = mistakes.LossOf(key)
		}
	}
	return loss
}
