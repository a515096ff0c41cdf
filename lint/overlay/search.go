package overlay

import (
	"slices"

	"github.com/theory/jsonpath/spec"

	"xmcplint/mapper/lazy"
)

// This file makes $..[?(@.operationId == 'a')] quick. People write one for each operation, and each searches the document.

// equalsText matches the library's normalized text of such a filter.
var equalsText = lazy.Regexp(`^\?\(?@\["([\w$-]+)"\] == "(?:\\.|[^"\\])*"\)?$`)

// comparedKey returns the key that all values have which a descendant segment selects, or "".
func comparedKey(segment *spec.Segment) string {
	if !segment.IsDescendant() || len(segment.Selectors()) != 1 {
		return ""
	}
	if match := equalsText().FindStringSubmatch(segment.Selectors()[0].String()); match != nil {
		return match[1]
	}
	return ""
}

// parentsOfMapsWith returns the places at and below one that hold a map with a key.
func (s *selector) parentsOfMapsWith(key string, start *Place) (parents []*Place) {
	// Most places lead nowhere, so they stay in this stack and are never allocated.
	var way []Place
	entries := 0
	var search func(n Node) (hasKey bool)
	search = func(n Node) (hasKey bool) {
		isParent, count := false, n.Len()
		entries += count
		for i := range count {
			name, value := n.Entry(i)
			hasKey = hasKey || name == key
			if value.Len() > 0 {
				way = append(way, Place{Node: value, Index: i})
				isParent = search(value) || isParent
				way = way[:len(way)-1]
			}
		}
		if isParent && s.Spend(stepsPerPlace*len(way)) {
			place, kept := start, slices.Clone(way)
			for i := range kept {
				kept[i].Parent, place = place, &kept[i]
			}
			parents = append(parents, place)
		}
		return hasKey
	}
	search(start.Node)
	s.Spend(entries / keysPerStep)
	return parents
}
