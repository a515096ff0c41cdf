package contract

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/lint"
)

// Matches says which source of the head each source of the base has become.
type Matches struct {
	// Head has the match of a source of the base, and Base is its reverse. No source has two matches.
	Head, Base map[*Source]*Source
}

// Match pairs the sources of two lists: by file or, where a file is gone, by slug or by the tools in it.
// It is the only place that decides what has moved.
func Match(base, head *List) Matches {
	m := Matches{Head: map[*Source]*Source{}, Base: map[*Source]*Source{}}
	headsByFile := map[string][]*Source{}
	for _, s := range head.Sources {
		headsByFile[s.File] = append(headsByFile[s.File], s)
	}
	sameFile := func(s *Source) []*Source { return headsByFile[s.File] }
	anyFile := func(*Source) []*Source { return head.Sources }

	isCopy, hadSlug := copiedProjects(base, head), map[[2]string]bool{}
	for _, was := range base.Sources {
		hadSlug[[2]string{was.Project, was.Slug}] = !was.IsApp
	}
	mayReplace := func(was, is *Source) bool {
		switch {
		case was.Deployment == lint.NotDeployed || isNoLongerListed(was, is):
			return false
		case was.Project == is.Project:
			return true
		case !head.Projects[was.Project]: // but a new version of another gateway's listener is not this one
			return sameSlug(was, is) || !hadSlug[[2]string{is.Project, is.Slug}]
		}
		// Two projects may be two gateways, so a source can leave one only for a project that was split from it.
		isSplitOff := !base.Projects[is.Project] && !isCopy[[2]string{was.Project, is.Project}]
		isGone := len(headsByFile[was.File]) == 0 && !was.IsStillThere
		staysListed := is.Deployment == lint.Deployed || was.Deployment != lint.Deployed
		return isSplitOff && (was.File == is.File || isGone && staysListed)
	}
	for _, step := range []struct {
		candidates func(*Source) []*Source
		fits       func(was, is *Source) bool
	}{
		// The file and the slug are the same.
		{sameFile, func(was, is *Source) bool { return (was.IsApp || sameSlug(was, is)) && mayReplace(was, is) }},
		// The file has moved. A bundle waits, or it could take the match of its own source.
		{anyFile, func(was, is *Source) bool { return sameSlug(was, is) && !was.IsBundle && mayReplace(was, is) }},
		// The slug or version has changed.
		{sameFile, mayReplace},
		// Both have changed, so only the tools are left to know it by. An unlisted bundle that is only skipped has not moved.
		{anyFile, func(was, is *Source) bool {
			isSkipped := was.IsBundle && was.IsStillThere && was.Deployment != lint.Deployed && is.Deployment == lint.Deployed
			isRebuilt := was.IsUnlistedBundle() && is.IsUnlistedBundle() && sameSlug(was, is) // even if no tool is left
			return !isSkipped && (was.sharedTraits(is) > 0 || isRebuilt) && mayReplace(was, is)
		}},
		// What is left is a copy, or a file that the config no longer lists.
		{sameFile, func(was, is *Source) bool { return was.Project == is.Project || is.Deployment != lint.Deployed }},
		// An app has no slug, so one that has moved and renamed all its tools has nothing left to be known by.
		{anyFile, func(was, is *Source) bool { return was.IsApp && mayReplace(was, is) }},
	} {
		var pairs []pair
		for _, was := range base.Sources {
			if m.Head[was] != nil {
				continue
			}
			for _, is := range step.candidates(was) {
				if m.Base[is] == nil && was.IsApp == is.IsApp && step.fits(was, is) {
					pairs = append(pairs, pair{was, is})
				}
			}
		}
		m.addBest(pairs)
	}
	return m
}

func sameSlug(was, is *Source) bool {
	return !was.IsApp && was.Slug == is.Slug && was.Version == is.Version
}

// copiedProjects has the pairs of the head's projects where the second is new, and repeats a source of the first.
func copiedProjects(base, head *List) map[[2]string]bool {
	isCopy, isOriginal := map[[2]string]bool{}, map[string]bool{}
	for _, was := range base.Sources {
		isOriginal[was.File] = was.IsApp || was.Deployment == lint.Deployed
	}
	for _, added := range head.Sources {
		if base.Projects[added.Project] {
			continue
		}
		for _, other := range head.Sources {
			isTwin := other.File == added.File || !isOriginal[added.File] && other.Slug == added.Slug && other.sharedTraits(added) > 0
			if other.Project != added.Project && isTwin {
				isCopy[[2]string{other.Project, added.Project}] = true
			}
		}
	}
	return isCopy
}

type pair struct{ was, is *Source }

// likeness has the measures of how well a pair fits, the most important first.
func (p pair) likeness() []int {
	// Projects with the same tools, such as prod and staging, are told apart by their folders.
	was, is := p.was, p.is
	return []int{
		oneIf(was.Project == is.Project), sharedFolders(was.Project, is.Project),
		sharedFolders(was.folder(), is.folder()) + oneIf(sameName(was, is)), was.sharedTraits(is), was.equalParts(is),
		oneIf(filepath.Ext(was.Project) == filepath.Ext(is.Project)), // a config under another name is known by its path
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (m Matches) addBest(pairs []pair) {
	counts, likeness := map[*Source]int{}, map[pair][]int{}
	for _, p := range pairs {
		counts[p.was]++
		counts[p.is]++
	}
	for _, p := range pairs {
		if counts[p.was] > 1 || counts[p.is] > 1 {
			likeness[p] = p.likeness()
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return slices.Compare(likeness[b], likeness[a]) })
	for _, p := range pairs {
		if m.Head[p.was] == nil && m.Base[p.is] == nil {
			m.Head[p.was], m.Base[p.is] = p.is, p.was
		}
	}
}

// sameName holds also if the file is converted between YAML and JSON.
func sameName(was, is *Source) bool {
	stem := func(s *Source) string { return strings.TrimSuffix(path.Base(s.File), path.Ext(s.File)) }
	return !was.IsApp && stem(was) == stem(is)
}

func sharedFolders(was, is string) (count int) {
	others := strings.Split(filepath.ToSlash(is), "/")
	for name := range strings.SplitSeq(filepath.ToSlash(was), "/") {
		count += oneIf(name != "." && slices.Contains(others, name))
	}
	return count
}

// isNoLongerListed reports whether a config lists other sources, where the base took this one to be deployed.
func isNoLongerListed(was, is *Source) bool {
	// A snapshot doesn't say that a listener is listed, so that writing a config doesn't change it.
	wasDeployed := was.Deployment == lint.Deployed || was.Deployment == lint.Presumed && !was.IsApp
	return is.Deployment == lint.NotDeployed || wasDeployed && (is.Deployment == lint.MaybeDeployed || is.IsUnlistedBundle())
}

// projectsInHead returns the project that must have the tools of each source of the base.
func (m Matches) projectsInHead(base, head *List) map[*Source]string {
	moved := map[string]string{}
	for _, was := range base.Sources {
		_, isKnown := moved[was.Project]
		if is := m.Head[was]; is != nil && !head.Projects[was.Project] && (!isKnown || is.Deployment == lint.Deployed) {
			moved[was.Project] = is.Project
		}
	}
	projects := make(map[*Source]string, len(base.Sources))
	for _, was := range base.Sources {
		project, hasMoved := moved[was.Project]
		wasListed := was.Deployment == lint.Deployed ||
			base.format > 0 && was.Deployment == lint.Presumed && was.Project != "" && !was.IsApp // a snapshot doesn't say
		switch is := m.Head[was]; {
		// A listed source can't leave its project for a place where no config lists it, such as an archive.
		case is != nil && (is.Deployment == lint.Deployed || !wasListed && !isNoLongerListed(was, is)):
			project = is.Project
		case !hasMoved:
			project = was.Project
		}
		projects[was] = project
	}
	return projects
}
