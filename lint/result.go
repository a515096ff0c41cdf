package lint

import (
	"iter"
	"slices"

	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

// Result is what a run found. It never changes, and holds no document unless [Project.Keep] asks for that.
type Result struct {
	// Listeners are the files that are listeners, in order. Background ones are included.
	Listeners []*Listener
	Apps      []*App
	// Findings are in the order of file and place.
	Findings []*Finding
	// WithIgnored also has those that the config ignores.
	WithIgnored []*Finding
	// Collisions are those between the listeners' tools, whether or not they have a finding.
	Collisions []Collision
	// Ignored counts the findings that ignores removed, and Known those that package since did.
	Ignored, Known int
	// Baseline names the state of the project that had the known findings.
	Baseline string
	// Failures are the files that could not be read and the rules that crashed. The rest is complete.
	Failures []*Failure

	run   *run
	units []*unit
	// parts replaces run and units in the result of [Combine].
	parts []*Result
}

// Listener sums up one listener.
type Listener struct {
	// Index is that of its entry in [Project.Files].
	Index               int
	File, Slug, Version string
	Background          bool
	Deployment          Deployment
	// OnlyProbes is set for a listener that xmcplint calibrate wrote. It has no findings.
	OnlyProbes bool
	State      State
	// Fault is the first reason why it does not load, with its place.
	Fault string
	// IsSwagger2 is false for a bundle, which is converted.
	IsSwagger2 bool
	// NotOpenAPI is set for an [Unreadable] listener whose file is of some other kind.
	NotOpenAPI bool
	// IsNotVisible is set for an [Unreadable] listener that may have changed without our seeing it.
	// Its file is not OpenAPI, or it has a part that exists but can't be read.
	IsNotVisible bool
	// Tools are its opted-in operations, dropped ones too.
	Tools []*Tool
	// Mapped is nil unless [Project.Keep] or [File.KeepMapping] asks for it.
	Mapped *mapper.MappedListener
	// Rewrite is nil unless a fix was applied to its own file. PartRewrites are those of its parts and its overlay.
	Rewrite      *Rewrite
	PartRewrites []*Rewrite
	// Parts are the files that it refers to.
	Parts []bundle.Part
	// Bundle is nil unless its bundle was linted. The document in Mapped is then the bundle.
	Bundle *Bundle
	// LacksPart is set if it refers to a file that can't be read here, such as one in a submodule that is not checked out.
	LacksPart bool
	// BundleOf is set if the file is an unedited bundle, and is its [Bundling.Source].
	BundleOf string
	// EditedBundleOf is set in its place if the bundle was edited.
	EditedBundleOf string
	// Hidden are the arguments that its overlay removes or, if the file is a bundle, has removed.
	Hidden []bundle.HiddenArgument

	// replaced counts the last tools, which are [mapper.MappedListener.Replaced] and take no name.
	replaced int
	// keepsDroppedNames is [mapper.MappedListener.KeepsDroppedNames].
	keepsDroppedNames bool
	hash              contentHash
}

// HasSameContent reports whether two listeners have the same text, also in their parts.
func (l *Listener) HasSameContent(other *Listener) bool { return l.hash == other.hash }

// State is how far a listener's document could be read.
type State uint8

// The states of a listener.
const (
	// Loads means that we predict that NSwag loads it.
	Loads State = iota
	// Rejected means that NSwag rejects it, although we could read its operations.
	Rejected
	// Malformed means that no parser can read it, so it has no tools.
	Malformed
	// Unreadable means that we can't read it, although the gateway may. Its tools are unknown.
	Unreadable
)

// App is a Functions app, with the summaries of its tools.
type App struct {
	*azure.App
	Summaries []*Tool
	// IsListed is set if it is one of [Project.ListedApps].
	IsListed bool
}

// Tool sums up a tool, or an opted-in operation that is dropped.
type Tool struct {
	*Subject
	Verdict mapper.Verdict
	// Codes are those of its drop reasons, then of its doubts.
	Codes           []mapper.Code
	Description     string
	DescriptionFrom mapper.TextSource
	// Unresolved is [mapper.Tool.Unresolved].
	Unresolved            bool
	NameAt, DescriptionAt Location
	// Preview is nil for a tool that is dropped, and unless [Project.Previews] asks for it.
	Preview *Preview

	// drops counts the first of Codes, which are those of drop reasons.
	drops int
}

// DropCodes returns the codes of its drop reasons.
func (t *Tool) DropCodes() []mapper.Code { return t.Codes[:t.drops] }

// Reported yields the listeners that are not in the background.
func (r *Result) Reported() iter.Seq[*Listener] {
	return func(yield func(*Listener) bool) {
		for _, l := range r.Listeners {
			if !l.Background && !yield(l) {
				return
			}
		}
	}
}

// Summaries returns the reported tools of listeners and apps, dropped ones too.
func (r *Result) Summaries() []*Tool {
	var tools []*Tool
	for l := range r.Reported() {
		tools = append(tools, l.Tools...)
	}
	for _, app := range r.Apps {
		tools = append(tools, app.Summaries...)
	}
	return tools
}

// Tools is [Result.Summaries] with everything about each tool. It needs [KeepMapping].
func (r *Result) Tools() []*mapper.Tool {
	var tools []*mapper.Tool
	for l := range r.Reported() {
		tools = append(tools, l.Mapped.Tools()...)
	}
	for _, app := range r.Apps {
		tools = append(tools, app.Tools...)
	}
	return tools
}

// About returns the findings that affect one operation or function, with only its own part of each.
func (r *Result) About(origin mapper.Origin) []*Finding {
	var about []*Finding
	for _, f := range r.Findings {
		if f.AffectsAll && f.Source == origin.File {
			about = append(about, f)
		} else if own := f.Narrowed(func(a Affected) bool { return a.Origin == origin }); own != nil {
			about = append(about, own)
		}
	}
	return about
}

// Fails reports whether a finding is at least as severe as threshold.
func (r *Result) Fails(threshold Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Severity.Reaches(threshold) })
}
