package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Scope says which of a server's tools are ours to predict.
type Scope struct {
	// Slugs maps each known slug to whether it is checked. Where it is empty, the whole server is ours.
	Slugs map[string]bool
	// Partial is set where the server may have tools of ours that the prediction lacks.
	Partial bool
	// Basis names what a rule rests on.
	Basis func(mapper.Code) string
}

// owns goes by the longest slug that a name begins with, since orders_archive_list may be either listener's.
func (s Scope) owns(name string) bool {
	if len(s.Slugs) == 0 {
		return !s.Partial
	}
	longest, owned := -1, false
	for slug, checked := range s.Slugs {
		prefix := mapper.Sanitize(slug)
		if (name == prefix || strings.HasPrefix(name, prefix+"_")) && len(prefix) >= longest {
			longest, owned = len(prefix), checked || owned && len(prefix) == longest
		}
	}
	return owned && !mapper.IsReserved(name)
}

// Duplicate is the kind of drift for a name that a server lists more than once.
const Duplicate Kind = "duplicate"

// duplicates also covers the tools of other teams, since a client may refuse the whole list.
func duplicates(served []*mapper.Tool) []Change {
	counts := make(map[string]int, len(served))
	for _, tool := range served {
		counts[tool.Name]++
	}
	var changes []Change
	for _, tool := range served {
		if count := counts[tool.Name]; count > 1 {
			changes = append(changes, Change{Kind: Duplicate, Tool: tool.Name, Breaking: true, Message: fmt.Sprintf(
				"it is served %d times; a client may call the wrong one, or refuse the whole list", count)})
			delete(counts, tool.Name)
		}
	}
	return changes
}

// Drift compares a predicted list with the tools that a server lists. The breaking changes are the drift.
func Drift(predicted *List, served []*mapper.Tool, scope Scope) []Change {
	live := make(map[string]*mapper.Tool, len(served))
	for _, tool := range served {
		live[tool.Name] = tool
	}
	changes := duplicates(served)
	schemas, explained := newServedComparer(), map[string]bool{}
	for _, tool := range predicted.Listed() {
		explained[tool.Name] = true
		changes = append(changes, driftOf(tool, live[tool.Name], schemas)...)
	}
	for _, tool := range predicted.Tools {
		// A name that another tool holds is rightly live.
		isHeld := slices.Contains(tool.Codes(), mapper.DuplicateName) || slices.Contains(tool.Codes(), mapper.ReservedName)
		if live[tool.Name] != nil && !explained[tool.Name] && !isHeld {
			changes = append(changes, Change{Kind: Contradicted, Tool: tool.Name, Breaking: true, Message: contradiction(tool, scope)})
		}
		explained[tool.Name] = true
	}
	for _, tool := range served {
		if !explained[tool.Name] && scope.owns(tool.Name) {
			changes = append(changes, Change{Kind: Unexpected, Tool: tool.Name, Breaking: true,
				Message: "it is served, but not predicted: what is deployed differs from these files"})
			explained[tool.Name] = true
		}
	}
	return changes
}

func driftOf(predicted, served *mapper.Tool, schemas servedComparer) []Change {
	var changes []Change
	add := func(kind Kind, breaking bool, message string) {
		changes = append(changes, Change{Kind: kind, Tool: predicted.Name, Breaking: breaking, Message: message})
	}
	uncertain, doubts := predicted.Verdict == mapper.Uncertain, cmp.Or(causes(predicted, mapper.Doubt), "see its snapshot")
	switch {
	case served == nil && uncertain:
		add(Missing, true, "it was uncertain, and is not served: this gateway drops it, or it isn't deployed yet. The doubt: "+doubts)
		return changes
	case served == nil:
		add(Missing, true, "it is predicted, but not served: it isn't deployed or reloaded yet; xmcplint explain lists what else to check")
		return changes
	}
	descriptionIsAssumed := predicted.Origin.Method != "" && predicted.DescriptionFrom != mapper.DescriptionKey
	if !descriptionIsAssumed && strings.TrimSpace(predicted.Description) != strings.TrimSpace(served.Description) {
		add(DescriptionChanged, true, "its description is served as "+wording.Quote(served.Description)+", not "+wording.Quote(predicted.Description))
	}
	differences := schemas.compare(predicted, served)
	switch {
	case uncertain && len(differences) == 0:
		add(Settled, false, "it was uncertain, and this gateway publishes it as previewed. The doubt: "+doubts)
	case uncertain:
		add(Settled, false, "it was uncertain, and this gateway publishes it, but "+wording.ListOf(differences, messageOf)+". The doubt: "+doubts)
	default:
		for _, d := range differences {
			add(d.Kind, d.Breaking, d.Message)
		}
	}
	return changes
}

func contradiction(tool *mapper.Tool, scope Scope) string {
	rules := wording.ListOf(tool.CodesOf(mapper.Drop), func(code mapper.Code) string { return string(code) + " (basis: " + scope.Basis(code) + ")" })
	return "it is served, though we predict that " + tool.Origin.Label() + " is dropped: " + causes(tool, mapper.Drop) +
		". Either the deployed copy is stale, or this contradicts " + rules
}

func messageOf(c Change) string { return c.Message }
