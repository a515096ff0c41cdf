package rules

import (
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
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
An update with an empty list changes nothing either, and is a warning.

## How to fix it

Correct the target, or remove the action. See [overlays](../overlays.md).

If a path has moved and only one other path fits, ´--unsafe-fixes´ writes that into the overlay. Check that it is the same
operation.`,
	OnOverlay: func(pass *lint.Pass, _ *mapper.MappedListener, overlay *bundle.OverlayEffects) {
		var causes []string
		byCause := map[string][]bundle.Unmatched{}
		for _, u := range overlay.Unmatched {
			if byCause[u.Cause()] == nil {
				causes = append(causes, u.Cause())
			}
			byCause[u.Cause()] = append(byCause[u.Cause()], u)
		}
		for _, cause := range causes {
			pass.Report(unmatchedActions(overlay.Document, byCause[cause]))
		}
		for _, at := range overlay.EmptyLists {
			p := problem(at, "empty list", "an update adds to a list, so this empty list changes nothing",
				"to empty or replace a list, remove it with remove: true, and add the new one to its parent in the next action")
			p.Severity = lint.Warning
			pass.Report(p)
		}
	},
})

// unmatchedActions makes one problem of the actions that have one cause.
func unmatchedActions(overlay *document.Document, actions []bundle.Unmatched) lint.Problem {
	first := actions[0]
	p := problem(first.Query.At, "", wording.Shorten(first.Query.Text, 200)+" matches nothing",
		"correct the JSONPath, or remove the action if it is no longer needed")
	if first.Missing != "" {
		p.Cause += ", because " + wording.Quote(first.Missing) + " was not found"
	}
	if first.IsBehindRef {
		p.Help = "a target doesn't follow a $ref, so select the place that the $ref points to, such as $.components.schemas.Order"
	} else if len(first.Similar) > 0 {
		p.Help += "; did you mean " + wording.ChoicesOf(first.Similar[:min(len(first.Similar), 5)], wording.Quote) + "?"
	}
	var changes []*edit.Change
	tools := 0
	for i, u := range actions {
		p.Parts, changes = append(p.Parts, u.Query.Text), append(changes, withNewPath(overlay, u))
		if u.OptsIn {
			tools++
		}
		if i > 0 && i <= maxShownActions {
			p.Related = append(p.Related, mapper.Place{At: u.Query.At, Label: "the same cause"})
		}
	}
	p.Outcome.One = "the overlay's action has no effect"
	if len(actions) > 1 {
		p.Outcome.One = fmt.Sprintf("%d actions of the overlay have no effect", len(actions))
	}
	if len(actions) == 1 && tools == 1 {
		p.Outcome.One += ", so its tool is not published"
	} else if tools > 0 {
		p.Outcome.One += ", so " + wording.Count(tools, "tool") + wording.Plural(tools, " is", " are") + " not published"
	}
	if !slices.Contains(changes, nil) {
		p.Fix = autofix.NewCorrection("write the new path into the overlay", edit.All(changes...))
	}
	return p
}

const maxShownActions = 3

// withNewPath returns nil unless exactly one path fits.
func withNewPath(overlay *document.Document, u bundle.Unmatched) *edit.Change {
	target := u.Query.WithKey(u.Missing, u.NewPath())
	if u.NewPath() == "" || target == "" {
		return nil
	}
	return edit.Retext(overlay, u.Query.Node, target)
}
