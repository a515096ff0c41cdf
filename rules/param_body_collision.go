package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/repair"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.ParamBodyCollision),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A path or query parameter has the same name as a top-level body property.",
	Doc: `
Parameters and body properties become the arguments of one flat object, where each name can appear only once. A nested
property doesn't collide.

## How to fix it

Rename the parameter or the property, and change the handler to match. If both hold the same value, remove the property
from the body, and let the handler read the parameter.

´--unsafe-fixes´ gives the operation its own copy of the body's schema without the property, if that is ´readOnly´, or
if it is optional and the parameter is in the path. A [bundle](../bundle.md#repairs) does so only for ´readOnly´,
because an optional property may carry a new value, or the handler may need it.`,
	HasRepairs: true,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		repairer := repair.New(l.Model)
		for _, op := range l.Operations {
			var found []*mapper.Reason
			for _, reason := range op.Reasons {
				if reason.Code == mapper.ParamBodyCollision {
					found = append(found, reason)
				}
			}
			if len(found) > 0 {
				p := collidingArguments(found)
				offerOmission(repairer, op, found, &p)
				pass.Report(p, &op.Tool)
			}
		}
	},
})

// More pairs than this are counted, but their lines are not shown.
const maxShownCollisions = 10

// collidingArguments makes one problem of all of an operation's collisions.
func collidingArguments(found []*mapper.Reason) lint.Problem {
	p := problemFor(found[0])
	p.Key, p.Help = "", "rename the parameter or the property"
	for _, reason := range found {
		p.Parts = append(p.Parts, reason.Key)
	}
	if len(found) == 1 {
		return p
	}
	p.Cause = wording.ListOf(p.Parts, wording.Quote) + " are each both a parameter and a body property"
	p.Help, p.Related = "in each pair, rename the parameter or the property", slices.Clone(p.Related)
	for _, reason := range found[1:min(len(found), maxShownCollisions)] {
		p.Related = append(append(p.Related, reason.Place), reason.Related...)
	}
	return p
}

// offerOmission leaves the colliding properties out of the body, if a call can do without all of them.
func offerOmission(repairer *repair.Repairer, op *mapper.Operation, found []*mapper.Reason, p *lint.Problem) {
	if op.Body == nil || op.BodyNode == nil || len(found) > maxShownCollisions {
		return
	}
	var names []string
	required, isGuess := op.Body.RequiredNames(), false
	for _, reason := range found {
		collision := reason.Details.(mapper.ParameterInBodyToo)
		isReadOnly := slices.ContainsFunc(op.Body.Properties, func(property mapper.Property) bool {
			return property.Name == collision.Name && property.Schema.ReadOnly
		})
		if !isReadOnly && (required[collision.Name] || collision.In != mapper.InPath) {
			return
		}
		names, isGuess = append(names, collision.Name), isGuess || !isReadOnly
	}
	if isGuess {
		p.Help += "; if the handler doesn't need it in the body, remove the property"
	} else {
		p.Help += "; since the property is readOnly, you can also remove it from this operation's body"
	}
	change, obstacle := repairer.WithoutProperties(op.Node.Get("requestBody"), op.BodyNode, names)
	offerForAllCallers(p, "leave "+wording.ListOf(names, wording.Quote)+" out of this operation's body", change, obstacle)
	if p.Fix != nil && isGuess {
		p.Fix.Kind = autofix.Guess
	}
}
