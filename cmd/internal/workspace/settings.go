package workspace

import (
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// settings combines the config with the command's options.
func (w *Workspace) settings() lint.Settings {
	settings := lint.Settings{Handlers: w.Config.Handlers, Clients: w.Config.Clients, Severities: w.Config.Severities}
	if w.options.Clients != nil {
		settings.Clients = w.options.Clients
	}
	if w.options.Earlier && w.options.Previous != nil {
		today := w.options.Previous.project.Settings
		settings.Clients, settings.Severities, settings.Profile = today.Clients, today.Severities, today.Profile
	}
	if w.options.AllFindings {
		settings.Severities = nil
		return settings
	}
	folder, configFolder := w.options.Folder, w.Config.Folder()
	settings.IgnorePath = func(name string) string { return files.Relative(configFolder, files.Absolute(folder, name)) }
	reported, reportsOnAll := map[string]bool{}, w.reportsOnAll()
	for _, l := range w.Listeners {
		reported[l.Path] = reported[l.Path] || l.reported
	}
	for _, entry := range w.Config.Ignores {
		covered := reportsOnAll || reported[files.Absolute(configFolder, filepath.FromSlash(entry.File))]
		settings.Ignores = append(settings.Ignores, lint.Ignore{
			Rule: entry.Rule, File: entry.File, Operation: entry.Operation, At: entry.At, Covered: covered && len(w.Problems) == 0,
		})
	}
	return settings
}

// reportsOnAll reports whether the run takes in all that the config is about.
func (w *Workspace) reportsOnAll() bool {
	isListed := len(w.Config.Listeners)+len(w.Config.Apps) > 0
	switch {
	case len(w.options.Paths) == 0:
		return isListed || files.Within(w.options.Folder, w.Config.Folder())
	case w.Covers(w.Config.Folder()):
		return true
	}
	return isListed && len(w.Config.Apps) == 0 && !slices.ContainsFunc(w.Listeners, func(l *Listener) bool { return !l.reported })
}
