package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/mistakes"
	"xmcplint/rules/internal/validate"
)

var _ = register(&lint.Rule{
	ID:       "invalid-input",
	Severity: lint.Error,
	Basis:    lint.OpenAPI,
	Summary:  "A parameter or a schema doesn't reach the tool as it is written.",
	Doc: `
NSwag skips what it doesn't know, so the tool is published, but not as you meant it. This rule reports:

- a key that OpenAPI doesn't have, such as ´props´ or ´maxLenght´, and a parameter without ´in´;
- a keyword that means nothing for its type, such as ´minimum´ on a string or ´enum´ on an array;
- limits that contradict each other;
- a name in ´required´ that is not a property, and a path parameter that is not in the path.

It is an error if the tool loses or gains an argument, a type, a ´required´, an allowed value or a limit, or if no call
can be valid. Otherwise it is a warning. Examples and extensions are not checked.

## How to fix it

Correct the key or the value as the help says. Start a key of your own with ´x-´.

´--unsafe-fixes´ corrects it if there is only one sensible reading. [Mistakes](../typos.md) lists the kinds.`,
	Typos: lint.TyposNearby,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		reportMistakes(pass, l, mistakes.InvalidInput)
		reader := schema.NewOpenAPIReader(l.Model)
		schemas := newSchemaChecker(pass, func(s *mapper.Schema) (problems []lint.Problem) {
			for _, m := range append(mistakes.UnknownRequirements(reader, l.Document, s), mistakes.Contradictions(l.Document, s)...) {
				problems = append(problems, problemOf(blameOverlay(m, pass.Hidden)))
			}
			return problems
		})
		inPaths := pathMistakesOf(pass, l)
		for _, op := range l.Operations {
			schemas.check(&op.Tool)
			schemas.checkPart(&op.Tool, op.Body)
			for _, m := range inPaths[op].InParameters {
				pass.Report(problemOf(m), &op.Tool)
			}
			for _, parameter := range op.Parameters {
				for _, p := range invalidities(l.Document, validate.Style(parameter)) {
					pass.Report(p, &op.Tool)
				}
			}
		}
	},
})

func invalidities(doc *document.Document, found []validate.Problem) []lint.Problem {
	var problems []lint.Problem
	for _, invalid := range found {
		p := problem(doc.Span(invalid.At), invalid.Key, invalid.Message, invalid.Help)
		if setLoss(&p, mistakes.Nothing); invalid.AllowsNoValue {
			setLoss(&p, mistakes.NoValidCall)
		}
		problems = append(problems, p)
	}
	return problems
}

// blameOverlay rewords the mistake for a required name whose property is in the source, but not in the bundle.
func blameOverlay(m *mistakes.Mistake, hidden []bundle.HiddenArgument) *mistakes.Mistake {
	for _, h := range hidden {
		if m.Key == "required "+h.Name {
			m.Loss, m.Fix, m.MayBeTypo = mistakes.NoValidCall, nil, false
			m.Cause = "the overlay hides " + wording.Quote(h.Name) + ", but the API requires it"
			m.Help = "remove the action that hides it; if the handler supplies the value, remove the name from required in another action"
		}
	}
	return m
}
