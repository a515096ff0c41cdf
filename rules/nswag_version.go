package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.NSwagVersion),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "Some versions of the gateway's parser can't load the document.",
	Doc: `
The gateway's version of NSwag is unknown. The newest loads this document, but an older one rejects it, and then none
of the listener's tools is published. One emoji in a YAML file is enough.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(l.Operations) == 0 {
			return
		}
		for _, reason := range l.VersionReasons {
			p := problemFor(reason)
			p.Outcome.One, p.AffectsAll = "the gateway may not load this document", true
			if reason.Effect == mapper.Drop {
				p.Outcome.One = "the gateway can't load this document" + lostTools(l)
			}
			p.Help = reason.Details.(mapper.RejectedBySomeVersions).Fault.Help
			pass.Report(p)
		}
	},
})
