package rules

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

const verifyLocalApp = "start the app, then run: xmcplint verify http://localhost:7071" + azure.Route

// azureReasons returns the OnApp of a rule that reports one of the codes of package azure.
func azureReasons(code mapper.Code, generalHelp string) func(*lint.Pass, *azure.App) {
	return func(pass *lint.Pass, app *azure.App) {
		report := func(reason *mapper.Reason, tools ...*mapper.Tool) {
			p := problemFor(reason)
			p.Help = cmp.Or(reason.Details.(azure.Problem).Help, generalHelp)
			switch {
			case reason.Effect == mapper.Doubt:
				p.Outcome = lint.Outcome{One: "is uncertain", Many: "are uncertain"}
			case reason.Effect == mapper.Drop && len(tools) == 0:
				p.Outcome.One, p.AffectsAll = "the app serves no tools", true
			}
			pass.Report(p, tools...)
		}
		for _, reason := range app.Reasons {
			if reason.Code == code {
				report(reason)
			}
		}
		for _, tool := range app.Tools {
			for _, reason := range tool.Reasons {
				if reason.Code == code && !slices.Contains(app.Reasons, reason) {
					report(reason, tool)
				}
			}
		}
	}
}
