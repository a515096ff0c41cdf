package rules

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "azure-unknown-setting",
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "host.json has a setting that the MCP extension doesn't read.",
	Doc: `
The settings under ´extensions.mcp´ are ´instructions´, ´serverName´, ´serverVersion´, ´encryptClientState´,
´messageOptions.useAbsoluteUriForEndpoint´ and ´system.webhookAuthorizationLevel´. Any other key has no effect.

## How to fix it

Correct the key's spelling, move it to the right level, or remove it.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		if app.Host != nil {
			checkHostSettings(pass, app.Host, app.Host.Root.Folded("extensions", "mcp"), "")
		}
	},
})

var azureSettings = []string{"instructions", "serverName", "serverVersion", "encryptClientState", "messageOptions",
	"messageOptions.useAbsoluteUriForEndpoint", "system", "system.webhookAuthorizationLevel"}

func checkHostSettings(pass *lint.Pass, host *document.Document, section *document.Node, prefix string) {
	for key, value := range section.Members() {
		// .NET also reads "a:b" as b inside a.
		name := prefix + strings.ReplaceAll(key.Text, ":", ".")
		isKnown := func(setting string) bool { return strings.EqualFold(setting, name) }
		if slices.ContainsFunc(azureSettings, isKnown) && !strings.Contains(key.Text, ".") {
			checkHostSettings(pass, host, value, name+".")
			continue
		}
		help := "remove it"
		if meant := wording.Closest(name, azureSettings); meant != "" {
			help = "use " + wording.Quote(strings.TrimPrefix(meant, prefix)) + " instead"
		}
		for _, setting := range azureSettings {
			if parent, last, _ := strings.Cut(setting, "."); strings.EqualFold(last, name[strings.LastIndex(name, ".")+1:]) {
				help = `write it as "` + parent + `": {"` + last + `": …}`
			}
		}
		pass.Report(problem(host.Span(key), name, "the MCP extension ignores the setting "+wording.Quote(name), help))
	}
}
