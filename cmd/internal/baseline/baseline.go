// Package baseline finds what a workspace was at a git revision or in a snapshot, and pairs that with what it is today.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
)

// Base is a git revision that the working tree is compared with.
type Base struct {
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	name     string
	revision *git.Revision
	// today and then are the two sides. then has the configs of its time.
	today, then *workspace.Workspace
	// given has the old project for each of today's configs, by the folder that it had then.
	given map[string]*discovery.Project
	// successors has today's project for each old one whose config still exists.
	successors map[*discovery.Project]*discovery.Project
	// borrowed are the old projects that have today's config, because the revision has no usable one.
	borrowed map[*discovery.Project]bool
	problems []error
}

// Open finds the commit that a revision or range names. The caller must close the result.
func Open(folder, name string) (*Base, error) {
	revision, err := git.Open(folder, name)
	if err != nil {
		return nil, err
	}
	b := &Base{name: name, revision: revision}
	if revision.Note != "" {
		b.Notes = append(b.Notes, revision.Note)
	}
	return b, nil
}

// Close ends the git processes.
func (b *Base) Close() { b.revision.Close() }

// WorkTree returns the tree and the options to load today's side with.
func (b *Base) WorkTree(disk files.Tree, options workspace.Options) (files.Tree, workspace.Options) {
	options.Skips = func(_ *discovery.Project, path string, _ bool) bool {
		return b.revision.IsUntouchedOutsideCheckout(path)
	}
	options.KeepLimit, options.HasBase = maxKeptListeners, true
	return b.revision.WorkTree(disk), options
}

// Findings returns the base's result for the same listeners and apps as today's. Today's clients, severities
// and gateway profile apply, so that a change to those does not fail on old findings.
func (b *Base) Findings(today *workspace.Workspace) (*lint.Result, error) {
	err := b.load(today, func(old *discovery.Entry, current *workspace.Listener) {
		if current.Bundle { // or all findings in its parts would be new
			b.bundleLike(old, current)
		}
	})
	return b.then.Result, err
}

// load calls adjust for each old file that one of today's listeners had, before it is read.
func (b *Base) load(today *workspace.Workspace, adjust func(old *discovery.Entry, current *workspace.Listener)) error {
	b.today = today
	plan := b.find()
	b.includeToday(plan, adjust)
	options := today.Options
	options.Previous, options.Fixes, options.MayBeEmpty = today, nil, true
	options.Today = func(old *discovery.Project) *workspace.Project { return today.ProjectOf(b.successors[old]) }
	b.then = workspace.Lint(plan, options)
	b.checkConfigs(plan)
	b.checkHistory()
	return b.failure()
}

// find searches the revision where today's command searches, as far as git can follow the folders.
func (b *Base) find() *discovery.Plan {
	b.given = b.earlierProjects()
	request := b.today.Plan.Request
	request.Tree, request.Skips, request.Given = b.revision, b.skips, b.given
	request.Folder, request.Scope = b.formerPath(request.Folder), b.formerPath(request.Scope)
	request.Targets = slices.Clone(request.Targets)
	for i := range request.Targets {
		target := &request.Targets[i]
		target.Path = b.formerPath(target.Path)
		if target.Pattern == "" {
			target.IsFolder, target.Err = b.revision.IsFolder(target.Path)
		}
	}
	b.includeParents(&request)
	plan := discovery.Find(b.mainProject(request), request)
	plan.Root = b.today.Plan.Root
	return plan
}

func (b *Base) formerPath(path string) string {
	former, err := b.revision.FormerPath(path)
	if err != nil {
		b.problems = append(b.problems, b.today.Plan.NewProblem(path, err))
	}
	return cmp.Or(former, path)
}

// checkHistory fails for the listeners and apps whose earlier content git can't know.
func (b *Base) checkHistory() {
	var paths []string
	for _, w := range []*workspace.Workspace{b.today, b.then} {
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
		b.problems = append(b.problems, b.today.Plan.NewProblem(path, reasons[path]))
	}
}

// failure returns why the base can't be read. That must never look like a base with fewer tools.
func (b *Base) failure() error {
	// Excluding a file or a submodule that git can't provide is how the user says that it holds no listener.
	unexcused := slices.DeleteFunc(slices.Clone(b.then.Problems), func(err error) bool {
		problem, isAboutPath := errors.AsType[*discovery.Problem](err)
		return isAboutPath && b.isExcludedToday(problem.Path) && !b.wasListed(problem.Path)
	})
	var failures []error
	for _, problem := range slices.Concat(unexcused, b.problems) {
		failures = append(failures, fmt.Errorf("can't compare with %s: %w", b.name, problem))
	}
	return errors.Join(failures...)
}

func (b *Base) wasListed(path string) bool {
	isListed := func(e *discovery.Entry) bool { return e.Reason == discovery.Listed }
	return slices.ContainsFunc(b.then.Plan.EntriesAt(path), isListed)
}
