package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
)

// ProfilePath returns the nearest gateway profile at or above the config's folder or, without a config, the working
// folder. If there is none, it returns the path for a new one in that folder.
func ProfilePath(tree files.Tree, settings *config.Config, workingFolder string) string {
	start := workingFolder
	if settings.Path != "" {
		start = settings.Folder()
	}
	for _, folder := range files.Upward(start) {
		path := filepath.Join(folder, calibrate.FileName)
		if _, err := tree.IsFolder(path); err == nil {
			return path
		}
	}
	return filepath.Join(start, calibrate.FileName)
}

// readProfile returns the zero profile if the project has none.
func (l *loader) readProfile(p *project) mapper.Profile {
	p.profilePath = ProfilePath(l.tree, p.config, l.options.Folder)
	for _, other := range l.projects {
		if other.result != nil && other.profilePath == p.profilePath { // so that a mistake is reported once
			return other.linted.Settings.Profile
		}
	}
	name := l.nameOf(p.profilePath)
	content, err := l.tree.Read(p.profilePath)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			l.badSettings(files.Describe(name, err))
		}
		return mapper.Profile{}
	}
	profile, err := calibrate.Parse(name, content)
	if err != nil {
		l.badSettings(err)
	}
	return profile
}
