// Package baseline loads what a workspace was at a git revision or in a snapshot: the base. The working tree is the head.
//
// The base is loaded with its own configs, so that a change can't decide what it is compared with. Only the settings of
// the rules and the gateway profile are the head's. Package contract then matches the listeners and apps of the two sides,
// and compares their tools.
package baseline

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
	"xmcplint/lint/since"
)

// Base is a git revision that the working tree is compared with.
type Base struct {
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	name       string
	revision   *git.Revision
	base, head *workspace.Workspace
	// outside are the base's files outside the command's paths. They count only if they have moved into those.
	outside  map[string]bool
	problems []error
	last     matching
}

// Open finds the commit that a revision or range names. The caller must close the result.
func Open(folder, name string) (*Base, error) {
	revision, err := git.Open(folder, name)
	if err != nil {
		return nil, err
	}
	b := &Base{name: name, revision: revision, outside: map[string]bool{}}
	if revision.Note != "" {
		b.Notes = append(b.Notes, revision.Note)
	}
	return b, nil
}

// Close ends the git processes.
func (b *Base) Close() { b.revision.Close() }

// WorkTree returns the tree and the options to load the head with.
func (b *Base) WorkTree(disk files.Tree, options workspace.Options) (files.Tree, workspace.Options) {
	options.Skips, options.KeepLimit, options.HasBase = b.revision.IsUntouchedOutsideCheckout, maxKeptListeners, true
	return b.revision.WorkTree(disk), options
}

// Findings checks the base with the head's clients, severities and gateway profile,
// so that a change to those does not fail on old findings.
func (b *Base) Findings(head *workspace.Workspace) (since.Base, error) {
	b.load(head)
	b.align(func(old, current *workspace.Listener) bool {
		return current.Bundle && b.bundleLike(old, current) // or all findings in its parts would be new
	})
	earlier := since.Base{Result: b.base.Result, Name: b.name, Files: map[string]string{}}
	nameOf := func(s *contract.Source) string { return head.Plan.NameOf(b.pathOf(s)) }
	for was, is := range b.matched().Head {
		earlier.Files[nameOf(is)] = nameOf(was)
	}
	return earlier, b.failure()
}

func (b *Base) pathOf(s *contract.Source) string {
	return files.Absolute(b.head.ProjectFolder(), s.File)
}

// checkHistory fails for the listeners and apps whose earlier content git can't know.
func (b *Base) checkHistory() {
	var paths []string
	for _, w := range []*workspace.Workspace{b.head, b.base} {
		for _, listener := range w.Listeners {
			if listener.IsReported {
				paths = append(paths, w.PathsOf(listener)...)
			}
		}
		for _, p := range w.Projects {
			for _, entry := range p.Entries {
				if entry.IsReported && entry.Reason == discovery.Listed {
					paths = append(paths, entry.Path)
				}
			}
		}
		for _, app := range w.Result.Apps {
			paths = append(paths, filepath.Join(w.PathOf(app.Folder), discovery.HostFile))
		}
	}
	reasons, err := b.revision.WithoutHistory(paths)
	if err != nil {
		b.problems = append(b.problems, err)
	}
	for _, path := range slices.Sorted(maps.Keys(reasons)) {
		b.problems = append(b.problems, b.head.Plan.NewProblem(path, reasons[path]))
	}
}

// failure returns why the base can't be read. That must never look like a base with fewer tools.
func (b *Base) failure() error {
	var failures []error
	for _, err := range slices.Concat(b.base.Problems, b.problems) {
		problem, isAboutPath := errors.AsType[*discovery.Problem](err)
		isUnlisted := isAboutPath && !listsBelow(b.base, problem.Path) && !listsBelow(b.head, problem.Path)
		switch {
		case isUnlisted && (b.outside[problem.Path] || b.head.Plan.ProjectAbove(problem.Path).Config.Excludes(problem.Path)):
			// Excluding a file or a submodule that git can't provide is how the user says that it holds no listener.
		case isUnlisted && errors.Is(err, git.ErrNotCheckedOut) && b.base.Plan.ProjectAbove(problem.Path).HasList:
			b.Notes = append(b.Notes, fmt.Sprintf("the submodule %s has changed and is not checked out, but no config lists a file in it",
				b.head.Plan.NameOf(problem.Path)))
		default:
			failures = append(failures, fmt.Errorf("can't compare with %s: %w", b.name, err))
		}
	}
	return errors.Join(failures...)
}

// listsBelow reports whether a config lists a listener or an app at or below a path.
func listsBelow(w *workspace.Workspace, path string) bool {
	return slices.ContainsFunc(w.Projects, func(p *workspace.Project) bool {
		return slices.ContainsFunc(p.Config.Listeners, func(l config.Listener) bool { return files.Within(path, l.Path) }) ||
			slices.ContainsFunc(p.Config.Apps, func(app string) bool { return files.Within(path, app) })
	})
}
