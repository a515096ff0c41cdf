package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "azure-literal-key",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A client's config has a function key in plain text.",
	Doc: `
Anyone who can read the file can call every tool. xmcplint never prints the key, or any other value in this file.
A placeholder, such as ´${input:key}´, ´<key>´ or ´your key here´, is not reported.

## How to fix it

Renew the key in Azure, since others may have seen it. Then take it from a prompt or the environment, as in
´${input:key}´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, entry := range app.Clients {
			report := func(key azure.Key, where string) {
				if key.Form == azure.PlainTextKey {
					pass.Report(problem(key.At, entry.Name+" "+where,
						"the entry "+wording.Quote(entry.Name)+" has a key in plain text in "+where,
						"renew the key, and take it from a prompt or the environment, as in ${input:key}"))
				}
			}
			report(entry.HeaderKey, "x-functions-key")
			report(entry.QueryKey, "?code=")
		}
	},
})
