// Package config finds, reads and writes .xmcplint.yaml.
package config

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/document"
)

// FileName is the config's name. The ending .yml is found too.
const FileName = ".xmcplint.yaml"

// Config is a project's settings. The zero Config is that of a project without the file.
type Config struct {
	// Path is absolute, or "" where there is no file.
	Path      string
	Listeners []Listener
	// Apps are the absolute folders of Functions apps.
	Apps       []string
	Exclude    []string
	Handlers   []string
	Clients    []string // nil for the default ones
	Severities map[string]lint.Severity
	Ignores    []Ignore
	Accepts    []Accept
}

// Listener is an entry of listeners. An empty slug or version is to be guessed.
type Listener struct {
	Path, Slug, Version string
	// Bundle is set where the gateway gets the output of xmcplint bundle, and not the file itself.
	Bundle bool
}

// Accept is an entry of accept: an intended breaking change. Tool is a name or a pattern.
type Accept struct{ Tool, Reason string }

// AcceptsSince returns the accept entries that an earlier config does not have.
// An entry therefore expires when the change that needed it is merged.
func (c *Config) AcceptsSince(base *Config) []Accept {
	return slices.DeleteFunc(slices.Clone(c.Accepts), func(a Accept) bool { return slices.Contains(base.Accepts, a) })
}

// Ignore is an entry of ignore. File is a pattern relative to the config, or "".
type Ignore struct {
	Rule, File, Operation string
	At                    document.Span
}

// Folder returns the folder that the config's paths are relative to.
func (c *Config) Folder() string { return filepath.Dir(c.Path) }

// Matches reports whether a pattern of the config names a path, or a folder that it is in.
func (c *Config) Matches(pattern, path string) bool {
	relative := files.Relative(c.Folder(), path)
	return pattern == relative || strings.HasPrefix(relative, pattern+"/") || files.Matches(pattern, relative)
}

// Excludes reports whether a search should skip a path.
func (c *Config) Excludes(path string) bool {
	for _, pattern := range c.Exclude {
		if c.Matches(pattern, path) {
			return true
		}
	}
	return false
}

// Load reads the config at path or, where that is "", the nearest one at or above folder.
// Beside an error it returns what could be read.
func Load(tree files.Tree, folder, path string) (*Config, error) {
	candidates := []string{files.Absolute(folder, path)}
	if path == "" {
		candidates = nil
		for _, above := range files.Upward(folder) {
			candidates = append(candidates, filepath.Join(above, FileName), filepath.Join(above, ".xmcplint.yml"))
		}
	}
	for _, candidate := range candidates {
		name := files.Relative(folder, candidate)
		content, err := tree.Read(candidate)
		if err == nil {
			return parse(candidate, document.ParseSource(document.NewSource(name, content), document.YAML))
		}
		if path != "" || !errors.Is(err, fs.ErrNotExist) {
			return &Config{}, files.Describe(name, err)
		}
	}
	return &Config{}, nil
}
