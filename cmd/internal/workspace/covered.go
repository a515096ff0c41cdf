package workspace

import (
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/lint"
)

// removeCovered takes the files that belong to another listener out of the plan, and has
// that one reported in their place. It reports whether the projects must be linted again.
func (l *loader) removeCovered() (changed bool) {
	if l.Options.Bundle != nil { // it works on exactly the file that is named
		return false
	}
	for _, owner := range l.Listeners {
		for _, part := range owner.Summary.Parts {
			for _, other := range l.Plan.EntriesAt(l.PathOf(part.Name)) {
				if !part.Standalone && other.Reason != discovery.Listed && !l.covered[owner.Entry] {
					l.cover(other, owner.Entry)
				}
			}
		}
	}
	l.coverBundles()
	return l.takeOutCovered()
}

func (l *loader) cover(entry, into *discovery.Entry) {
	l.covered[entry], into.IsReported = true, into.IsReported || entry.IsReported
}

// skipOutputs saves reading the outputs that a search has found, since their sources stand for them.
// So does the source of a named output that is out of date, since that finding needs the source.
func (l *loader) skipOutputs() {
	for _, p := range l.Plan.Projects {
		for _, source := range p.Entries {
			if source.Output == "" {
				continue
			}
			for _, output := range l.Plan.EntriesAt(source.Output) {
				if output.IsFound() && output.BundleKind == "" || output.Reason == discovery.Named && l.hasStaleOutput(source) {
					l.cover(output, source)
				}
			}
		}
	}
	l.takeOutCovered()
}

func (l *loader) hasStaleOutput(source *discovery.Entry) bool {
	if !l.Options.ChecksOutputs || source.Project.Config.Severities[lint.StaleOutputID] == lint.Off || !l.mayRead(source.Output) {
		return false
	}
	listener := l.newListener(source)
	listener.Summary = l.mapAlone(source, l.bundlingOf(listener))
	return !l.isWritten(listener)
}

// coverBundles handles a bundle whose source the config lists with bundle: true. A search
// skips it. If it is named, it is checked in place of its source.
func (l *loader) coverBundles() {
	for _, output := range l.Listeners {
		if l.sources[output.Entry].isBareBundle {
			l.covered[output.Entry], l.skipped = true, append(l.skipped, output)
			continue
		}
		if output.IsFound() && output.Summary.BundleOf == "" || output.Reason == discovery.Listed || output.BundleKind != "" {
			continue
		}
		for _, source := range l.Listeners {
			switch {
			case !source.Bundle || l.sourceName(source) != output.Summary.BundleOf && source.Output != output.Path:
			case output.IsFound() || source.IsReported:
				l.cover(output.Entry, source.Entry)
				l.skipped = append(l.skipped, output)
			default:
				source.Entry.Slug, source.Entry.Version = source.Slug, source.Version // or they would be guessed again
				l.standIn(output.Entry, source.Entry)
			}
		}
	}
}

// replaceOutput lets the source of a new bundle take the place of the earlier bundle in the config.
func (l *loader) replaceOutput() {
	if l.Options.Bundle == nil || l.Options.Bundle.Output == "" {
		return
	}
	named := l.Plan.Targets[0].Path
	if l.Plan.Targets[0].Text == "-" {
		named = discovery.StdinName
	}
	sources := l.Plan.EntriesAt(named)
	for _, earlier := range l.Plan.EntriesAt(l.Options.Bundle.Output) {
		switch {
		case len(sources) == 0:
		case sources[0].Reason == discovery.Listed:
			l.covered[earlier] = true
		default:
			l.standIn(sources[0], earlier)
		}
	}
	l.takeOutCovered()
}

// standIn makes one entry's file the document of another, which is listed. A source and
// its bundle are one listener on the gateway, so their tool names must not collide.
func (l *loader) standIn(file, listed *discovery.Entry) {
	slug, version := listed.Slug, listed.Version
	listed.Listener, listed.Name, listed.RealPath = file.Listener, file.Name, file.RealPath
	listed.Slug, listed.Version, listed.IsReported = slug, version, true
	l.covered[file] = true
	delete(l.sources, listed)
}

func (l *loader) takeOutCovered() (changed bool) {
	for _, p := range l.Plan.Projects {
		count := len(p.Entries)
		p.Entries = slices.DeleteFunc(p.Entries, func(entry *discovery.Entry) bool { return l.covered[entry] })
		changed = changed || len(p.Entries) < count
	}
	return changed
}
