package bundle

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// This file says what an overlay must select to change a place of the sources.

// Spot is a place in a source, as one operation uses it.
type Spot struct {
	File      string
	Offset    int
	Operation mapper.Origin
	Recipe    Recipe
}

// Recipe is a change that an overlay can make to get rid of a finding.
type Recipe uint8

// The recipes.
const (
	NoRecipe Recipe = iota
	// CutRecursion removes the property that a $ref is in.
	CutRecursion
	// KeepFirstBranch removes the other branches of a oneOf or anyOf.
	KeepFirstBranch
)

// Targets are what an overlay needs for one spot. They are empty if no action could select it.
type Targets struct {
	// Own selects the map or list at the spot, or else the one that it is in.
	Own string
	// Removals select what its recipe removes.
	Removals []string
}

// TargetsOf returns the targets of each spot. The bundle must have an overlay.
func (b *Bundle) TargetsOf(spots []Spot) []Targets {
	written, places := make([]*document.Node, len(spots)), map[*document.Node][]*overlay.Place{}
	for i, spot := range spots {
		if f := b.files.byName[spot.File]; f != nil {
			if path := f.doc.PathTo(spot.Offset); len(path) > 0 {
				written[i], places[path.Last().Value] = path.Last().Value, nil
			}
		}
	}
	var search func(*overlay.Place)
	search = func(p *overlay.Place) {
		for i := range p.Node.Len() {
			_, value := p.Node.Entry(i)
			origin := value.(*selectable).origin
			if earlier, isWanted := places[origin]; isWanted {
				places[origin] = append(earlier, &overlay.Place{Node: value, Parent: p, Index: i})
			}
			if value.Len() > 0 {
				search(&overlay.Place{Node: value, Parent: p, Index: i})
			}
		}
	}
	if len(places) > 0 {
		search(b.top())
	}
	targets := make([]Targets, len(spots))
	for i, spot := range spots {
		if place := placeFor(spot.Operation, places[written[i]]); place != nil {
			if !nodeAt(place).isContainer() {
				place = place.Parent
			}
			targets[i] = Targets{place.Target(), spot.Recipe.removals(place)}
		}
	}
	return targets
}

func (b *Bundle) top() *overlay.Place { return &overlay.Place{Node: (*selectable)(b.overlaid)} }

// placeFor chooses among the copies of a value: the operation's own, or else one that operations share.
func placeFor(operation mapper.Origin, copies []*overlay.Place) (best *overlay.Place) {
	for _, place := range copies {
		keys := keysTo(place)
		if len(keys) > 2 && keys[0] == "paths" && keys[1] == operation.Path && strings.EqualFold(keys[2], operation.Method) {
			return place
		}
		if best == nil || keys[0] != "paths" && keysTo(best)[0] == "paths" {
			best = place
		}
	}
	return best
}

func keysTo(place *overlay.Place) (keys []string) {
	for ; place.Parent != nil; place = place.Parent {
		keys = append(keys, place.Key())
	}
	slices.Reverse(keys)
	return keys
}

func (r Recipe) removals(place *overlay.Place) []string {
	for ; r != NoRecipe && place != nil; place = place.Parent {
		switch key := place.Key(); {
		case r == KeepFirstBranch && (key == "oneOf" || key == "anyOf"):
			return otherBranches(place)
		case r == CutRecursion && place.Parent.Key() == "properties":
			// Without a required property no call would be valid.
			isProperty := func(name *node) bool { return name.text == key }
			if slices.ContainsFunc(nodeAt(place.Parent.Parent).get("required").items(), isProperty) {
				return nil
			}
			return []string{place.Target()}
		}
	}
	return nil
}

// otherBranches selects all but the first branch that is not null.
func otherBranches(list *overlay.Place) []string {
	branches := nodeAt(list).items()
	kept := slices.IndexFunc(branches, func(branch *node) bool { return branch.get("type").scalar() != "null" })
	switch {
	case kept < 0 || len(branches) < 2:
		return nil
	case kept == 0:
		return []string{list.Target() + "[1:]"}
	}
	return []string{fmt.Sprintf("%s[:%d,%d:]", list.Target(), kept, kept+1)}
}
