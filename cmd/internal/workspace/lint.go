package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/lint"
	"xmcplint/mapper/wording"
	"xmcplint/rules"
)

// loader builds a workspace.
type loader struct {
	*Workspace
	// sources has an entry for each file that has been read.
	sources map[*discovery.Entry]*source
	// covered are the entries that were taken out of the plan, because another listener covers their file.
	covered map[*discovery.Entry]bool
}

// Lint reads and lints the files of a plan. It takes the entries that belong to another listener out of the plan.
func Lint(plan *discovery.Plan, options Options) *Workspace {
	l := &loader{
		Workspace: &Workspace{Config: plan.Projects[0].Config, Plan: plan, Options: options, Notes: slices.Clone(plan.Notes)},
		sources:   map[*discovery.Entry]*source{}, covered: map[*discovery.Entry]bool{},
	}
	l.reach, l.others = newReach(plan.Tree, plan.Root, options), sync.OnceValue(l.allDocuments)
	l.EveryFile = sync.OnceValue(func() *discovery.Plan {
		request := discovery.Request{Tree: plan.Tree, Folder: plan.Folder, Scope: plan.Root, OneConfig: true, Skips: plan.Skips}
		return discovery.Find(&discovery.Project{Config: &config.Config{}}, request)
	})
	l.unlistedOverlays = sync.OnceValue(l.findUnlistedOverlays)
	l.chooseByOverlay()
	l.chooseByOutput()
	l.replaceOutput()
	l.skipOutputs()
	l.prepareProjects()
	l.lint()
	if l.removeCovered() {
		for _, bundled := range l.skipped {
			p := l.projectWith(func(p *Project) bool { return p.Project == bundled.Project })
			p.withSkipped = p.Result
		}
		l.lint()
	}
	l.loaded, l.loadedApps = entriesOf(plan), countApps(plan)
	l.combine()
	l.reportFailures()
	l.reportEmptySearches()
	l.Options.Previous = nil // or each workspace would keep all the earlier ones in memory
	return l.Workspace
}

// Again returns the workspace after the caller has changed its plan or lifted its limit, or else the same one.
func (w *Workspace) Again() *Workspace {
	isSamePlan := slices.Equal(w.loaded, entriesOf(w.Plan)) && w.loadedApps == countApps(w.Plan)
	if isSamePlan && (!w.IsOverKeepLimit || w.Options.KeepLimit > 0) {
		return w
	}
	options := w.Options
	options.Previous, options.MayBeEmpty = w, true
	again := Lint(w.Plan, options)
	again.skipped = append(again.skipped, w.skipped...)
	return again
}

// Widen loads a plan that has more than the workspace. A slug on the command line stays with the listeners that have it.
func (w *Workspace) Widen(plan *discovery.Plan) *Workspace {
	options := w.Options
	for _, l := range w.Listeners {
		for _, entry := range plan.EntriesAt(l.Path) {
			if l.IsReported {
				entry.Slug, entry.Version = cmp.Or(options.Slug, entry.Slug), cmp.Or(options.Version, entry.Version)
			}
		}
	}
	options.Previous, options.Fixes, options.MayBeEmpty, options.Slug, options.Version = w, nil, true, "", ""
	return Lint(plan, options)
}

func countApps(plan *discovery.Plan) (count int) {
	for _, p := range plan.Projects {
		count += len(p.Apps)
	}
	return count
}

func entriesOf(plan *discovery.Plan) (entries []discovery.Entry) {
	for _, p := range plan.Projects {
		for _, entry := range p.Entries {
			entries = append(entries, *entry)
		}
	}
	return entries
}

// prepareProjects fills in all of each project's input but its files.
func (l *loader) prepareProjects() {
	for _, problem := range l.Plan.Problems {
		l.addProblem(problem)
	}
	fileCount := 0
	for _, planned := range l.Plan.Projects {
		fileCount += len(planned.Entries)
		l.Projects = append(l.Projects, &Project{Project: planned})
		if planned.ConfigErr != nil && l.Options.Head == nil {
			l.badSettings(planned.ConfigErr)
		}
	}
	keep := l.Options.Keep
	if l.Options.KeepLimit > 0 && fileCount > l.Options.KeepLimit {
		keep, l.IsOverKeepLimit = lint.KeepSummaries, true
	}
	apps, profiles := l.readApps(), l.readProfiles()
	for _, p := range l.Projects {
		p.linted = lint.Project{
			Apps: apps[p], Fixes: l.Options.Fixes, Keep: keep,
			Previews: l.Options.Previews, MapOnly: l.Options.MapOnly, MayFix: l.mayFix,
		}
		p.linted.Settings.Profile = profiles[p.profilePath]
		for _, folder := range p.Config.Apps {
			p.linted.ListedApps = append(p.linted.ListedApps, l.Plan.NameOf(folder))
		}
		if previous := l.Options.Previous; previous != nil {
			earlier := previous.projectWith(func(other *Project) bool { return other.Config.Path == p.Config.Path })
			p.Result = cmp.Or(earlier.withSkipped, earlier.Result)
		}
	}
}

// lint runs the projects in parallel, since a repository may have a config for each listener.
func (l *loader) lint() {
	inputs, listeners := make([]lint.Project, len(l.Projects)), make([][]*Listener, len(l.Projects))
	for i, p := range l.Projects {
		inputs[i], listeners[i] = l.inputOf(p)
	}
	lint.InParallel(len(inputs), func(i int) {
		p := l.Projects[i]
		p.Result, p.Listeners, p.linted.Files = rules.Check(inputs[i]), nil, nil
		for _, summary := range p.Result.Listeners {
			listener := listeners[i][summary.Index]
			listener.Summary = summary
			p.Listeners, p.linted.Files = append(p.Listeners, listener), append(p.linted.Files, inputs[i].Files[summary.Index])
		}
	})
	l.Listeners = nil
	for _, p := range l.Projects {
		l.Listeners = append(l.Listeners, p.Listeners...)
	}
}

// inputOf also returns, for each file, what it is if it turns out to be a listener.
func (l *loader) inputOf(p *Project) (lint.Project, []*Listener) {
	p.linted.Settings = l.settingsOf(p)
	input := p.linted
	input.Files, input.Previous = nil, p.Result
	if len(input.Fixes) > 0 {
		input.Others = l.others
	}
	listeners, isListed := make([]*Listener, len(p.Entries)), map[[2]string]bool{}
	for i, entry := range p.Entries {
		listeners[i] = l.newListener(entry)
		if entry.Reason == discovery.Listed {
			isListed[listeners[i].slugAndVersion()] = true
		}
	}
	for _, listener := range listeners {
		file := l.fileOf(listener)
		file.Deployment = deploymentOf(listener, isListed[listener.slugAndVersion()])
		input.Files = append(input.Files, file)
	}
	return input, listeners
}

func (l *loader) newListener(entry *discovery.Entry) *Listener {
	slug, version := entry.Slug, entry.Version
	if entry.IsReported {
		slug, version = cmp.Or(l.Options.Slug, slug), cmp.Or(l.Options.Version, version)
	}
	listener := &Listener{Entry: entry, SlugGuessed: slug == ""}
	listener.Slug, listener.Version = lint.GuessSlug(entry.Path, slug, version)
	return listener
}

func (l *loader) fileOf(listener *Listener) lint.File {
	s, wasRead := l.sources[listener.Entry]
	if !wasRead {
		s = l.newSource(listener.Entry)
		l.sources[listener.Entry] = s
	}
	file := s.file()
	file.Slug, file.Version, file.Bundle = listener.Slug, listener.Version, l.bundlingOf(listener)
	file.Background, file.Unlisted, file.Unchanged = !listener.IsReported, listener.IsUnlisted, wasRead
	file.MayBeMissing = file.MayBeMissing || l.Options.Head != nil
	return file
}

// deploymentOf is told whether the config lists a file with the listener's slug and version.
func deploymentOf(listener *Listener, isSlugListed bool) lint.Deployment {
	switch {
	case listener.Reason == discovery.Listed:
		return lint.Deployed
	case listener.BundleKind != "":
		return listener.BundleKind
	case !listener.Project.HasList:
		return lint.Presumed
	case isSlugListed && listener.Reason != discovery.Named:
		return lint.NotDeployed
	}
	return lint.MaybeDeployed
}

// combine is called when the projects' results are final.
func (w *Workspace) combine() {
	results := make([]*lint.Result, len(w.Projects))
	for i, p := range w.Projects {
		results[i], p.linted.Apps, p.linted.Fixes = p.Result, nil, nil
	}
	w.Result = lint.Combine(results...)
}

func (l *loader) addProblem(problem *discovery.Problem) {
	if l.Options.Head == nil || !errors.Is(problem, fs.ErrNotExist) {
		l.Problems = append(l.Problems, problem)
	}
}

func (l *loader) badSettings(err error) {
	l.Problems, l.HasBadSettings = append(l.Problems, err), true
}

func (l *loader) reportFailures() {
	var pointers []string
	for _, p := range l.Projects {
		for _, failure := range p.Result.Failures {
			if _, crashed := errors.AsType[*lint.Crash](failure); crashed {
				l.Problems = append(l.Problems, failure)
			} else {
				l.addProblem(l.Plan.NewProblem(l.PathOf(failure.File), failure.Err))
			}
		}
		for _, entry := range p.Entries {
			if l.sources[entry].isLFSPointer {
				pointers = append(pointers, entry.Name)
			}
		}
	}
	if len(pointers) > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("skipped %s, which Git LFS has not downloaded", wording.List(pointers)))
	}
}

func (l *loader) reportEmptySearches() {
	isListener, isApp := map[string]bool{}, map[string]bool{}
	for _, listener := range l.Listeners {
		isListener[listener.RealPath] = true
	}
	for entry := range l.covered {
		isListener[entry.RealPath] = true
	}
	for _, app := range l.Result.Apps {
		isApp[l.PathOf(app.Folder)] = true
	}
	for _, s := range l.Plan.Searches {
		found := slices.ContainsFunc(s.Files, func(path string) bool { return isListener[path] }) ||
			slices.ContainsFunc(s.Apps, func(folder string) bool { return isApp[folder] })
		if !found && !s.MayBeEmpty && !l.Options.MayBeEmpty {
			l.Problems = append(l.Problems, fmt.Errorf("%w in %s", ErrNothingFound, s.Name))
		}
	}
}
