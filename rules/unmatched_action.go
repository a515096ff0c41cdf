package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "unmatched-action",
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "An action of an overlay matches nothing in the document.",
	Doc: `
Such an action changes nothing, and other tools skip it silently. But if a path was renamed when the document was
generated again, its tool is now lost. If a property was renamed, an argument that the action hid is now shown.

## How to fix it

Correct the target, or remove the action. See [overlays](../overlays.md).`,
	OnOverlay: func(pass *lint.Pass, _ *mapper.MappedListener, overlay *bundle.OverlayEffects) {
		for _, u := range overlay.Unmatched {
			cause := wording.Shorten(u.Query.Text, 200) + " matches nothing"
			advice := "correct the JSONPath, or remove the action if it is no longer needed"
			if u.Missing != "" {
				cause += ", because " + wording.Quote(u.Missing) + " was not found"
			}
			if u.IsBehindRef {
				advice = "a target doesn't follow a $ref, so select the place that the $ref points to, " +
					"such as $.components.schemas.Order"
			} else if u.Similar != "" {
				advice += "; did you mean " + wording.Quote(u.Similar) + "?"
			}
			p := problem(u.Query.At, u.Query.Text, cause, advice)
			p.Outcome.One = "the overlay's action has no effect"
			if u.OptsIn {
				p.Outcome.One += ", so its tool is not published"
			}
			pass.Report(p)
		}
	},
})
