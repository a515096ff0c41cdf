package lint

import (
	"slices"
	"strings"

	"xmcplint/mapper"
)

// SourceID identifies a listener, or an app, which has only its folder as the file.
// A config may list one file more than once.
type SourceID struct{ File, Slug, Version string }

// SourceOf returns the listener or app that a tool comes from.
func SourceOf(origin mapper.Origin) SourceID {
	return SourceID{origin.File, origin.Slug, origin.Version}
}

// Successors returns what each old source has become, if anything. No two have the same successor.
// A listener is recognised by its slug and version if its file has moved, and otherwise by its file.
func Successors(old, current []SourceID) map[SourceID]SourceID {
	successors, isTaken := map[SourceID]SourceID{}, map[SourceID]bool{}
	for _, keyOf := range []func(SourceID) SourceID{
		func(id SourceID) SourceID { return id },
		func(id SourceID) SourceID { return SourceID{Slug: id.Slug, Version: id.Version} },
		func(id SourceID) SourceID { return SourceID{File: id.File} },
	} {
		unpaired := map[SourceID][]SourceID{}
		for _, id := range old {
			if _, isPaired := successors[id]; !isPaired && keyOf(id) != (SourceID{}) {
				unpaired[keyOf(id)] = append(unpaired[keyOf(id)], id)
			}
		}
		for _, id := range current {
			options := unpaired[keyOf(id)]
			if isTaken[id] || len(options) == 0 {
				continue
			}
			// Separate projects may have the same slug and version.
			former := slices.MaxFunc(options, func(a, b SourceID) int {
				return sharedSegments(a.File, id.File) - sharedSegments(b.File, id.File)
			})
			successors[former], isTaken[id] = id, true
			unpaired[keyOf(id)] = slices.DeleteFunc(options, func(option SourceID) bool { return option == former })
		}
	}
	return successors
}

func sharedSegments(a, b string) (count int) {
	others := strings.Split(b, "/")
	for segment := range strings.SplitSeq(a, "/") {
		if slices.Contains(others, segment) {
			count++
		}
	}
	return count
}
