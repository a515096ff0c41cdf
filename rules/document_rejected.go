package rules

import (
	"fmt"
	"regexp"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/loadable"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.DocumentRejected),
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "The gateway's parser can't load the document, so none of its tools is published.",
	Doc: `
The gateway parses with NSwag, which fails on one bad field anywhere: also in an operation that isn't opted in, or in
a component that nothing uses. Other tools accept many of these documents. Each cause is reported at its line, and
the operations' other drop reasons are still reported.

´--unsafe-fixes´ fixes the causes that have one clear remedy, such as ´required: true´ on a property, a bound that is
too large, or a missing ´responses´. [What NSwag loads](../nswag.md#fixes) lists them.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(l.Model.Faults) == 0 {
			return
		}
		fixes, outcome := loadable.Fixes(l.Model, l.Model.Faults), "the gateway can't load this document"+lostTools(l)
		for _, fault := range l.Model.Faults {
			p := problem(fault.At, fault.Key, fault.Message, fault.Help)
			p.Outcome.One, p.AffectsAll, p.Fix = outcome, true, fixes[fault.Key]
			if fault.Opened.Source != nil {
				p.Related = []mapper.Place{{At: fault.Opened, Label: "while reading what begins here"}}
			}
			pass.Report(p)
		}
	},
})

var optInText = regexp.MustCompile(`(?m)^[^#\n]*?x-mcp-enabled["']?\s*:\s*["']?(?i:true)`)

func lostTools(l *mapper.MappedListener) string {
	switch count := len(l.Operations); {
	case count == 1:
		return ", so its tool is not published"
	case count > 1:
		return fmt.Sprintf(", so none of its %d tools is published", count)
	case l.Document.Err != nil && optInText.MatchString(l.Document.Text):
		return ", so none of its tools is published"
	}
	return ""
}
