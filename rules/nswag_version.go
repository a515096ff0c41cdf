package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/loadable"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.NSwagVersion),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "Some versions of the gateway's parser can't load the document.",
	Doc: `
The gateway's version of NSwag is unknown. The newest loads this document, but an older one rejects it, and then none
of the listener's tools is published. One emoji in a YAML file is enough, and so is a ´$ref´ such as
´#/paths/~1crates/get´. The message names the versions.
[What NSwag loads](../nswag.md#versions) lists every difference.

## How to fix it

Remove the emoji, or point the ´$ref´ to an entry under ´components´ that has a plain name. For other causes, follow the
finding's help.

´--unsafe-fixes´ removes emoji from descriptions and examples, and moves the targets of such references under
´components´. To keep the emoji, save the document as JSON.` + calibrateHint,
	HasRepairs: true,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(l.Operations) == 0 || len(l.VersionReasons) == 0 {
			return
		}
		faults := make([]nswag.Fault, len(l.VersionReasons))
		for i, reason := range l.VersionReasons {
			faults[i] = versionFault(reason).Fault
		}
		fixes := loadable.Fixes(l.Model, faults)
		for _, same := range withOneCause(l.VersionReasons, fixes) {
			reason, fault := same[0], versionFault(same[0])
			p := problemFor(reason)
			p.Outcome.One, p.AffectsAll = "the gateway may not load this document", true
			if reason.Effect == mapper.Drop {
				p.Outcome.One = "the gateway can't load this document" + lostTools(l)
			}
			p.Help, p.Fix = fault.Help, fixes[fault.Key]
			if fault.Limitation.IsAboutReferences() {
				p.Key = string(fault.Limitation)
				for _, other := range same {
					p.Parts = append(p.Parts, other.Key)
				}
			}
			if more := len(same) - 1; more > 0 {
				p.Cause += "; the same is true of " + wording.Count(more, "more reference")
			}
			pass.Report(p)
		}
	},
})

func versionFault(reason *mapper.Reason) *nswag.VersionFault {
	return reason.Details.(mapper.RejectedBySomeVersions).Fault
}

// withOneCause joins the references that have one limitation and one fix. A generated document can have thousands.
func withOneCause(reasons []*mapper.Reason, fixes map[string]*autofix.Fix) (groups [][]*mapper.Reason) {
	type cause struct {
		limitation nswag.Limitation
		fix        *autofix.Fix
	}
	indexes := map[cause]int{}
	for _, reason := range reasons {
		fault := versionFault(reason)
		c := cause{fault.Limitation, fixes[fault.Key]}
		if i, isKnown := indexes[c]; isKnown && c.fix != nil && c.limitation.IsAboutReferences() {
			groups[i] = append(groups[i], reason)
		} else {
			indexes[c], groups = len(groups), append(groups, []*mapper.Reason{reason})
		}
	}
	return groups
}
