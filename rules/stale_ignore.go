package rules

import (
	"xmcplint/lint"
)

var _ = register(&lint.Rule{
	ID:       lint.StaleIgnoreID,
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "An ignore in the config matches no finding.",
	Doc: `
An entry that remains after its finding is fixed would hide the next one. This is checked only when a run covers the
whole project, or the one file that the entry names.

## How to fix it

Remove the entry. If the finding still exists, correct the entry's ´file´ or ´operation´.`,
})
