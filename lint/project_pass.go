package lint

import (
	"slices"

	"xmcplint/mapper"
)

// ProjectPass is the run of the rules that compare the tools of several listeners. It has only their summaries.
type ProjectPass struct {
	Settings *Settings
	// Collisions are those between the tools of all listeners.
	Collisions []Collision
	// Servers are the gateway, then each app.
	Servers []Server

	rule       *Rule
	background map[*Subject]bool
	bundles    map[string]bool
	findings   []*Finding
}

// Collision is a collision with its two tools.
type Collision struct {
	mapper.Collision
	Tool, HolderTool *Tool
}

// Server is the tool list that agents get from one MCP server.
type Server struct {
	// App is the folder of a Functions app, or "" for the gateway.
	App   string
	Tools []*Tool
}

// Reports reports whether a tool is in a file that the run reports on.
func (p *ProjectPass) Reports(tool *Tool) bool { return !p.background[tool.Subject] }

// IsInUnlistedBundle reports whether a tool is in a bundle that no config lists, and so is probably a copy.
func (p *ProjectPass) IsInUnlistedBundle(tool *Tool) bool { return p.bundles[tool.Origin.File] }

// Report records a finding about some tools, and fills in its rule and severity.
func (p *ProjectPass) Report(f Finding, tools ...*Tool) {
	f.Rule, f.Severity = p.rule, p.Settings.severity(p.rule, f.Severity)
	for _, tool := range tools {
		f.Source, f.Affected = tool.Origin.File, append(f.Affected, Affected{Subject: tool.Subject})
	}
	p.findings = append(p.findings, &f)
}

// newProjectPass settles the listeners' names. A tool that loses its name is replaced by a dropped copy.
func newProjectPass(settings *Settings, listeners []*Listener, apps []*App) *ProjectPass {
	p := &ProjectPass{Settings: settings, background: map[*Subject]bool{}, bundles: map[string]bool{}}
	var slots []**Tool
	var claims []mapper.Claim
	for _, l := range listeners {
		l.Tools, p.bundles[l.File] = slices.Clone(l.Tools), l.BundleOf+l.EditedBundleOf != "" && l.Deployment != Deployed
		for i, tool := range l.Tools {
			if l.Background {
				p.background[tool.Subject] = true
			}
			if i < len(l.Tools)-l.replaced {
				claim := mapper.Claim{Name: tool.Name, Origin: &tool.Origin, Dropped: tool.Verdict == mapper.Dropped}
				claim.KeepsNameIfDropped = l.keepsDroppedNames
				slots, claims = append(slots, &l.Tools[i]), append(claims, claim)
			}
		}
	}
	for _, c := range mapper.FindCollisions(claims) {
		loser := slots[c.Loser]
		if c.Effect == mapper.Drop {
			dropped := **loser
			dropped.Verdict, dropped.Codes = mapper.Dropped, slices.Concat([]mapper.Code{c.Code}, dropped.Codes)
			dropped.drops++
			*loser = &dropped
		}
		p.Collisions = append(p.Collisions, Collision{c, *loser, *slots[c.Holder]})
	}

	var gateway Server
	for _, l := range listeners {
		gateway.Tools = appendListed(gateway.Tools, l.Tools)
	}
	p.Servers = []Server{gateway}
	for _, app := range apps {
		p.Servers = append(p.Servers, Server{app.Folder, appendListed(nil, app.Summaries)})
	}
	return p
}

func appendListed(listed, tools []*Tool) []*Tool {
	for _, tool := range tools {
		if tool.Verdict != mapper.Dropped {
			listed = append(listed, tool)
		}
	}
	return listed
}
