package rules

import (
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "truncated-description",
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "An unquoted description is cut short, because # starts a YAML comment.",
	Doc: `
In unquoted YAML text, a space followed by ´#´ starts a comment. So ´Finds order #42 by its number´ reaches agents as
´Finds order´. This rule checks the descriptions of tools and of their arguments. A comment after a finished sentence
is not reported, and neither is an ordinary one with a space after the ´#´.

## How to fix it

Put the whole text in quotes.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		doc := l.Document
		// A bundle has lost its sources' comments.
		if doc.Origin == nil && !strings.Contains(doc.Text, " #") {
			return
		}
		inSchema := func(s *mapper.Schema) []lint.Problem {
			problems := truncation(doc, s.Node.Get("description"))
			if problems != nil {
				problems[0].Key = "schema " + s.Subject().Key()
			}
			return problems
		}
		schemas := newSchemaChecker(pass, inSchema)
		for _, op := range l.Operations {
			for _, p := range truncation(doc, op.Node.Folded(string(op.DescriptionFrom))) {
				pass.Report(p, &op.Tool)
			}
			for _, parameter := range op.Parameters {
				for _, p := range truncation(doc, parameter.Node.Get("description")) {
					p.Key = "parameter " + parameter.Name
					pass.Report(p, &op.Tool)
				}
			}
			schemas.check(&op.Tool)
		}
	},
})

// "#42" and "# of items" go on with the sentence.
var restOfSentence = regexp.MustCompile(`^ (#[^\s#]|# of )[^\r\n]*`)

// truncation returns one problem or none.
func truncation(doc *document.Document, text *document.Node) []lint.Problem {
	if text.Scalar() == "" || strings.ContainsAny(text.Text[len(text.Text)-1:], ".!?") {
		return nil
	}
	at := doc.Span(text).Original()
	source, end := at.Source, at.Start
	if end == len(source.Text) || strings.ContainsAny(source.Text[end:end+1], `"'|>`) {
		return nil // it is in quotes, or a block
	}
	// For text over several lines, the span is only its start, so look for its last word.
	lastWord := text.Text[strings.LastIndexAny(text.Text, " \n")+1:]
	for range strings.Count(text.Text, lastWord) {
		distance := strings.Index(source.Text[end:], lastWord)
		if distance < 0 {
			return nil
		}
		end += distance + len(lastWord)
	}
	rest := restOfSentence.FindString(source.Text[end:])
	if rest == "" {
		return nil
	}
	cause := "the description ends after " + wording.Quote(lastWord) + ", because YAML reads the rest as a comment"
	return []lint.Problem{problem(source.Range(end+1, end+len(rest)), "", cause, "put the whole text in quotes")}
}
