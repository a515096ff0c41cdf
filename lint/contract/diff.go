package contract

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Diff returns what changes for agents between two lists. It has one rule: each tool that the base deploys must still be
// served in its project, by every listener that could win its name. If that can't be told, the change is breaking too.
// A file that isn't deployed never replaces one that is.
func Diff(base, head *List) []Change {
	d := newDiffer(base, head)
	copies := d.matches.copiesOfMoved(base, head)
	for _, was := range base.Sources {
		if was.IsUnlistedBundle() || cmp.Or(d.matches.Head[was], was).IsUnlistedBundle() {
			continue
		}
		d.project = d.projects[was]
		d.compareSource(was)
		d.compareWithCopies(was, copies[was])
	}
	inBundles := d.compareBundles()
	for _, is := range slices.DeleteFunc(head.reportedSources(), (*Source).IsUnlistedBundle) {
		d.project = is.Project
		d.checkVisible(is)
		d.addNewTools(is)
	}
	d.changes = Union(d.changes, inBundles)
	// Several listeners of the base may have had a name, and each was compared with the same new one.
	wasSeen := map[[4]string]bool{}
	return slices.DeleteFunc(d.changes, func(c Change) bool {
		key := [4]string{c.Project, string(c.Kind), c.Tool, c.Message}
		isRepeated := wasSeen[key]
		wasSeen[key] = true
		return isRepeated
	})
}

type differ struct {
	base, head *List
	matches    Matches
	// projects has the head's project for each source of the base, and project is the one that is being compared.
	projects map[*Source]string
	project  string
	// baseByName and headByName have the tools that a call to each name may reach, in all projects.
	baseByName, headByName map[string][]*mapper.Tool
	changes                []Change
	inputs                 inputComparer
	// isCompared has the head's tools that one of the base has become, or was compared with.
	isCompared map[*mapper.Tool]bool
	// slugRenames has the index of the change for each project, old slug and new slug.
	slugRenames map[[3]string]int
}

func newDiffer(base, head *List) *differ {
	byName := func(l *List) map[string][]*mapper.Tool {
		tools := map[string][]*mapper.Tool{}
		for _, tool := range l.Tools {
			if l.mayServe(tool) && !l.sourceOf[tool].IsUnlistedBundle() {
				tools[tool.Name] = append(tools[tool.Name], tool)
			}
		}
		return tools
	}
	if base.format > 0 {
		base.takeDeployments(head)
	}
	matches := Match(base, head)
	return &differ{
		base: base, head: head, matches: matches, projects: matches.projectsInHead(base, head),
		baseByName: byName(base), headByName: byName(head), inputs: newInputComparer(base, head),
		isCompared: map[*mapper.Tool]bool{}, slugRenames: map[[3]string]int{},
	}
}

// compareSource looks for each tool that a source of the base serves.
func (d *differ) compareSource(was *Source) {
	served := d.base.servedBy(was)
	switch {
	case was.IsApp && was.IsBackground:
	case was.IsApp:
		d.compareApp(was, served)
	case was.IsBackground:
		for _, tool := range served {
			d.compareWithNewCandidates(tool)
		}
	default:
		d.checkReadable(was)
		first := len(d.changes)
		for _, tool := range served {
			d.accountFor(tool)
		}
		d.blameOverlay(was, d.changes[first:])
	}
}

// sourceInHead returns what the source of one of the base's tools has become. It is empty if there is none.
func (d *differ) sourceInHead(old *mapper.Tool) *Source {
	return cmp.Or(d.matches.Head[d.base.sourceOf[old]], &Source{})
}

// candidatesFor returns the head's tools that could win the name of a listener's tool on its gateway.
func (d *differ) candidatesFor(old *mapper.Tool) []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(d.headByName[old.Name]), func(current *mapper.Tool) bool {
		is := d.head.sourceOf[current]
		return is.IsApp || is.Project != d.project && old.Origin.Kind != mapper.Served
	})
}

// candidatesInBase returns the base's tools that could win the name of a listener's tool, that one included.
func (d *differ) candidatesInBase(old *mapper.Tool) []*mapper.Tool {
	return slices.DeleteFunc(slices.Clone(d.baseByName[old.Name]), func(other *mapper.Tool) bool {
		was := d.base.sourceOf[other]
		return was.IsApp || d.projects[was] != d.project
	})
}

// accountFor applies the rule of [Diff] to a tool of the gateway, or of a server's list.
func (d *differ) accountFor(old *mapper.Tool) {
	candidates := d.candidatesFor(old)
	if !slices.ContainsFunc(candidates, func(current *mapper.Tool) bool { return d.canReplace(current, old) }) {
		d.accountForMissing(old)
		return
	}
	if own := d.toolInOwnSource(old); own != nil && d.canReplace(own, old) {
		if !d.hasSwappedPlaces(old, own) {
			d.compareCandidate(old, own)
		}
		d.compareWithNewCandidates(old)
		return
	}
	for _, current := range candidates {
		d.compareCandidate(old, current)
	}
}

// toolInOwnSource returns the head's tool with the same name in the match of a tool's source, or nil.
func (d *differ) toolInOwnSource(old *mapper.Tool) *mapper.Tool {
	return d.toolIn(d.sourceInHead(old), old.Name)
}

func (d *differ) toolIn(is *Source, name string) *mapper.Tool {
	for _, current := range d.headByName[name] {
		if d.head.sourceOf[current] == is {
			return current
		}
	}
	return nil
}

// canReplace reports whether a tool is as sure to be on the gateway as the base's tool with its name was.
func (d *differ) canReplace(current, old *mapper.Tool) bool {
	was, is := d.base.sourceOf[old], d.head.sourceOf[current]
	match := d.matches.Head[was]
	switch {
	case old.Origin.Kind == mapper.Served || is.Deployment == lint.Deployed:
		return true
	case is == match:
		return !isNoLongerListed(was, is)
	case is.Deployment == lint.MaybeDeployed:
		return false
	}
	// No config says which files are deployed. Of several documents for one listener, any may be the real one.
	lacksIt := func(other *Source) bool {
		return other.Project == is.Project && sameSlug(other, is) && d.toolIn(other, old.Name) == nil
	}
	return (match == nil || !is.IsBundle) && !slices.ContainsFunc(d.head.Sources, lacksIt)
}

// hasSwappedPlaces reports whether two listeners with the same tool name have exchanged their tools.
// The gateway may keep either of them, as before.
func (d *differ) hasSwappedPlaces(old, own *mapper.Tool) bool {
	return slices.ContainsFunc(d.candidatesInBase(old), func(candidate *mapper.Tool) bool {
		other := d.toolInOwnSource(candidate)
		return candidate != old && other != nil && !d.servesCalls(own, old) && d.servesCalls(other, old) && d.servesCalls(own, candidate)
	})
}

func (d *differ) servesCalls(current, old *mapper.Tool) bool {
	return len(Breaks(d.apart(d.project, func(trial *differ) { trial.compareTools(old, current) }))) == 0
}

// apart returns the changes that a function finds in a project, and leaves them out of the list.
func (d *differ) apart(project string, compare func(trial *differ)) []Change {
	trial := *d
	trial.project, trial.changes, trial.slugRenames = project, nil, map[[3]string]int{}
	compare(&trial)
	return trial.changes
}

func (d *differ) accountForMissing(old *mapper.Tool) {
	if old.Origin.Kind != mapper.Served {
		d.inListener(old, old.Origin, func() { d.explainLoss(old) })
		return
	}
	// A server's list doesn't say which app it comes from.
	switch functions := d.headByName[old.Name]; {
	case len(functions) > 0:
		d.compareTools(old, functions[0])
	case len(d.head.filesWhere(isPartial)) == 0: // otherwise only the running app could show it
		d.addBreaking(old, Removed, "it is gone")
	}
}

// compareWithNewCandidates looks at the listeners that could not win a tool's name before, but can now.
func (d *differ) compareWithNewCandidates(old *mapper.Tool) {
	for _, candidate := range d.candidatesFor(old) {
		is := d.head.sourceOf[candidate]
		// A snapshot of some paths lacks the listeners outside them, so those may not be new.
		isOutside := is.IsBackground && (d.base.sourceOf[old].IsBackground || d.base.format > 0)
		if old.Origin.Kind != mapper.ListenerOperation || is == d.sourceInHead(old) || isOutside || !d.isNewCandidate(candidate) {
			continue
		}
		breaks := Breaks(d.apart(d.project, func(trial *differ) { trial.compareCandidate(old, candidate) }))
		d.changes = append(d.changes, breaks...)
		if len(breaks) == 0 {
			d.add(old, NameShared, listenerName(candidate.Origin)+" now has a tool with this name too, and the gateway may keep either")
		}
	}
}

// isNewCandidate reports whether a tool's listener could not win the name before, or was not known to be deployed.
func (d *differ) isNewCandidate(tool *mapper.Tool) bool {
	is := d.head.sourceOf[tool]
	was := d.matches.Base[is]
	hadName := was != nil && was.tools.named(tool.Name, d.base.mayServe) != nil
	// The first snapshots have only the name of a tool that lost it to another listener.
	if was != nil && d.base.isEarlySnapshot && !hadName {
		hadName = was.tools.named(tool.Name, func(old *mapper.Tool) bool {
			return slices.Contains(d.base.savedDoubts[old], mapper.DuplicateName)
		}) != nil
	}
	return !hadName || was.Deployment == lint.MaybeDeployed && is.Deployment == lint.Deployed
}

func (d *differ) compareCandidate(old, current *mapper.Tool) {
	d.inListener(old, current.Origin, func() { d.compareTools(old, current) })
}

// inListener says which listener some changes are in, if several could win the tool's name.
func (d *differ) inListener(old *mapper.Tool, origin mapper.Origin, addChanges func()) {
	first := len(d.changes)
	addChanges()
	if first == len(d.changes) || len(d.candidatesFor(old)) < 2 && len(d.candidatesInBase(old)) < 2 {
		return
	}
	inPlace("in "+listenerName(origin)+", which could win this name, ", d.changes[first:])
}

// inPlace starts the messages of some changes with the same words.
func inPlace(place string, changes []Change) []Change {
	for i := range changes {
		changes[i].Message = place + changes[i].Message
	}
	return changes
}

func listenerName(o mapper.Origin) string { return o.Slug + " " + o.Version + " (" + o.File + ")" }

func (d *differ) addChange(c Change) {
	c.Project = d.project
	d.changes = append(d.changes, c)
}

func (d *differ) add(tool *mapper.Tool, kind Kind, message string) {
	d.addChange(Change{Kind: kind, Tool: tool.Name, Message: message})
}

func (d *differ) addBreaking(tool *mapper.Tool, kind Kind, message string) {
	d.addChange(Change{Kind: kind, Tool: tool.Name, Breaking: true, Message: message})
}

func (d *differ) addNewTools(is *Source) {
	was := cmp.Or(d.matches.Base[is], &Source{})
	if mayHaveHadUnseenTools(was, is) {
		return
	}
	isDropped := func(tool *mapper.Tool) bool { return tool != nil && tool.Verdict == mapper.Dropped }
	for _, tool := range is.tools.all {
		label := tool.Origin.Label()
		switch {
		case d.isCompared[tool], !d.head.isMeantForAgents(tool):
		case tool.Verdict == mapper.Published, was.IsUnlistedBundle() && is.IsUnlistedBundle() && d.head.outranked[tool]:
			d.add(tool, Added, "new tool, "+label+": "+wording.Quote(tool.Description))
		case tool.Verdict == mapper.Uncertain:
			d.add(tool, Added, "new tool, "+label+" (uncertain): "+wording.Quote(tool.Description))
		case isDropped(was.tools.find(tool.Origin)), was.tools.named(tool.Name, isDropped) != nil:
		case is.IsBundle && d.head.outranked[tool]: // its source has the name
		case !d.base.IsFromServer(): // a server's list doesn't say what was dropped
			d.add(tool, NeverPublished, label+" is meant to be a new tool, but is dropped: "+causes(tool, mapper.Drop))
		}
	}
}
