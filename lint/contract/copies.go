package contract

import (
	"slices"

	"xmcplint/lint"
)

// copiesOfMoved returns the other new sources that each moved source may have become. Any of them may be the real one.
// If a project is gone and several new ones have one of its listeners, each of those stands for all of that project.
func (m Matches) copiesOfMoved(base, head *List) map[*Source][]*Source {
	copies, successors := map[*Source][]*Source{}, map[string][]*Source{}
	for _, was := range base.Sources {
		match := m.Head[was]
		if match == nil || match.File == was.File && match.Project == was.Project {
			continue
		}
		for _, other := range head.Sources {
			switch {
			case m.Base[other] != nil || other.IsApp != was.IsApp || other.IsUnlistedBundle() || was.IsBundle && !other.IsBundle:
			case other.Project == match.Project && isCopyInProject(was, match, other):
				copies[was] = append(copies[was], other)
			case other.Project != match.Project && !base.Projects[other.Project] && isCopyElsewhere(was, match, other):
				copies[was] = append(copies[was], other)
				if !head.Projects[was.Project] && sameSlug(was, other) {
					successors[was.Project] = append(successors[was.Project], match, other)
				}
			}
		}
	}
	for _, was := range base.Sources {
		for _, successor := range successors[was.Project] {
			isThere := func(is *Source) bool { return is.Project == successor.Project }
			if match := m.Head[was]; match != nil && !isThere(match) && !slices.ContainsFunc(copies[was], isThere) {
				copies[was] = append(copies[was], &Source{File: successor.folder(), Project: successor.Project})
			}
		}
	}
	return copies
}

// isCopyInProject holds for a second document of the same listener, or a similar app, if no config chooses between them.
func isCopyInProject(was, match, other *Source) bool {
	return match.File != was.File && other.Deployment != lint.Deployed && !isNoLongerListed(was, other) &&
		(sameSlug(match, other) || was.IsApp && was.sharedTraits(other) > 0)
}

// isCopyElsewhere goes by the operations where the slug doesn't tell. One shared route, such as /health, says too little.
// If prod moves to env/prod, a new env/staging is not a copy, since the folders tell them apart.
func isCopyElsewhere(was, match, other *Source) bool {
	shared := was.sharedRoutes(other)
	sharesMost := 2*shared > min(len(was.tools.all), len(other.tools.all)) && (was.IsApp || sameName(was, other) || shared > 1)
	return match.Project != was.Project && other.Deployment == match.Deployment &&
		sharedFolders(was.folder(), other.folder()) >= sharedFolders(was.folder(), match.folder()) && (sameSlug(was, other) || sharesMost)
}

// compareWithCopies compares a source with each copy as if that were its match. A break belongs to the project
// that has it, since only its own config may accept it.
func (d *differ) compareWithCopies(was *Source, copies []*Source) {
	match := d.matches.Head[was]
	for _, other := range copies {
		d.matches.Head[was] = other
		breaks := Breaks(d.apart(other.Project, func(trial *differ) { trial.compareSource(was) }))
		place := other.File
		if place == was.File {
			place = "another project"
		}
		inPlace(was.File+" may have moved to "+place+", where ", breaks)
		if other.Project == match.Project {
			for i := range breaks {
				breaks[i].Message += "; list what is deployed in the config"
			}
		}
		d.changes, d.matches.Head[was] = Union(d.changes, breaks), match
	}
}
