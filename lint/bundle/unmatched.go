package bundle

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// OverlayEffects is what the rules need to know of an overlay, and can't see in the bundle.
type OverlayEffects struct {
	Hidden    []HiddenArgument
	Unmatched []Unmatched
	Removed   []RemovedInput
}

// Unmatched is a query of an overlay that selects nothing, so that its action changes nothing.
type Unmatched struct {
	Query *overlay.Query
	// Missing is the key that was not found, if that is known. Similar is a key in its place that may be meant.
	Missing, Similar string
	// IsBehindRef is set if the key was looked for in a map that has a $ref.
	IsBehindRef bool
	// OptsIn is set if the action would have published a tool.
	OptsIn bool
}

func (o *overlaying) addUnmatched(query *overlay.Query, found overlay.Selection) {
	u := Unmatched{Query: query, Missing: found.Missing, OptsIn: mapper.OptsIn(o.action.Update.Get(mapper.EnabledKey))}
	if found.Searched != nil && len(o.effects.Unmatched) < problemsWithSuggestion {
		searched := nodeAt(found.Searched)
		u.Similar, u.IsBehindRef = similarKey(found.Missing, searched.keys()), searched.get("$ref") != nil
	}
	o.effects.Unmatched = append(o.effects.Unmatched, u)
}

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

// similarKey suggests a path only if each part is the same but for a typo or a parameter's name.
// Any other path has other operations, which the action would then publish.
func similarKey(missing string, keys []string) (similar string) {
	if !strings.HasPrefix(missing, "/") {
		return wording.Closest(missing, keys)
	}
	isAlike := func(a, b string) bool { return a == b || wording.Closest(a, []string{b}) != "" }
	wanted := partsOfPath(missing)
	for _, path := range keys {
		if parts := partsOfPath(path); slices.Equal(wanted, parts) {
			return path
		} else if similar == "" && slices.EqualFunc(wanted, parts, isAlike) {
			similar = path
		}
	}
	return similar
}

func partsOfPath(path string) []string {
	return strings.Split(strings.TrimSuffix(pathParameter.ReplaceAllString(path, "{}"), "/"), "/")
}
