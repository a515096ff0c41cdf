package lint

import (
	"cmp"
	"errors"

	"xmcplint/lint/autofix"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

// Project is what to lint, and how. Only the files' names and content are needed: every zero value is a default.
type Project struct {
	// Files are the listeners, in the order in which their tools take names.
	Files    []File
	Apps     []*azure.App
	Settings Settings
	// ListedApps are the folders of those apps that a config lists. That changes no finding.
	ListedApps []string

	// Fixes are the kinds of fix to apply, in memory. [Result.AfterFixes] has the outcome.
	Fixes []autofix.Kind
	// FixOnly, if set, limits Fixes to the findings that it accepts.
	FixOnly func(*Finding) bool
	// Others returns documents that are not linted, but may refer to some of the files. Fixes leave what they use alone.
	// It is called at most once, and only if there is a fix.
	Others func() []File
	// MayFix returns the reason if no fix may edit the file with this name. Nil allows all files.
	MayFix func(name string) error
	// Keep says how much of each listener's mapping stays in the result.
	Keep Keep
	// Previews fills in [Tool.Preview].
	Previews bool
	// MapOnly runs no rules, for callers that need only the tools.
	MapOnly bool
	// Previous is reused for the files that have not changed since.
	Previous *Result
}

// File is a listener's document.
type File struct {
	// Name is shown in findings. Its extension sets the format, as in document.Parse.
	Name string
	// RealName is what the ReadPart of other files calls it, if that is not Name. The two differ for a link.
	RealName string
	// Slug and Version are guessed from the name where they are empty.
	Slug, Version string
	Content       []byte
	// Read replaces Content, so that a large project is never in memory all at once.
	// It may be called again. With [ErrTooLarge] it returns the file's first bytes.
	Read func() ([]byte, error)

	// Optional files are skipped unless they look like OpenAPI.
	Optional bool
	// MayBeMissing files are skipped if Read returns fs.ErrNotExist.
	MayBeMissing bool
	// Background files take part in name collisions, but are not reported on.
	Background bool
	// KeepMapping fills in [Listener.Mapped] for this file, even if [Project.Keep] is [KeepSummaries].
	// That mapping is not settled: only [Listener.Tools] and [Result.Collisions] show which tools lose their names.
	KeepMapping bool
	// Unlisted is set where a search found the file, although the config lists the listeners.
	Unlisted bool
	// Deployment is passed on to [Listener.Deployment].
	Deployment Deployment
	// Unchanged promises that the content is the same as in [Project.Previous], so it need not be read.
	Unchanged bool
	// ReadPart reads the files that the document refers to. Without it, they count as missing.
	ReadPart bundle.Reader
	// Bundle, if set, has the file's bundle linted in place of the file itself.
	Bundle *Bundling

	// neighbours is nil until the other listeners have been read.
	neighbours *neighbours
	// isBundleText is set while a bundle is repaired.
	isBundleText bool
}

// Deployment is what a config says about whether a file is on the gateway. Snapshots store its values.
type Deployment string

// The deployments.
const (
	// Presumed means that no config lists the listeners, so every document counts as one.
	Presumed Deployment = ""
	// Deployed means that the config lists it.
	Deployed Deployment = "listed"
	// MaybeDeployed means that the config lists other listeners, and doesn't mention this one.
	MaybeDeployed Deployment = "unlisted"
	// NotDeployed means that the config lists another file with its slug and version.
	NotDeployed Deployment = "copy"
	// UnlistedBundle is a bundle that no config names, although its source is a listener. Only diff sets it.
	UnlistedBundle Deployment = "bundle"
	// OtherBundle is such a bundle that was made with another overlay than its source has.
	OtherBundle Deployment = "other-bundle"
)

// ErrTooLarge is what [File.Read] returns for a file over document.MaxBytes.
var ErrTooLarge = errors.New("the file is too large")

func (f File) realName() string { return cmp.Or(f.RealName, f.Name) }

// withoutBundleText is for the checks whose only purpose is to judge a fix.
func (f File) withoutBundleText() File {
	if f.Bundle != nil {
		f.Bundle = &Bundling{Output: f.Bundle.Output, Overlay: f.Bundle.Overlay, Guesses: f.Bundle.Guesses}
	}
	return f
}

func (f File) read() ([]byte, error) {
	if f.Read != nil {
		return f.Read()
	}
	return f.Content, nil
}

// Keep is how much of a listener's mapping a result holds. A mapping keeps the document's tree in memory.
type Keep uint8

// What to keep.
const (
	KeepSummaries Keep = iota
	// KeepTools is KeepMapping without the way from a bundle back to its sources, which takes as much memory as the rest.
	KeepTools
	// KeepMapping fills in [Listener.Mapped].
	KeepMapping
	// KeepCandidates also maps the operations that are not opted in.
	KeepCandidates
)

// Settings are the user's choices.
type Settings struct {
	// Profile is what has been observed on the user's gateway. No other setting changes a verdict.
	Profile mapper.Profile
	// Handlers are the handler names that exist. If there are none, any name is allowed.
	Handlers []string
	// Clients are those whose limits apply. Nil means the default ones, whose limits are only warnings.
	Clients    []string
	Severities map[string]Severity

	Ignores []Ignore
	// IgnorePath turns a file's name into the path that [Ignore.File] is matched against. Nil leaves it as it is.
	IgnorePath func(name string) string
}

// SeverityOf returns a rule's severity under these settings.
func (s Settings) SeverityOf(rule *Rule) Severity { return s.severity(rule, "") }

// severity lets the user's choice override the severity that a rule gives to one finding.
func (s Settings) severity(rule *Rule, ofFinding Severity) Severity {
	if chosen := s.Severities[rule.ID]; chosen != "" {
		return chosen
	}
	if ofFinding != "" {
		return ofFinding
	}
	return rule.Severity
}
