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
	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
)

// FileName is the usual name of a config.
const FileName = ".xmcplint.yaml"

// FileNames are the names under which a config is found.
var FileNames = []string{FileName, ".xmcplint.yml"}

// Config is a project's settings. The zero Config is that of a project without the file.
type Config struct {
	// Path is absolute, or "" if there is no file.
	Path      string
	Listeners []Listener
	// Apps are the absolute folders of Functions apps.
	Apps       []string
	Exclude    []string
	Handlers   []string
	Clients    []string // nil for the default ones
	Severities map[string]lint.Severity
	Ignores    []Ignore
	Accepts    []contract.Acceptance
}

// Listener is an entry of listeners. An empty slug or version is guessed.
type Listener struct {
	Path, Slug, Version string
	// Bundle is set if the gateway gets the output of xmcplint bundle, and not the file itself.
	Bundle bool
	// Overlay is applied to the file before it is bundled, and Output is where its bundle is written.
	// They are absolute paths, or "". Each of them sets Bundle.
	Overlay, Output string
}

// Ignore is an entry of ignore. File is a pattern relative to the config, or "".
type Ignore struct {
	Rule, File, Operation string
	At                    document.Span
}

// Folder returns the folder that the config's paths are relative to.
func (c *Config) Folder() string { return filepath.Dir(c.Path) }

// Excludes reports whether a search should skip a path.
func (c *Config) Excludes(path string) bool {
	matches := func(pattern string) bool { return files.Matches(pattern, files.Relative(c.Folder(), path)) }
	return slices.ContainsFunc(c.Exclude, matches)
}

// IsOwnFile reports whether a file of this name is a config, or is kept beside one.
func IsOwnFile(name string) bool { return strings.HasPrefix(name, ".xmcplint.") }

// Load reads the config at path or, if that is "", the nearest one at or above the working folder.
// With an error it still returns what could be read.
func Load(tree files.Tree, workingFolder, path string) (*Config, error) {
	if path != "" {
		return read(tree, files.Resolve(workingFolder, path), workingFolder)
	}
	for _, folder := range files.Upward(workingFolder) {
		if c, err := LoadIn(tree, folder, workingFolder); c.Path != "" || err != nil {
			return c, err
		}
	}
	return &Config{}, nil
}

// LoadIn reads the config that is directly in a folder. If there is none, it returns the zero config.
func LoadIn(tree files.Tree, folder, workingFolder string) (*Config, error) {
	for _, name := range FileNames {
		if c, err := read(tree, filepath.Join(folder, name), workingFolder); !errors.Is(err, fs.ErrNotExist) {
			return c, err
		}
	}
	return &Config{}, nil
}

func read(tree files.Tree, path, workingFolder string) (*Config, error) {
	name := files.Relative(workingFolder, path)
	content, err := tree.Read(path)
	if err != nil {
		return &Config{}, files.Describe(name, err)
	}
	return parse(path, document.ParseSource(document.NewSource(name, content), document.YAML))
}
