package lint

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"xmcplint/mapper/document"
)

// StaleIgnoreID is the rule under which an ignore that matches nothing is reported.
const StaleIgnoreID = "stale-ignore"

// Ignore silences a rule, in all files and operations or only in some.
type Ignore struct {
	Rule string
	// File is a path, a folder or a valid glob, or "" for all files. See [Settings.IgnorePath].
	File string
	// Operation is "METHOD /path" or a tool's name, or "" for all.
	Operation string
	// Covered is set where the run reports on all that the entry may be about, so that it can tell if it is stale.
	Covered bool
	// At is the entry in the config.
	At document.Span
}

// ignoreIndex finds the entries for a finding without trying them all. It is safe for concurrent use.
type ignoreIndex struct {
	Settings
	// byPattern has the indexes of the entries with each File.
	byPattern map[string][]int
	globs     []string
	byFile    sync.Map // a file's name to its entriesOfFile
}

// entriesOfFile has the indexes of the entries that apply to one file.
type entriesOfFile map[ignoreTarget][]int

type ignoreTarget struct{ rule, operation string }

func newIgnoreIndex(settings Settings) *ignoreIndex {
	x := &ignoreIndex{Settings: settings, byPattern: map[string][]int{}}
	for i, ignore := range settings.Ignores {
		if x.byPattern[ignore.File] == nil && strings.ContainsAny(ignore.File, `*?[{\`) {
			x.globs = append(x.globs, ignore.File)
		}
		x.byPattern[ignore.File] = append(x.byPattern[ignore.File], i)
	}
	return x
}

func (x *ignoreIndex) entriesOf(name string) entriesOfFile {
	if known, found := x.byFile.Load(name); found {
		return known.(entriesOfFile)
	}
	entries := entriesOfFile{}
	for _, pattern := range x.patternsMatching(name) {
		for _, i := range x.byPattern[pattern] {
			target := ignoreTarget{x.Ignores[i].Rule, x.Ignores[i].Operation}
			if method, route, isLabel := strings.Cut(target.operation, " "); isLabel {
				target.operation = strings.ToUpper(method) + " " + strings.TrimSpace(route)
			}
			entries[target] = append(entries[target], i)
		}
	}
	x.byFile.Store(name, entries)
	return entries
}

// patternsMatching returns "", the file's path and the folders that it is in, and the globs that match one of those.
func (x *ignoreIndex) patternsMatching(name string) []string {
	if x.IgnorePath != nil {
		name = x.IgnorePath(name)
	}
	patterns := []string{""}
	for above := name; above != path.Dir(above); above = path.Dir(above) {
		patterns = append(patterns, above)
	}
	for _, glob := range x.globs {
		if doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name) {
			patterns = append(patterns, glob)
		}
	}
	return patterns
}

// filter returns the findings without the ignored ones and ignored operations, and marks the entries that it used.
func (x *ignoreIndex) filter(findings []*Finding, used []bool) []*Finding {
	if len(x.Ignores) == 0 {
		return slices.Clone(findings)
	}
	var kept []*Finding
	for _, f := range findings {
		entries := x.entriesOf(f.At.File)
		ignores := func(operation string) bool {
			indexes := entries[ignoreTarget{f.Rule.ID, operation}]
			for _, i := range indexes {
				used[i] = true
			}
			return len(indexes) > 0
		}
		rest := f
		if len(f.Affected) > 0 {
			rest = f.Narrowed(func(a Affected) bool {
				byLabel, byName := ignores(a.Origin.Label()), a.Name != "" && ignores(a.Name)
				return !byLabel && !byName
			})
		}
		if !ignores("") && rest != nil {
			kept = append(kept, rest)
			x.filter(f.explains, used) // their entries are not stale
		} else {
			kept = append(kept, x.filter(f.explains, used)...)
		}
	}
	return kept
}

func (r *run) staleIgnores(used []bool) []*Finding {
	active := map[string]*Rule{}
	for _, rule := range r.rules {
		active[rule.ID] = rule
	}
	stale := active[StaleIgnoreID]
	var findings []*Finding
	for i, ignore := range r.Settings.Ignores {
		if stale == nil || used[i] || !ignore.Covered || active[ignore.Rule] == nil {
			continue
		}
		f := &Finding{Rule: stale, Severity: r.Settings.SeverityOf(stale), Place: Place{At: Locate(ignore.At)}}
		f.Key = ignore.Rule + " " + ignore.File + " " + ignore.Operation
		f.Cause, f.Help = "this ignore matches no finding of "+ignore.Rule, "remove the entry, or correct its file or operation"
		if ignore.Operation != "" {
			f.Cause += " for " + ignore.Operation
		}
		findings = append(findings, f)
	}
	return findings
}
