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

// readProfiles returns the profiles by path. It reads each file once, so that a mistake in it is reported once.
func (l *loader) readProfiles() map[string]mapper.Profile {
	profiles := map[string]mapper.Profile{}
	for _, p := range l.Projects {
		p.profilePath = ProfilePath(l.Plan.Tree, p.Config, l.Plan.Folder)
		if _, isRead := profiles[p.profilePath]; !isRead && l.projectInHead(p) == nil {
			profiles[p.profilePath] = l.readProfile(p.profilePath)
		}
	}
	return profiles
}

// readProfile returns the zero profile if the file does not exist.
func (l *loader) readProfile(path string) mapper.Profile {
	name := l.Plan.NameOf(path)
	content, err := l.Plan.Tree.Read(path)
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

// Profile returns what has been observed on the gateway: the first profile that any of the configs has.
func (w *Workspace) Profile() mapper.Profile {
	isCalibrated := func(p *Project) bool { return p.linted.Settings.Profile.IsCalibrated() }
	return w.projectWith(isCalibrated).linted.Settings.Profile
}
