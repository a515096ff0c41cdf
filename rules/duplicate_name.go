package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.DuplicateName),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "An earlier operation has the same tool name.",
	Doc: `
Names are compared after they are sanitized, across all listeners. Within a document, the later operation is dropped.
Across listeners the gateway's order is unknown: xmcplint drops the later one in the config, or else by path, but the
gateway may keep either. Names don't include the version, so a listener that is copied from v1 to v2 collides with itself.

## How to fix it

Give one of the operations another ´x-mcp-name´. Rename the newer one, since agents may already use the older name.`,
	OnProject: collisions(mapper.DuplicateName),
})

// collisions returns the OnProject of a rule about names. A collision is reported from either of its files.
func collisions(code mapper.Code) func(*lint.ProjectPass) {
	return func(pass *lint.ProjectPass) {
		for _, c := range pass.Collisions {
			if c.Code != code || !pass.Reports(c.Tool) && !pass.Reports(c.HolderTool) {
				continue
			}
			label, holderLabel := c.Labels()
			f := lint.Finding{
				Place:   lint.Place{At: c.Tool.NameAt, Label: label},
				Related: []lint.Place{{At: c.HolderTool.NameAt, Label: holderLabel}},
			}
			f.Key, f.Cause = c.Details.Describe()
			f.Help = "give one of them another x-mcp-name"
			if own, holder := c.Tool.Origin, c.HolderTool.Origin; own.Slug == holder.Slug && own.Version != holder.Version {
				f.Help = "tool names don't include the version: opt in only one version, or give this one another x-mcp-name"
			}
			if pass.IsInUnlistedBundle(c.Tool) != pass.IsInUnlistedBundle(c.HolderTool) {
				f.Help = "one of the files is a bundle; if the other is its source, rename nothing: " +
					"bundle the source again if it has moved or the bundle was edited, or else run xmcplint init"
			}
			if c.Effect == mapper.Drop {
				f.Outcome = isDropped
			}
			pass.Report(f, c.Tool)
		}
	}
}
