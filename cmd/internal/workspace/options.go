package workspace

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
)

// Options say which files to load, what else those may read, and what to work out for them.
type Options struct {
	Selection
	Access
	Work
	// Previous is reused for the listeners that have not changed since.
	Previous *Workspace
	// Head is set if the files are those of the base, which may lack any of them. Its settings apply.
	Head *Workspace
}

// Selection says which files to load, and what they are on the gateway.
type Selection struct {
	// Folder is absolute. Paths and reported names are relative to it.
	Folder string
	// Paths are files, folders, globs or "-", which is standard input. They narrow what is reported.
	Paths []string
	// ReadStdin must give the same content each time.
	ReadStdin func() ([]byte, error)
	// These three are passed on to [discovery.Request].
	Also      []string
	OneConfig bool
	Skips     func(path string) bool
	// ListenersOnly leaves Functions apps out.
	ListenersOnly bool
	// MayBeEmpty accepts a search that finds nothing.
	MayBeEmpty bool
	// Slug, Version and Overlay, which is an absolute path, replace the config's for the listeners that are reported.
	Slug, Version, Overlay string
}

// Access says which other files a $ref or an app may read; see reach.go.
type Access struct {
	// Tracked is set if the tree counts all that git does not track as ignored.
	Tracked bool
	// HasBase is set if the files are compared with a git revision. An app's ignored source code is then not read.
	HasBase bool
	// Allowed are the absolute paths of files and folders that a $ref may reach, although it otherwise could not.
	Allowed []string
}

// Work says what to work out for the files.
type Work struct {
	// These four are passed on to [lint.Project].
	Fixes             []autofix.Kind
	Keep              lint.Keep
	Previews, MapOnly bool
	// KeepLimit, if set, is the number of files past which only summaries are kept.
	KeepLimit int
	// Clients replace the config's.
	Clients []string
	// AllFindings turns off the config's ignores and severities, which hide findings but change no verdict.
	AllFindings bool
	// ChecksOutputs compares each listener's output with its bundle.
	ChecksOutputs bool
	// Bundle is set for the command that writes a bundle.
	Bundle *BundleOptions
}
