package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Scope says which of a server's tools the prediction covers, and how closely.
type Scope struct {
	// Slugs says for each known slug whether its tools are compared. If it is empty, all tools are.
	Slugs map[string]bool
	// Partial is set if the server may have tools of ours that the prediction lacks.
	Partial bool
	// Keywords are compared if the gateway was seen to copy them.
	Keywords mapper.KeywordProfile
	// Basis returns the evidence that a rule is based on.
	Basis func(mapper.Code) string
}

// owns uses the longest slug that a name starts with, since orders_archive_list can belong to either listener.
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
	changes := duplicates(mapper.Listed(served))
	schemas, explained, isExcluded := newServedComparer(scope.Keywords), map[string]bool{}, map[string]bool{}
	for _, tool := range served {
		if tool.Verdict != mapper.Dropped {
			live[tool.Name] = tool
			continue
		}
		explained[tool.Name], isExcluded[tool.Name] = true, true
		changes = append(changes, Change{Kind: Excluded, Tool: tool.Name, Breaking: len(scope.Slugs) == 0 || scope.owns(tool.Name),
			Message: "it is served, but MCP clients must leave it out: " + tool.Reasons[0].Cause})
	}
	for _, tool := range predicted.Listed() {
		explained[tool.Name] = true
		if tool.Unresolved { // even its name may be unknown
			scope.Partial = true
			continue
		}
		if !isExcluded[tool.Name] {
			changes = append(changes, driftOf(tool, live[tool.Name], schemas)...)
		}
	}
	for _, tool := range predicted.Reported() {
		// If it was dropped because its name is taken, the served tool is the other one.
		codes := tool.Codes()
		isTaken := slices.Contains(codes, mapper.DuplicateName) || slices.Contains(codes, mapper.ReservedName)
		if live[tool.Name] != nil && !explained[tool.Name] && !isTaken {
			changes = append(changes, contradiction(tool, scope))
		}
		explained[tool.Name] = true
	}
	for _, tool := range served {
		if !explained[tool.Name] && scope.owns(tool.Name) {
			changes = append(changes, Change{Kind: Unexpected, Tool: tool.Name, Breaking: true,
				Message: "it is served, but not predicted: what is deployed may differ from these files"})
			explained[tool.Name] = true
		}
	}
	return joinMissingListeners(changes, predicted, served)
}

func driftOf(predicted, served *mapper.Tool, schemas servedComparer) []Change {
	var changes []Change
	add := func(kind Kind, breaking bool, format string, args ...any) {
		message := fmt.Sprintf(format, args...)
		changes = append(changes, Change{Kind: kind, Tool: predicted.Name, Breaking: breaking, Message: message})
	}
	isOperation := predicted.Origin.Kind == mapper.ListenerOperation
	doubts := cmp.Or(causes(predicted, mapper.Doubt), "see its snapshot")
	// An uncertain function is known exactly. It is only unknown whether the app registers it.
	uncertain := predicted.Verdict == mapper.Uncertain && isOperation
	switch {
	case served == nil && predicted.Verdict == mapper.Uncertain && !isOperation:
		add(Settled, false, "it was uncertain, and this app does not serve it. Why it was uncertain: %s", doubts)
		return changes
	case served == nil && uncertain:
		add(Missing, true, "it was uncertain, and is not served: this gateway drops it, or it is not deployed yet. "+
			"Why it was uncertain: %s", doubts)
		return changes
	case served == nil:
		add(Missing, true, "it is predicted, but not served: it may not be deployed or reloaded yet, "+
			"or the server drops it for a reason that we don't know; xmcplint explain lists what else to check")
		return changes
	}
	descriptionIsAssumed := isOperation && predicted.DescriptionFrom != mapper.DescriptionKey
	if !descriptionIsAssumed && !sameDescription(predicted, served) {
		add(DescriptionChanged, true, "its description is served as %s, not %s",
			wording.Quote(served.Description), wording.Quote(predicted.Description))
	}
	switch {
	case predicted.HiddenFromModel && !served.HiddenFromModel:
		add(Hidden, true, "it should be hidden from the model, but is served to it")
	case served.HiddenFromModel && !predicted.HiddenFromModel:
		add(Hidden, true, "it is served as hidden from the model, which is not expected")
	}
	differences := schemas.compare(predicted, served)
	switch {
	case uncertain && len(differences) == 0:
		add(Settled, false, "it was uncertain, and this gateway publishes it as previewed. Why it was uncertain: %s",
			doubts)
	case uncertain:
		add(Settled, false, "it was uncertain, and this gateway publishes it, but %s. Why it was uncertain: %s",
			wording.ListOf(differences, func(c Change) string { return c.Message }), doubts)
	default:
		for _, d := range differences {
			add(d.Kind, d.Breaking, "%s", d.Message)
		}
	}
	return changes
}

// sameDescription ignores the indentation of a function's description, since Python 3.13 removes that of a docstring.
func sameDescription(predicted, served *mapper.Tool) bool {
	was, is := strings.TrimSpace(predicted.Description), strings.TrimSpace(served.Description)
	sameLine := func(a, b string) bool { return strings.TrimLeft(a, " \t") == strings.TrimLeft(b, " \t") }
	return was == is ||
		predicted.Origin.Kind == mapper.Function && slices.EqualFunc(strings.Split(was, "\n"), strings.Split(is, "\n"), sameLine)
}

func contradiction(tool *mapper.Tool, scope Scope) Change {
	rules := wording.ListOf(tool.CodesOf(mapper.Drop), func(code mapper.Code) string {
		return fmt.Sprintf("%s (basis: %s)", code, scope.Basis(code))
	})
	return Change{Kind: Contradicted, Tool: tool.Name, Breaking: true, Message: fmt.Sprintf(
		"it is served, although we predict that %s is dropped: %s. "+
			"Either the deployed copy is stale, or this contradicts %s",
		tool.Origin.Label(), causes(tool, mapper.Drop), rules)}
}
