package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/clients"
)

var _ = register(&lint.Rule{
	ID:       "client-schema",
	Severity: lint.Warning,
	Basis:    lint.Clients,
	Summary:  "A client rejects something in the tool's input or output schema.",
	Doc: `
For a listener, this rule looks at the preview. Without a gateway profile it is unknown which keywords the gateway
copies, so a finding about a keyword is only a warning. For a Functions app, it looks at the schema as it is served.

## How to fix it

Rewrite or remove the keyword that the message names. For example, give an array its ´items´.` + aboutClients,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		var onEachSchema []*clients.Limit
		sizes := clients.Sizes{}
		for limit := range clients.LimitsOf(pass.Settings.Clients) {
			if limit.Schema != nil {
				onEachSchema = append(onEachSchema, limit)
			}
			for _, tool := range tools {
				if limit.Input != nil && limit.Input.IsBrokenBy(tool.Input, sizes) {
					what := "the input has " + limit.Input.What
					pass.Report(breach(pass.Settings, limit, tool.Input.At, "", what, limit.Input.Help), tool)
				}
				if limit.Output == nil || tool.Output == nil {
					continue
				}
				if broken := firstBreach(limit.Output, tool.Output, map[*mapper.Schema]bool{}); broken != nil {
					what := "the output schema has " + limit.Output.What
					pass.Report(breach(pass.Settings, limit, broken.At, "", what, limit.Output.Help), tool)
				}
			}
		}
		if len(onEachSchema) == 0 {
			return
		}
		schemas := newSchemaChecker(pass, func(s *mapper.Schema) (problems []lint.Problem) {
			for _, limit := range onEachSchema {
				if limit.Schema.IsBrokenBy(s) {
					problems = append(problems, schemaBreaches(pass.Settings, limit, s)...)
				}
			}
			return problems
		})
		for _, tool := range tools {
			schemas.check(tool)
		}
	},
})

// firstBreach returns the first schema in or below s that breaks a limit, or nil.
func firstBreach(limit *clients.SchemaLimit, s *mapper.Schema, seen map[*mapper.Schema]bool) *mapper.Schema {
	if seen[s] {
		return nil
	}
	seen[s] = true
	if limit.IsBrokenBy(s) {
		return s
	}
	for child := range s.Children() {
		if broken := firstBreach(limit, child, seen); broken != nil {
			return broken
		}
	}
	return nil
}

// schemaBreaches returns no problem if the gateway is known to leave out the keyword at fault.
func schemaBreaches(settings *lint.Settings, limit *clients.Limit, s *mapper.Schema) []lint.Problem {
	shape, subject := limit.Schema, s.Subject()
	p := breach(settings, limit, s.At, subject.Key(), subject.String()+" has "+shape.What, shape.Help)
	if s.Verbatim || shape.Keyword == nil {
		return []lint.Problem{p}
	}
	handling := settings.Profile.Keywords.Of(shape.Keyword)
	if handling == mapper.Ignores {
		return nil
	}
	if handling == mapper.NotObserved || shape.MayBeRewritten {
		p.Severity, p.Cause = "", p.Cause+" if the gateway copies it"
	}
	return []lint.Problem{p}
}
