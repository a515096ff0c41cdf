package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// finish lints what was gathered, and keeps only the files that turn out to be listeners.
func (l *loader) finish() {
	l.adoptCandidates()
	if l.earlier != nil {
		l.matchToday()
	}
	l.replaceOutput()
	apps := l.readApps()
	l.readProfiles()
	l.lint(apps)
	hasRemoved := l.removeParts()
	if l.bundleAsToday() || hasRemoved {
		l.lint(apps)
	}
	var pointers []string
	for _, p := range l.projects {
		l.reportFailures(p)
		for _, listener := range p.listeners {
			if listener.isLFSPointer {
				pointers = append(pointers, listener.Name)
			}
		}
		l.Listeners = append(l.Listeners, p.listenersInResult()...)
	}
	if len(pointers) > 0 && l.earlier == nil {
		l.Notes = append(l.Notes, fmt.Sprintf("skipped %s, which Git LFS has not downloaded", wording.List(pointers)))
	}
	l.combine()
	l.options.Previous = nil // or each workspace would keep all the earlier ones in memory
}

func (w *Workspace) combine() {
	results := make([]*lint.Result, len(w.projects))
	for i, p := range w.projects {
		results[i] = p.result
	}
	w.Result = lint.Combine(results...)
}

// lint runs the projects in parallel, since a repository may have a config for each listener.
func (l *loader) lint(apps map[*project][]*azure.App) {
	inputs := make([]lint.Project, len(l.projects))
	for i, p := range l.projects {
		inputs[i] = l.inputOf(p, apps[p])
	}
	lint.InParallel(len(inputs), func(i int) { l.projects[i].lint(inputs[i]) })
}

func (l *loader) inputOf(p *project, apps []*azure.App) lint.Project {
	input := lint.Project{
		Apps: apps, Settings: l.settingsOf(p), Previous: p.result,
		Fixes: l.options.Fixes, Keep: l.options.Keep, MapOnly: l.options.MapOnly,
	}
	if previous := l.previousOf(p); p.result == nil && previous != nil {
		input.Previous = previous.result
	}
	for _, listener := range p.listeners {
		l.chooseSlug(listener)
		wasRead := listener.read != nil
		if !wasRead {
			listener.read, listener.readPart = l.reader(listener), l.partReader(listener)
		}
		input.Files = append(input.Files, lint.File{
			Name: listener.Name, Slug: listener.Slug, Version: listener.Version, Read: listener.read,
			Optional: listener.Found, MayBeMissing: listener.Found || l.earlier != nil,
			Background: !listener.reported, Unlisted: listener.unlisted,
			ReadPart: listener.readPart, Bundle: l.bundlingOf(listener), Unchanged: wasRead,
		})
	}
	return input
}

func (p *project) lint(input lint.Project) {
	p.result = rules.Check(input)
	p.linted = lint.Project{Settings: input.Settings, Keep: input.Keep, MapOnly: input.MapOnly}
	for _, listener := range p.result.Listeners {
		own := p.listeners[listener.Index]
		own.isListener, own.Parts, own.bundleOf = true, listener.Parts, listener.BundleOf
		own.isUnreadable = listener.State == lint.Malformed || listener.State == lint.Unreadable
		p.linted.Files = append(p.linted.Files, input.Files[listener.Index])
	}
}

func (l *loader) reportFailures(p *project) {
	for _, failure := range p.result.Failures {
		if _, crashed := errors.AsType[*lint.Crash](failure); crashed {
			l.Problems = append(l.Problems, failure)
		} else {
			l.problem(l.PathOf(failure.File), failure.File, failure.Err)
		}
	}
}

var errLFSPointer = errors.New("it is a Git LFS pointer, not the document; run git lfs pull, or check out with lfs: true")

func (l *loader) reader(listener *Listener) func() ([]byte, error) {
	tree, stdin := l.tree, l.options.Stdin
	read := func() ([]byte, error) { return tree.Read(listener.Path) }
	if listener.Name == StdinName {
		read = sync.OnceValues(func() ([]byte, error) { return files.ReadAll(stdin) })
	}
	return func() ([]byte, error) {
		content, err := read()
		_, isPointer := files.ParseLFSPointer(content)
		switch {
		case errors.Is(err, files.ErrTooLarge):
			return content, lint.ErrTooLarge
		case isPointer && !listener.Found:
			return nil, errLFSPointer
		case isPointer:
			listener.isLFSPointer = true
		case listener.needsAnnotations && !hasAnnotations(content) && !listener.hasAnnotatedPart(content):
			return nil, err // an optional file that is empty is skipped
		}
		return content, err
	}
}

// annotationMarks are parts of keys that only a listener has. A typo in one key leaves the others.
var annotationMarks = []string{"x-mcp", "X-MCP", "X-Mcp", "x-MCP", "X-mcp", "x-operation-handler"}

// hasAnnotations looks only at the text, so that other OpenAPI documents need not be parsed.
func hasAnnotations(content []byte) bool {
	if bytes.IndexByte(content, 0) >= 0 { // UTF-16
		content = bytes.ReplaceAll(content, []byte{0}, nil)
	}
	return slices.ContainsFunc(annotationMarks, func(mark string) bool { return bytes.Contains(content, []byte(mark)) })
}
