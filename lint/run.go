package lint

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// run is one call of [Run].
type run struct {
	Project
	// rules are those that are not turned off.
	rules, allRules []*Rule
	// typoRule is nil where typos are not searched for.
	typoRule *Rule
	ignores  *ignoreIndex
	handlers func() *wording.Dictionary
}

// Run lints a project with some rules. To use all of xmcplint's, call rules.Check.
//
// Each listener and app is finished on its own, and only plain findings and summaries are kept.
// The rules about the whole project then run on the summaries.
func Run(rules []*Rule, project Project) *Result {
	r := &run{Project: project, allRules: rules, ignores: newIgnoreIndex(project.Settings)}
	r.handlers = sync.OnceValue(func() *wording.Dictionary { return wording.NewDictionary(r.Settings.Handlers) })
	r.Previous = nil // or each result would keep all the earlier ones in memory
	for _, rule := range rules {
		if !project.MapOnly && project.Settings.SeverityOf(rule) != Off {
			r.rules = append(r.rules, rule)
			if rule.ID == TypoID {
				r.typoRule = rule
			}
		}
	}
	reusable := r.reusableUnits(project.Previous)
	units := make([]*unit, len(r.Files)+len(r.Apps))
	InParallel(len(units), func(i int) {
		if i < len(r.Files) {
			file := r.file(i)
			units[i] = r.checkFile(file, reusable[keyOf(file)])
		} else {
			units[i] = r.checkApp(r.Apps[i-len(r.Files)])
		}
	})
	r.protectNeighbours(units)
	return r.assemble(units)
}

// InParallel calls do for each index below count, on all cores, and waits for every call.
func InParallel(count int, do func(i int)) {
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// file returns an entry of Files with its defaults filled in.
func (r *run) file(index int) File {
	file := r.Files[index]
	if file.Slug == "" || file.Version == "" {
		file.Slug, file.Version = GuessSlug(file.Name, file.Slug, file.Version)
	}
	return file
}

type fileKey struct {
	name, slug, version string
	unlisted, listed    bool
	bundled             bool
	bundling            Bundling
}

func keyOf(file File) fileKey {
	key := fileKey{name: file.Name, slug: file.Slug, version: file.Version, unlisted: file.Unlisted, listed: file.Deployment == Deployed}
	if file.Bundle != nil {
		key.bundled, key.bundling = true, *file.Bundle
	}
	return key
}

// reusableUnits returns an earlier run's listeners, if this run would get the same from the same content.
func (r *run) reusableUnits(previous *Result) map[fileKey]*unit {
	if previous == nil || previous.run.Keep != r.Keep || previous.run.Previews != r.Previews ||
		!slices.Equal(previous.run.rules, r.rules) || !isSame(previous.run.Settings, r.Settings) {
		return nil
	}
	units := make(map[fileKey]*unit, len(previous.Listeners))
	for _, l := range previous.Listeners {
		if u := previous.units[l.Index]; len(u.failures) == 0 {
			units[keyOf(previous.run.file(l.Index))] = u
		}
	}
	return units
}

// isSame compares every field, so that a new setting can't be forgotten. It leaves out only where the ignores are written.
func isSame(a, b Settings) bool {
	for _, s := range []*Settings{&a, &b} {
		s.IgnorePath, s.Ignores = nil, slices.Clone(s.Ignores)
		for i := range s.Ignores {
			s.Ignores[i].At, s.Ignores[i].Covered = document.Span{}, false
		}
	}
	return reflect.DeepEqual(a, b)
}
