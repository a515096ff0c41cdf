package contract

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// This file allows for what earlier releases left out of their snapshots, so that an unchanged project passes.

const orNotSaved = ", or an earlier xmcplint did not save that"

func hasMergeKey(doc *document.Document) (found bool) {
	document.Walk(doc.Root, func(path document.Path) bool {
		found = found || len(path) > 1 && path.Last().Key.Scalar() == schema.Merged.Name && path[len(path)-2].Key.Scalar() != "properties"
		return !found
	})
	return found
}

// couldNotStart reports whether a snapshot has the fault that drops a tool now. Earlier releases saved it only with
// the function that has it, although it stops the whole app.
func (d *differ) couldNotStart(was *Source, current *mapper.Tool) bool {
	isSaved := func(code mapper.Code) bool {
		return (code == azure.DuplicateName || code == azure.MalformedBinding) &&
			slices.ContainsFunc(was.tools.all, func(old *mapper.Tool) bool { return slices.Contains(d.base.savedDoubts[old], code) })
	}
	return current != nil && slices.ContainsFunc(current.CodesOf(mapper.Drop), isSaved)
}

// mayLackArgument holds for a C# argument that is declared with the full name of its attribute.
// The releases that saved no settings of apps didn't recognise that.
func (d *differ) mayLackArgument(old, current *mapper.Tool, argument string) bool {
	return d.base.format == 2 && old.Origin.Kind == mapper.Function && d.base.sourceOf[old].settings == nil &&
		schemaNode(old).Get("properties", argument) == nil && argument != "" &&
		current.At.Source != nil && strings.Contains(current.At.Source.Text, "McpToolPropertyAttribute")
}

// DiffWithoutBundles is for a snapshot that lacks [List.Bundled], although the head has one. It has at most the names of
// the tools that only a bundle publishes, so only the loss of a name is known to be breaking.
func DiffWithoutBundles(snapshot, head, bundled *List) (changes []Change) {
	asSaved, asItIs := Match(snapshot, bundled), Match(head, bundled)
	for _, is := range bundled.reportedSources() {
		plain, was := cmp.Or(asItIs.Base[is], is), cmp.Or(asSaved.Base[is], &Source{})
		if len(mapper.Listed(is.tools.all)) <= len(mapper.Listed(plain.tools.all)) {
			continue
		}
		changes = append(changes, Change{Kind: NotCompared, Tool: is.File, Project: is.Project,
			Message: "some of its tools are published only from its bundle, and the snapshot doesn't have their inputs and handlers"})
		for _, old := range was.tools.all {
			if old.Input == nil && is.tools.named(old.Name, func(*mapper.Tool) bool { return true }) == nil {
				changes = append(changes, Change{Kind: Removed, Tool: old.Name, Breaking: true, Project: is.Project,
					Message: old.Origin.Label() + " is removed from the bundle of " + is.File + ", or has another name"})
			}
		}
	}
	return changes
}
