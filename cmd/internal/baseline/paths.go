package baseline

import (
	"path/filepath"
	"slices"
	"sync"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// A command may see only a part of the repository: some paths, a folder or one config. If something has moved into that
// part or out of it, the part can't show what was lost on the way. The whole repository is then compared.

// load loads the base for the head, or both for the whole repository.
func (b *Base) load(head *workspace.Workspace) {
	plan := head.Plan
	b.head, b.goneFiles = head, sync.OnceValue(b.findGoneFiles)
	if plan.OneConfig {
		b.givenConfig = head.Config.Path
	}
	whole := *b
	whole.Notes = slices.Clone(b.Notes)
	b.loadBase()
	if !plan.OneConfig && len(plan.Targets) == 0 && files.Within(plan.Scope, plan.Root) {
		return
	}
	hasGained := b.hasNewConfig() || b.givenConfig != "" && b.isChanged(b.givenConfig) ||
		slices.ContainsFunc(reportedPaths(head), b.isNew) && len(b.goneFiles()) > 0
	if !hasGained && !slices.ContainsFunc(reportedPaths(b.base), b.isGone) {
		return
	}
	whole.widen()
	hasMoves, losses := whole.lists.moves(head, whole.head)
	// A new --config can't say which files were its own, and a file that git can't show may have moved.
	if hasMoves || b.isNew(b.givenConfig) && len(plan.Targets) == 0 || hasGained && whole.failure() != nil {
		*b = whole
		b.losses, b.Notes = losses, append(b.Notes, "compared the whole repository, because files or configs have moved or are new")
	}
}

// widen also searches the projects and paths that are in question, since a config above may exclude them.
func (b *Base) widen() {
	request := b.head.Plan.Request
	request.Folders, request.Scope, request.OneConfig = []string{request.Scope}, b.head.Plan.Root, false
	excluded := slices.DeleteFunc(reportedPaths(b.head), func(path string) bool { return !b.head.Config.Excludes(path) })
	for _, path := range slices.Concat(b.goneFiles(), excluded, []string{b.givenConfig}) {
		if hasUsualName(path) || len(excluded) > 0 && b.head.Config.Excludes(path) {
			request.Folders = append(request.Folders, filepath.Dir(path))
		}
	}
	request.Folders = slices.Compact(request.Folders)
	if hasUsualName(b.givenConfig) {
		b.givenConfig = ""
	}
	var added []string
	if b.isNew(b.givenConfig) { // other configs may have moved with it
		added = b.newFiles()
	}
	b.head = b.head.Widen(find(request, b.givenConfig, added))
	b.problems = slices.Clone(b.head.Problems)
	b.loadBase()
}

// withoutPaths is [Base.load] for a snapshot, which has no more than a command without paths sees.
func withoutPaths(snapshot *contract.List, w *workspace.Workspace) (*workspace.Workspace, []contract.Change) {
	request := w.Plan.Request
	isGone := func(was *contract.Source) bool { return isMissing(request.Tree, keyFile(was, w)) }
	if len(request.Targets) > 0 && slices.ContainsFunc(snapshot.Sources, isGone) {
		request.Folders = []string{request.Scope}
		whole := w.Widen(discovery.Find(discovery.NewProject(w.Config, request.Folder, nil), request))
		hasMoves, losses := narrow(snapshot, listOf(whole, whole), whole).moves(w, whole)
		if hasMoves {
			return whole, losses
		}
	}
	return w, nil
}

// moves reports whether a source has entered a part, or has left it for a config that lists it. One that has left for
// any other place is a loss, since the part may be all that is deployed.
func (l lists) moves(part, whole *workspace.Workspace) (found bool, losses []contract.Change) {
	plan, seen := part.Plan, reportedPaths(part)
	for _, was := range l.base.Sources {
		is := l.Head[was]
		if is == nil || was.File == is.File && was.Project == is.Project {
			continue
		}
		from := keyFile(was, whole)
		wasInside := plan.Covers(from) && (len(plan.Targets) > 0 || files.Within(plan.Scope, from))
		switch {
		case slices.Contains(seen, keyFile(is, whole)):
			found = found || !wasInside || was.Project != is.Project
		case wasInside && is.Deployment == lint.Deployed:
			found = true
		case wasInside && was.File != is.File && !was.IsBundle && (was.Listener == nil || len(was.Listener.Tools) > 0):
			losses = append(losses, contract.Change{Kind: contract.NotCompared, Tool: was.File, Breaking: true, Project: is.Project,
				Message: "it has moved out of the paths that are compared, to " + is.File + ", and no config lists it there"})
		}
	}
	return found, losses
}

// keyFile returns the path of a listener, or of an app's host.json.
func keyFile(s *contract.Source, w *workspace.Workspace) string {
	if s.IsApp {
		return filepath.Join(pathOf(s, w), discovery.HostFile)
	}
	return pathOf(s, w)
}
