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
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/contract"
)

var errLocked = errors.New("git stores it through a filter that this clone lacks; set up the filter, and check the file out again")

// checkHistory fails for the listeners and apps whose earlier content git can't know.
func (b *Base) checkHistory() {
	reasons, err := b.revision.WithoutHistory(slices.Concat(reportedPaths(b.head), reportedPaths(b.base)))
	if err != nil {
		b.problems = append(b.problems, err)
	}
	for _, path := range slices.Sorted(maps.Keys(reasons)) {
		b.problems = append(b.problems, b.head.Plan.NewProblem(path, reasons[path]))
	}
	for _, l := range b.head.Listeners {
		if paths := b.head.PathsOf(l); l.IsReported && len(paths) > 1 && l.Summary.State != lint.Loads {
			if i := slices.IndexFunc(paths, b.revision.IsLocked); i >= 0 {
				b.problems = append(b.problems, b.head.Plan.NewProblem(paths[i], errLocked))
			}
		}
	}
}

// failure returns why the base can't be read. That must never look like a base with fewer tools.
func (b *Base) failure() error {
	var failures []error
	for _, err := range slices.Concat(b.base.Problems, b.problems) {
		if problem, isAboutPath := errors.AsType[*discovery.Problem](err); !isAboutPath || !b.isOtherSubmodule(problem) {
			failures = append(failures, fmt.Errorf("can't compare with %s: %w", b.name, err))
		}
	}
	return errors.Join(failures...)
}

// isOtherSubmodule holds if the configs say that a submodule which git can't show has no listener. It may add a note.
func (b *Base) isOtherSubmodule(problem *discovery.Problem) bool {
	path := problem.Path
	if isFolder, _ := b.revision.IsFolder(path); !isFolder || listsBelow(b.base, path) || listsBelow(b.head, path) {
		return false
	}
	if b.head.Plan.ProjectAbove(path).Config.Excludes(path) {
		return true
	}
	if !errors.Is(problem, git.ErrNotCheckedOut) || !b.base.Plan.ProjectAbove(path).HasList {
		return false
	}
	note := "the submodule " + b.head.Plan.NameOf(path) + " has changed and is not checked out, but no config outside it lists a file in it"
	if !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
	return true
}

// listsBelow reports whether a config lists a listener, its output or an app at or below a path.
func listsBelow(w *workspace.Workspace, path string) bool {
	isBelow := func(other string) bool { return other != "" && files.Within(path, other) }
	return slices.ContainsFunc(w.Projects, func(p *workspace.Project) bool {
		return slices.ContainsFunc(p.Config.Apps, isBelow) ||
			slices.ContainsFunc(p.Config.Listeners, func(l config.Listener) bool { return isBelow(l.Path) || isBelow(l.Output) })
	})
}

// unseen fails for the files outside a sparse checkout that git can't read. A listener there, listed or not, may refer
// to a file that has changed, or lose a name. So a new exclude counts only in a change of its own.
func (b *Base) unseen(changes []contract.Change) (unseen []contract.Change) {
	for _, plan := range []*discovery.Plan{b.head.Plan, b.base.Plan} {
		for _, path := range plan.Skipped {
			mayBeListener := func(file string) bool {
				return files.IsYAMLOrJSON(file) && !plan.ProjectAbove(path).Config.Excludes(file)
			}
			if len(b.revision.Files(path, mayBeListener)) > 0 {
				unseen = contract.Union(unseen, []contract.Change{{
					Kind: contract.NotCompared, Tool: files.Relative(b.head.ProjectFolder(), path), Breaking: true,
					Project: projectID(b.head.Plan.ProjectAbove(path)),
					Message: "it is outside the sparse checkout and git can't read it, so a listener there may be broken; " +
						"run git fetch --refetch --no-filter, or exclude it in an earlier change",
				}})
			}
		}
	}
	if len(unseen) > 0 && len(changes) == 0 && !b.hasChangedPart() && !b.excludesUnseenProject() {
		return nil
	}
	return unseen
}

// excludesUnseenProject holds if the head excludes a config that git can't read, since that removes its tools.
func (b *Base) excludesUnseenProject() bool {
	isNewlyExcluded := func(file string) bool {
		return hasUsualName(file) && b.head.Plan.ProjectAbove(file).Config.Excludes(file) &&
			!b.base.Plan.ProjectAbove(file).Config.Excludes(file)
	}
	return slices.ContainsFunc(b.base.Plan.Skipped, func(path string) bool { return len(b.revision.Files(path, isNewlyExcluded)) > 0 })
}

// hasChangedPart reports whether any file that a listener could use is edited, gone or new.
func (b *Base) hasChangedPart() bool {
	isChanged := func(path string) bool {
		isConfig := path == b.head.Config.Path || config.IsOwnFile(filepath.Base(path))
		return !isConfig && bundle.CheckName(path) == nil && b.isChanged(path)
	}
	return len(b.revision.Files(b.head.Plan.Root, isChanged)) > 0 || slices.ContainsFunc(b.newFiles(), isChanged)
}
