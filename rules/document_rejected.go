package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/loadable"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.DocumentRejected),
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "The gateway's parser can't load the document, so none of its tools is published.",
	Doc: `
The gateway parses with NSwag, which fails on a YAML or JSON syntax error. It also fails on one bad field anywhere,
even in an operation that isn't opted in, or in a component that nothing uses. Other tools accept many such fields.

Each bad field is reported at its line, together with the operations' other drop reasons. A syntax error hides the other
findings until you fix it. If its cause is a [typo](../typos.md), the finding shows the corrected lines.

## How to fix it

Correct what the message names, at the reported line. For a syntax error, check the indentation, quotes and colons there
and on the lines above. For a ´$ref´ to another file, upload a [bundle](../bundle.md) instead.

´--unsafe-fixes´ fixes the causes that have one clear remedy, such as ´required: true´ on a property, a bound that is
too large, or a missing ´responses´. [What NSwag loads](../nswag.md#fixes) lists them.`,
	HasRepairs: true,
	Typos:      lint.TyposAnywhere,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(l.Model.Faults) == 0 {
			return
		}
		outcome := "the gateway can't load this document" + lostTools(l)
		found := mistakesOf(pass, l)
		split, faults := needsBundle(l, found)
		if len(split.Parts) > 0 {
			split.Outcome.One, split.AffectsAll = outcome, true
			pass.Report(split)
		}
		fixes := loadable.Fixes(l.Model, faults)
		for _, fault := range faults {
			p := problem(fault.At, fault.Key, fault.Message, fault.Help)
			p.Outcome.One, p.AffectsAll, p.Fix = outcome, true, fixes[fault.Key]
			p.IsNoTypo = fault.Kind == nswag.RequiredOnProperty || fault.Kind == nswag.MisplacedKeyword
			if m := found.Behind(fault); m != nil && m.Fix != nil && (p.Fix == nil || fault.Kind == nswag.UnreachableReference) {
				p.Help, p.Fix, p.IsNoTypo = m.Help, m.Fix, !m.MayBeTypo
			}
			if fault.Opened.Source != nil {
				p.Related = []mapper.Place{{At: fault.Opened, Label: "while reading what begins here"}}
			}
			pass.Report(p)
		}
	},
})

// needsBundle joins the faults that come from references to other files, and returns the other faults.
func needsBundle(l *mapper.MappedListener, found *mistakes.Found) (lint.Problem, []nswag.Fault) {
	var others []nswag.Fault
	var first *document.Node
	var keys []string
	references := map[*document.Node]bool{}
	for _, fault := range l.Model.Faults {
		if ref := fileReference(fault); ref != nil && found.Behind(fault) == nil {
			first, keys, references[ref] = cmp.Or(first, ref), append(keys, fault.Key), true
		} else {
			others = append(others, fault)
		}
	}
	if first == nil {
		return lint.Problem{}, others
	}
	cause := "the reference " + wording.Quote(first.Text) + " points"
	if more := len(references) - 1; more > 0 {
		cause = fmt.Sprintf("the reference %s and %d more point", wording.Quote(first.Text), more)
	}
	p := problem(l.Document.Span(first), "other files",
		cause+wording.Plural(len(references), " to another file", " to other files")+", but the gateway has only this document",
		nswag.BundleHelp)
	p.Parts = keys
	return p, others
}

// fileReference returns the reference to another file that is at fault, or that is in the place of the value at fault.
func fileReference(fault nswag.Fault) *document.Node {
	ref := fault.Member.Value
	if fault.Kind == nswag.ExternalReference {
		return ref
	}
	if fault.Kind == nswag.MalformedReference { // such as a schema's bare name
		return nil
	}
	if fault.Member.Key.Scalar() != "$ref" {
		ref = ref.Get("$ref")
	}
	if file, _, _ := strings.Cut(ref.Scalar(), "#"); strings.Contains(file, ".") && !strings.Contains(file, "://") {
		return ref
	}
	return nil
}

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
