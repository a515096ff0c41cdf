package rules

import (
	"regexp"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "empty-description",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "The tool's description tells an agent nothing.",
	Doc: `
An agent chooses a tool by its description. A placeholder such as ´TODO´, a copy of the name, or a text such as ´Get All´
doesn't help it to choose. If an operation has no ´x-mcp-description´, ´fallback-description´ reports that instead.

This also reports a description that ´xmcplint enable´ made up, such as ´Post tag (POST /api/v1/tag).´, until you
rewrite it.

## How to fix it

Say what the tool does, what it returns and when to call it.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Operations {
			if op.DescriptionFrom == mapper.DescriptionKey && optin.HasMadeUpDescription(op) {
				const cause = "the description was made up from the operation's name"
				pass.Report(problem(op.DescriptionAt, "", cause, describeTheTool), &op.Tool)
			}
		}
	},
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		for _, tool := range tools {
			if tool.Origin.Kind == mapper.ListenerOperation && tool.DescriptionFrom != mapper.DescriptionKey {
				continue
			}
			if cause, isUseless := uselessDescription(tool); isUseless {
				pass.Report(problem(tool.DescriptionAt, "", cause, describeTheTool), tool)
			}
		}
	},
})

const describeTheTool = "say what the tool does, what it returns and when to call it"

// IsUsefulDescription reports whether the rule empty-description accepts a tool's description.
func IsUsefulDescription(tool *mapper.Tool) bool {
	_, isUseless := uselessDescription(tool)
	return !isUseless
}

func uselessDescription(tool *mapper.Tool) (cause string, isUseless bool) {
	letters := func(text string) string { return strings.ReplaceAll(mapper.Sanitize(text), "_", "") }
	repeatsName := func() bool {
		words, name := letters(tool.Description), letters(tool.Name)
		return len(words) > len(tool.Description)/2 && (words == name || letters(tool.Origin.Slug)+words == name)
	}
	switch {
	case strings.TrimSpace(tool.Description) == "":
		return "the tool has no description", true
	case placeholder.MatchString(tool.Description):
		return "the description is a placeholder", true
	case withoutSubject.MatchString(optin.WithoutLabel(tool.Description, tool.Origin)):
		return "the description doesn't say what the tool works on", true
	case len(tool.Description) <= 2*len(tool.Name) && repeatsName():
		return "the description only repeats the tool's name", true
	}
	return "", false
}

// "Todo" alone is a placeholder, but a tool may well be about todo items.
var placeholder = regexp.MustCompile(`^[^\pL\pN]*(?:(?i:todo|tbd|tba|fixme|xxx+|n/?a|none|null|test|string|placeholder|` +
	`description|(?:add |your )?description (?:goes )?here|no description)?[^\pL\pN]*$|` +
	`(?i:lorem ipsum|(?:todo|fixme|tbd) ?:)|TODO\b|FIXME\b)`)

// withoutSubject is what generators make of the name of a method, such as get_all.
var withoutSubject = regexp.MustCompile(`(?i)^(?:get|list|read|find|fetch|retrieve|search|show|index|create|add|post|put|` +
	`(?:partial[ _])?update|edit|patch|delete|remove|destroy)(?:[ _](?:all|one|many|by[ _]id))*\.?\s*$`)
