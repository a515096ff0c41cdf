package workspace

import (
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// settingsOf combines a project's config and gateway profile with the command's options.
func (l *loader) settingsOf(p *Project) lint.Settings {
	settings := lint.Settings{
		Handlers: p.Config.Handlers, Clients: p.Config.Clients, Severities: p.Config.Severities,
		Profile: p.linted.Settings.Profile,
	}
	if l.Options.Clients != nil {
		settings.Clients = l.Options.Clients
	}
	// The base is judged by the head's standards, or a stricter config would make old findings new.
	// Only what describes the gateway at the time, such as its handlers, stays the base's own.
	if head := l.projectInHead(p); head != nil {
		other := head.linted.Settings
		settings.Clients, settings.Severities, settings.Profile = other.Clients, other.Severities, other.Profile
		if p.Config.Path == "" { // the handlers were the same before a config named them
			settings.Handlers = other.Handlers
		}
	}
	if l.Options.AllFindings {
		settings.Severities = nil
		return settings
	}
	folder, configFolder := l.Plan.Folder, p.Config.Folder()
	settings.IgnorePath = func(name string) string { return files.Relative(configFolder, files.Absolute(folder, name)) }
	reported, reportsOnAll := map[string]bool{}, l.reportsOnAll(p)
	for _, entry := range p.Entries {
		reported[entry.Path] = reported[entry.Path] || entry.IsReported
	}
	for _, entry := range p.Config.Ignores {
		covered := reportsOnAll || reported[files.Absolute(configFolder, filepath.FromSlash(entry.File))]
		settings.Ignores = append(settings.Ignores, lint.Ignore{
			Rule: entry.Rule, File: entry.File, Operation: entry.Operation, At: entry.At,
			Covered: covered && len(l.Problems) == 0,
		})
	}
	return settings
}

// reportsOnAll reports whether the command checks everything that a project's ignores can refer to.
func (l *loader) reportsOnAll(p *Project) bool {
	switch {
	case len(l.Plan.Targets) == 0:
		return p.IsWhole
	case l.Plan.Covers(p.Config.Folder()):
		return true
	}
	inBackground := func(entry *discovery.Entry) bool { return !entry.IsReported }
	return p.HasList && len(p.Config.Apps) == 0 && !slices.ContainsFunc(p.Entries, inBackground)
}

// projectInHead returns the head's project in the same folder as one of the base, or nil if it has moved or is gone.
func (l *loader) projectInHead(p *Project) *Project {
	head := l.Options.Head
	if head == nil {
		return nil
	}
	same := head.projectWith(func(other *Project) bool { return other.Config.Folder() == p.Config.Folder() })
	if p.Config.Path != "" && same.Config.Folder() != p.Config.Folder() {
		return nil
	}
	return same
}
