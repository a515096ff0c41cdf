package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.ParamBodyCollision),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A path or query parameter has the same name as a top-level body property.",
	Doc: `
Parameters and body properties become the arguments of one flat object, where each name can appear only once. A nested
property doesn't collide.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Operations {
			var found []*mapper.Reason
			for _, reason := range op.Reasons {
				if reason.Code == mapper.ParamBodyCollision {
					found = append(found, reason)
				}
			}
			if len(found) > 0 {
				pass.Report(collidingArguments(found), &op.Tool)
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
