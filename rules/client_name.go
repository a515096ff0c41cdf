package rules

import (
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/clients"
)

var _ = register(&lint.Rule{
	ID:       "client-name",
	Severity: lint.Warning,
	Basis:    lint.Clients,
	Summary:  "A client rejects the tool's name.",
	Doc: `
The gateway allows 128 characters, but several clients allow fewer. Some put the server's name in front, so leave room.

## How to fix it

Choose a shorter name, with only letters, digits and underscores. A listener's slug counts too.` + aboutClients,
	OnTools: checkClientNames,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		// OnTools doesn't get a tool that is partly unknown, although its name may be known.
		checkClientNames(pass, slices.DeleteFunc(mapper.Listed(app.Tools), func(t *mapper.Tool) bool { return !t.Unresolved || t.HasUnknownName }))
	},
})

func checkClientNames(pass *lint.Pass, tools []*mapper.Tool) {
	for limit := range clients.LimitsOf(pass.Settings.Clients) {
		for _, tool := range tools {
			var what, advice string
			switch {
			case limit.NameLength > 0 && len(tool.Name) > limit.NameLength:
				what = fmt.Sprintf("the name has %d characters, and the limit is %d", len(tool.Name), limit.NameLength)
				advice = "choose a shorter name"
			case limit.NamePattern != nil && !limit.NamePattern.Matches(tool.Name):
				what = "the name " + wording.Quote(tool.Name) + " doesn't match " + limit.NamePattern.Text
				advice = "choose a name that matches"
			default:
				continue
			}
			p := breach(pass.Settings, limit, tool.NameAt, "", what, advice)
			p.Details = tool.Name
			pass.Report(p, tool)
		}
	}
}
