package bundle

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// OverlayEffects is what the rules need to know of an overlay, and can't see in the bundle.
type OverlayEffects struct {
	// Document is the overlay, or nil.
	Document  *document.Document
	Hidden    []HiddenArgument
	Unmatched []Unmatched
	Removed   []RemovedInput
	// EmptyLists are those that an update adds to a list with items, which changes nothing.
	EmptyLists []document.Span
}

// Unmatched is a query of an overlay that selects nothing, so that its action changes nothing.
type Unmatched struct {
	Query *overlay.Query
	// Missing is the key that was not found, if that is known. Similar are the keys in its place that may be meant.
	Missing string
	Similar []string
	// IsPath is set if the key is a path of the API.
	IsPath bool
	// IsBehindRef is set if the key was looked for in a map that has a $ref.
	IsBehindRef bool
	// OptsIn is set if the action would have published a tool.
	OptsIn bool
}

func (o *overlaying) addUnmatched(query *overlay.Query, found overlay.Selection) {
	if query.SelectsOtherParameters() && (found.Missing == "" || found.Missing == "parameters") {
		return
	}
	u := Unmatched{Query: query, Missing: found.Missing, OptsIn: mapper.OptsIn(o.action.Update.Get(mapper.EnabledKey))}
	u.IsPath = found.Searched.Key() == "paths" && found.Searched.Parent.Parent == nil
	switch {
	case u.IsPath:
		u.Similar = o.likelyPaths(nodeAt(found.Searched), found.Missing, found.Next)
	case found.Searched != nil && len(o.effects.Unmatched) < problemsWithSuggestion:
		searched := nodeAt(found.Searched)
		u.IsBehindRef = searched.get("$ref") != nil
		if similar := wording.Closest(found.Missing, searched.keys()); similar != "" {
			u.Similar = []string{similar}
		}
	}
	o.effects.Unmatched = append(o.effects.Unmatched, u)
}

// likelyPaths returns the paths that a missing one may have become, of those that have the key which comes next.
// It leaves out a path for which the overlay has such an action already.
func (o *overlaying) likelyPaths(paths *node, missing, next string) []string {
	if !o.work(4*len(paths.children) + len(o.Actions)) {
		return nil
	}
	// A suggestion would be too loose: two letters make another resource, as in users and tiers.
	isAlike := func(a, b string) bool { return grammar.Letters(a) == grammar.Letters(b) || grammar.IsMisspelling(a, b) }
	wanted, name := partsOfPath(missing), grammar.Letters(o.updateOf(missing, next).Get(mapper.NameKey).Scalar())
	var same, named, alike, moved []string
	for path, item := range paths.members() {
		if next != "" && item.get(next) == nil {
			continue
		}
		switch parts := partsOfPath(path.text); {
		case slices.Equal(wanted, parts):
			same = append(same, path.text)
		case name != "" && name == grammar.Letters(item.get(next).get("operationId").scalar()):
			named = append(named, path.text)
		case slices.EqualFunc(wanted, parts, isAlike):
			alike = append(alike, path.text)
		case hasMoved(wanted, parts):
			moved = append(moved, path.text)
		}
	}
	isTargeted := func(path string) bool { return o.updateOf(path, next) != nil }
	for _, candidates := range [][]string{same, named, alike, moved} {
		if candidates = slices.DeleteFunc(candidates, isTargeted); len(candidates) > 0 {
			return candidates
		}
	}
	return nil
}

// updateOf returns the update of an operation as xmcplint enable writes it, or nil.
func (o *overlaying) updateOf(path, method string) *document.Node {
	target := overlay.TargetOf("paths", path, method)
	for _, action := range o.Actions {
		if action.Target.Text == target && action.Update != nil {
			return action.Update
		}
	}
	return nil
}

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

func partsOfPath(path string) []string {
	if strings.Contains(path, "{") {
		path = pathParameter.ReplaceAllString(path, "{}")
	}
	return strings.Split(strings.TrimSuffix(path, "/"), "/")
}

// hasMoved reports whether two paths differ in one word or in a short prefix, and end in the same words.
func hasMoved(old, current []string) bool {
	from, to, ending := difference(old, current)
	isWord := func(part string) bool { return part != "" && part != "{}" }
	return len(from)+len(to) <= 2 && !slices.Contains(from, "{}") && !slices.Contains(to, "{}") && slices.ContainsFunc(ending, isWord)
}

// difference returns the parts in which two paths differ, and those that follow in both.
func difference(a, b []string) (onlyInA, onlyInB, ending []string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return a[:len(a)-shared], b[:len(b)-shared], a[len(a)-shared:]
}

// VersionPrefix matches a part of a path that says nothing about its resource.
var VersionPrefix = regexp.MustCompile(`^(?i:api|v?\d+(\.\d+)*|v\{\w+\})$`)

// NewPath returns the only path that fits, or "". One with a word more or less, such as /admin/users for /users, may have been
// there all along, so it is only suggested.
func (u Unmatched) NewPath() string {
	if !u.IsPath || len(u.Similar) != 1 {
		return ""
	}
	from, to, _ := difference(partsOfPath(u.Missing), partsOfPath(u.Similar[0]))
	isWord := func(part string) bool { return !VersionPrefix.MatchString(part) }
	if len(from) != len(to) && slices.ContainsFunc(slices.Concat(from, to), isWord) {
		return ""
	}
	return u.Similar[0]
}

// Cause is the same for the actions that one change of the document has made useless.
func (u Unmatched) Cause() string {
	switch {
	case u.IsPath && len(u.Similar) == 1:
		from, to, _ := difference(strings.Split(u.Missing, "/"), strings.Split(u.Similar[0], "/"))
		return strings.Join(from, "/") + " -> " + strings.Join(to, "/")
	case u.IsPath:
		return u.Missing
	}
	return u.Query.Text
}
