package contract

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint"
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

// DiffWithoutBundles is for a snapshot from before [List.Bundled]. It takes the head as it is, and with its sources bundled.
// The snapshot has at most the names of the tools that only a bundle publishes, so only the loss of a name is breaking.
func DiffWithoutBundles(snapshot, head, bundled *List) (changes []Change) {
	asSaved, asItIs := Match(snapshot, bundled), Match(head, bundled)
	for _, is := range bundled.reportedSources() {
		if plain := cmp.Or(asItIs.Base[is], &Source{}); len(mapper.Listed(is.tools.all)) > len(mapper.Listed(plain.tools.all)) {
			changes = append(changes, Change{Kind: NotCompared, Tool: is.File, Project: is.Project,
				Message: "some of its tools are published only from a bundle, and the snapshot doesn't have their inputs and handlers"})
		}
	}
	for _, old := range snapshot.Reported() {
		was := snapshot.sourceOf[old]
		is := cmp.Or(asSaved.Head[was], &Source{})
		isSwagger2 := slices.Contains(snapshot.savedDoubts[old], mapper.BodyParameter)
		needsBundle := isSwagger2 || is.isBundled() && !cmp.Or(asItIs.Base[is], is).isBundled()
		hasName := func(tool *mapper.Tool) bool { return tool.Name == old.Name }
		if old.Input == nil && needsBundle && !slices.ContainsFunc(is.tools.all, hasName) {
			changes = append(changes, Change{Kind: Removed, Tool: old.Name, Breaking: true, Project: was.Project,
				Message: old.Origin.Label() + " is removed from the bundle of " + was.File + ", or has another name"})
		}
	}
	return changes
}

// hasGuessedSlug holds where the first release saved a guess, since it read only the config of the working folder.
func (l *List) hasGuessedSlug(old *mapper.Tool) bool {
	guess, _ := lint.GuessSlug(old.Origin.File, "", "")
	return l.format == 1 && l.sourceOf[old].OtherProject != "" && old.Origin.Slug == guess
}
