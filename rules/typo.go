package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/mistakes"
)

// The lint package reports this rule's errors itself, since a typo's finding replaces those of other rules.
var _ = register(&lint.Rule{
	ID:       lint.TypoID,
	Severity: lint.Error,
	Basis:    lint.OpenAPI,
	Summary:  "Wrong indentation or a misspelt keyword changes a tool.",
	Doc: `
NSwag skips a key that it doesn't know. If ´content´ has the same indentation as ´requestBody´, or ´required´ lacks a
letter, the document still loads, but the tool is not what you meant.

## How to fix it

Change the lines as the finding shows them. If it shows several corrections, choose the one that you meant.

xmcplint tries the corrections that could undo such a mistake, and shows the one after which every key is where OpenAPI
allows it. ´--unsafe-fixes´ applies it. If several corrections fit, all are shown and none is applied.

A typo that causes another error, such as ´document-rejected´, is reported under that rule. So is a misspelling that
another rule warns about, unless it costs the tool its arguments. Turning this rule off also
turns off the search for those. [Typos](../typos.md) says which mistakes are found.

A key at the end of a text, an example or an extension may belong to that value. It gets only a warning, and no fix.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) { reportMistakes(pass, l, mistakes.SwallowedKey) },
})
