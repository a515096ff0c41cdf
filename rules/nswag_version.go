package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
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
			faults[i] = reason.Details.(mapper.RejectedBySomeVersions).Fault.Fault
		}
		fixes := loadable.Fixes(l.Model, faults)
		for i, reason := range l.VersionReasons {
			p := problemFor(reason)
			p.Outcome.One, p.AffectsAll = "the gateway may not load this document", true
			if reason.Effect == mapper.Drop {
				p.Outcome.One = "the gateway can't load this document" + lostTools(l)
			}
			p.Help, p.Fix = faults[i].Help, fixes[faults[i].Key]
			pass.Report(p)
		}
	},
})
