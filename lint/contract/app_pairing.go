package contract

import (
	"cmp"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// appTraits returns, for each app's folder, what it can be recognised by after a move.
// Git can't tell, since the host.json files of most apps are equal.
func (l *List) appTraits() map[string][]string {
	traits := map[string][]string{}
	for app := range l.apps {
		traits[app] = nil
	}
	for app, digest := range l.SourceDigests {
		traits[app] = append(traits[app], digest)
	}
	for _, tool := range slices.Concat(l.Tools, l.dropped) {
		if app := tool.Origin.File; tool.Origin.Kind == mapper.Function {
			traits[app] = append(traits[app], tool.Name, tool.Name+": "+tool.Description)
		}
	}
	return traits
}

// pairApps finds each old app in the same folder or, failing that, in the new folder with the most similar tools.
func (p *pairing) pairApps() {
	old, current := p.old.appTraits(), p.current.appTraits()
	listsApps := slices.ContainsFunc(slices.Collect(maps.Values(p.current.apps)), func(s appSettings) bool { return s.IsListed })
	// An app that the config no longer lists can't replace one that it did.
	mayReplace := func(was, is string) bool {
		return !p.old.apps[was].IsListed || !listsApps || p.current.apps[is].IsListed
	}
	pair := func(was, is string) {
		p.sourceToday[lint.SourceID{File: was}] = lint.SourceID{File: is}
		delete(old, was)
		delete(current, is)
	}
	for app := range old {
		if _, exists := current[app]; exists && mayReplace(app, app) {
			pair(app, app)
		}
	}
	type move struct {
		was, is      string
		sharedTraits int
	}
	var moves []move
	for was, traits := range old {
		for is, others := range current {
			shared := slices.DeleteFunc(slices.Clone(traits), func(trait string) bool { return !slices.Contains(others, trait) })
			if len(shared) > 0 && mayReplace(was, is) {
				moves = append(moves, move{was, is, len(shared)})
			}
		}
	}
	slices.SortFunc(moves, func(a, b move) int {
		return cmp.Or(b.sharedTraits-a.sharedTraits, cmp.Compare(a.was, b.was), cmp.Compare(a.is, b.is))
	})
	for _, m := range moves {
		if old[m.was] != nil && current[m.is] != nil {
			pair(m.was, m.is)
		}
	}
	for _, m := range moves {
		if was := (lint.SourceID{File: m.was}); current[m.is] != nil && !p.current.apps[m.is].IsListed {
			p.alternatives[was] = append(p.alternatives[was], lint.SourceID{File: m.is})
		}
	}
}

// appToday returns the folder that an old app has today.
func (p *pairing) appToday(folder string) string {
	return p.whereToday(mapper.Origin{File: folder}).File
}
