package contract

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

type differ struct {
	old, current *List
	changes      []Change
	inputs       inputComparer

	// wasListed has the file and name of each old tool that agents saw.
	wasListed map[scopedName]bool

	// These index the current list.
	byOrigin, candidates operations
	// byFile and droppedByFile have every tool under its file and name. byName has only those
	// that were not in their file before: separate projects may use the same names.
	byFile, droppedByFile, byName map[scopedName]*mapper.Tool
	// inNewApps has the tools of apps that the old list doesn't have, by name.
	inNewApps map[string]*mapper.Tool
	// underNewSlugs has the tools of slugs that the old list doesn't have, by route and handler.
	underNewSlugs map[[2]string]*mapper.Tool

	// successors are the current tools that an old one has become.
	successors map[*mapper.Tool]bool
	// slugRenames has the index of the change for each pair of an old and a new slug.
	slugRenames map[[2]string]int
}

// scopedName is a tool's name within a file or an app. Without either, it is a name on the gateway.
type scopedName struct{ file, name string }

func nameInFile(tool *mapper.Tool) scopedName { return scopedName{tool.Origin.File, tool.Name} }

func scopedNameOf(tool *mapper.Tool) scopedName {
	if tool.Origin.Kind == mapper.Function {
		return nameInFile(tool)
	}
	return scopedName{name: tool.Name}
}

// Diff returns what changes for agents between two lists of one project.
// It leaves out tools that only a running app could show.
func Diff(old, current *List) []Change {
	d := newDiffer(old, current)
	for _, tool := range d.withoutUnchangedUnresolved(old.Listed()) {
		namesake := cmp.Or(d.byFile[nameInFile(tool)], d.byName[scopedNameOf(tool)])
		// An app may have moved, and a served list doesn't say which app it comes from.
		if namesake == nil && tool.Origin.Kind != mapper.ListenerOperation {
			namesake = d.inNewApps[tool.Name]
		}
		if namesake != nil {
			d.compareTools(tool, namesake)
		} else if tool.Origin.Kind != mapper.Served || len(current.Unchecked) == 0 {
			d.explainLoss(tool)
		}
	}
	d.addUnknownListeners()
	d.addNewTools()
	return d.changes
}

// addUnknownListeners fails for the old documents that can't be read, because any of their tools may be lost.
func (d *differ) addUnknownListeners() {
	for _, file := range slices.Sorted(maps.Keys(d.old.Unreadable)) {
		if _, stillIs := d.current.Unreadable[file]; !stillIs {
			d.changes = append(d.changes, Change{
				Kind: NotCompared, Tool: file, Breaking: true, aliases: []string{path.Base(file)},
				Message: "it can't be read in the base (" + d.old.Unreadable[file] + "), so a tool may be lost or broken; " +
					"if this change only repairs it, add an accept entry with " + wording.Quote(file) + " as the tool",
			})
		}
	}
}

func newDiffer(old, current *List) *differ {
	d := &differ{
		old: old, current: current, inputs: newInputComparer(old, current),
		byOrigin: indexOperations(current.Tools), candidates: indexOperations(current.Candidates),
		byFile: map[scopedName]*mapper.Tool{}, droppedByFile: map[scopedName]*mapper.Tool{},
		byName: map[scopedName]*mapper.Tool{}, wasListed: map[scopedName]bool{},
		inNewApps: map[string]*mapper.Tool{}, underNewSlugs: map[[2]string]*mapper.Tool{},
		successors: map[*mapper.Tool]bool{}, slugRenames: map[[2]string]int{},
	}
	oldFiles, oldSlugs := map[string]bool{}, map[string]bool{}
	for _, tool := range old.Tools {
		oldFiles[tool.Origin.File], oldSlugs[tool.Origin.Slug] = true, true
		if tool.Verdict != mapper.Dropped {
			d.wasListed[nameInFile(tool)] = true
		}
	}
	for _, tool := range current.Tools {
		origin := tool.Origin
		if origin.Kind == mapper.ListenerOperation && !oldSlugs[origin.Slug] {
			d.underNewSlugs[[2]string{lint.Route(origin), tool.Handler.Name}] = tool
		}
		if tool.Verdict == mapper.Dropped {
			d.droppedByFile[nameInFile(tool)] = tool
			continue
		}
		d.byFile[nameInFile(tool)] = tool
		if !d.wasListed[nameInFile(tool)] {
			d.byName[scopedNameOf(tool)] = tool
		}
		if origin.Kind == mapper.Function && !oldFiles[origin.File] {
			d.inNewApps[tool.Name] = tool
		}
	}
	return d
}

func (d *differ) add(tool *mapper.Tool, kind Kind, message string) {
	d.changes = append(d.changes, Change{Kind: kind, Tool: tool.Name, Message: message})
}

func (d *differ) addBreaking(tool *mapper.Tool, kind Kind, message string) {
	d.changes = append(d.changes, Change{Kind: kind, Tool: tool.Name, Breaking: true, Message: message})
}

func (d *differ) addNewTools() {
	// A served list doesn't say what was dropped.
	knowsDropped := !slices.ContainsFunc(d.old.Tools, func(t *mapper.Tool) bool { return t.Origin.Kind == mapper.Served })
	oldDropped := slices.Clone(d.old.dropped)
	for _, tool := range d.old.Tools {
		if tool.Verdict == mapper.Dropped {
			oldDropped = append(oldDropped, tool)
		}
	}
	droppedBefore, namesDroppedBefore := indexOperations(oldDropped), map[scopedName]bool{}
	for _, tool := range oldDropped {
		namesDroppedBefore[scopedNameOf(tool)] = true
	}
	for _, tool := range d.current.Tools {
		label := tool.Origin.Label()
		switch {
		case d.successors[tool], d.mayHaveBeenUnseen(tool):
		case tool.Verdict == mapper.Published:
			d.add(tool, Added, "new tool, "+label+": "+wording.Quote(tool.Description))
		case tool.Verdict == mapper.Uncertain:
			d.add(tool, Added, "new tool, "+label+" (uncertain): "+wording.Quote(tool.Description))
		case knowsDropped && !namesDroppedBefore[scopedNameOf(tool)] && droppedBefore.find(tool.Origin) == nil:
			d.add(tool, NeverPublished, label+" is meant to be a new tool, but is dropped: "+causes(tool, mapper.Drop))
		}
	}
}

// compareTools compares a tool with what it has become, under the same name or another.
func (d *differ) compareTools(old, current *mapper.Tool) {
	d.successors[current] = true
	first := len(d.changes)
	if old.Unresolved || current.Unresolved {
		d.addBreaking(old, NotCompared, "its declaration has changed, and can't be read completely from the source code, "+
			"so this counts as breaking; "+unresolvedAdvice)
	} else {
		d.compareResolved(old, current)
	}
	for i := first; i < len(d.changes) && old.Name != current.Name; i++ {
		d.changes[i].aliases = []string{current.Name}
	}
}

func (d *differ) compareResolved(old, current *mapper.Tool) {
	inputChanges := d.inputs.compare(old, current)
	handlerChange := describeHandlerChange(old, current)
	if old.Name == current.Name {
		d.compareOrigins(old, current, handlerChange == "" && !slices.ContainsFunc(inputChanges, Change.Fails))
	}
	if handlerChange != "" {
		d.addBreaking(old, HandlerChanged, handlerChange)
	}
	if old.Description != current.Description {
		d.add(old, DescriptionChanged, "its description is now "+wording.Quote(current.Description))
	}
	switch {
	case old.Origin.Kind == mapper.Function && current.SourceDigest != "" && current.SourceDigest != old.SourceDigest:
		d.addBreaking(old, BecameUncertain, "it may no longer be registered: "+causes(current, mapper.Doubt))
	case old.Verdict == mapper.Published && current.Verdict == mapper.Uncertain:
		d.add(old, BecameUncertain, "it is now uncertain: "+causes(current, mapper.Doubt))
	}
	for _, change := range inputChanges {
		change.Tool = old.Name
		d.changes = append(d.changes, change)
	}
}

// describeHandlerChange returns "" if the handler is the same, or if the old one is unknown.
func describeHandlerChange(old, current *mapper.Tool) string {
	switch was, is := old.Handler, current.Handler; {
	case old.Origin.Kind != mapper.ListenerOperation:
	case was.Name != is.Name:
		return fmt.Sprintf("it now runs the handler %s, not %s", wording.Quote(is.Name), wording.Quote(was.Name))
	case !strings.EqualFold(was.WorkflowSpaceID, is.WorkflowSpaceID):
		return "its handler is now in another workflow space"
	}
	return ""
}

// compareOrigins judges a name that leads somewhere else. servesOldCalls says that the handler and input still fit.
func (d *differ) compareOrigins(old, current *mapper.Tool, servesOldCalls bool) {
	was, is := old.Origin, current.Origin
	if was.Kind == mapper.Served || was == is {
		return
	}
	// If the old operation still exists, it has not moved: another has taken its name.
	remaining := d.findOperation(was)
	isTakenOver := remaining != nil && remaining != current
	isNewRoute := lint.Route(was) != lint.Route(is)
	hasOnlyNewPath := was.Kind == mapper.ListenerOperation && was.Method == is.Method && servesOldCalls
	switch {
	case isTakenOver, isNewRoute && !hasOnlyNewPath:
		d.addBreaking(old, OperationChanged,
			fmt.Sprintf("the name now leads to %s, not %s", describe(is, was), describe(was, is)))
	case isNewRoute:
		d.add(old, Moved, fmt.Sprintf("it has moved from %s to %s", describe(was, is), describe(is, was)))
	case was.Version != is.Version:
		d.add(old, Moved, fmt.Sprintf("its listener's version is now %s, not %s", is.Version, was.Version))
	}
}

// findOperation looks for an operation in the current list, whether it is opted in or not.
func (d *differ) findOperation(origin mapper.Origin) *mapper.Tool {
	return cmp.Or(d.findOptedIn(origin), d.candidates.find(origin))
}

// findOptedIn skips a tool that another file already had. That one belongs to a separate project with the same slug.
func (d *differ) findOptedIn(origin mapper.Origin) *mapper.Tool {
	tool := d.byOrigin.find(origin)
	if tool != nil && tool.Origin.File != origin.File && d.wasListed[nameInFile(tool)] {
		return nil
	}
	return tool
}

// describe names an operation. It also names the listener if that of the other operation is different.
func describe(o, other mapper.Origin) string {
	if o.Kind != mapper.ListenerOperation || o.Slug == other.Slug && o.Version == other.Version {
		return o.Label()
	}
	return fmt.Sprintf("%s of %s %s", o.Label(), o.Slug, o.Version)
}

// causes lists a tool's reasons that have an effect. Each wording appears once.
func causes(tool *mapper.Tool, effect mapper.Effect) string {
	var texts []string
	seen := map[string]bool{}
	for _, reason := range tool.Reasons {
		if reason.Effect == effect && !seen[reason.Cause] {
			seen[reason.Cause], texts = true, append(texts, reason.Cause+" ("+string(reason.Code)+")")
		}
	}
	return wording.List(texts)
}
