package nswag

import (
	"math/bits"
	"slices"
	"strings"
)

// Releases is a set of NSwag releases. Combine sets with & and |.
type Releases uint8

// Each of these is a run of releases that load the same documents, named after its first.
//
//nolint:revive // the underscores are the dots of a version number
const (
	V13_20 Releases = 1 << iota
	V14_0
	V14_2
	V14_3
	V14_5
	V14_6
	V14_7_1

	// Newest is the release that [Model.Faults] describes.
	Newest = V14_7_1
	// AllReleases is what a gateway of unknown version may have.
	AllReleases = Newest<<1 - 1
)

// runs has the first and last version of each run, in the order of the constants.
var runs = [...]struct{ first, last string }{
	{"13.20", "13.20"}, {"14.0", "14.1"}, {"14.2", "14.2"}, {"14.3", "14.4"},
	{"14.5", "14.5"}, {"14.6", "14.7.0"}, {"14.7.1", "14.7.1"},
}

// Before returns the releases that are older than r.
func Before(r Releases) Releases { return r - 1 }

// Since returns r and every later release.
func Since(r Releases) Releases { return AllReleases &^ Before(r) }

// ReleaseOf returns the run of a version such as "14.0.8", or 0 for a version that was not measured.
func ReleaseOf(version string) Releases {
	for i, run := range runs {
		if strings.HasPrefix(version+".", run.first+".") || strings.HasPrefix(version+".", run.last+".") {
			return 1 << i
		}
	}
	return 0
}

// Overlaps reports whether a release is in both sets.
func (r Releases) Overlaps(other Releases) bool { return r&other != 0 }

// String returns the versions, such as "13.20 to 14.1".
func (r Releases) String() string {
	var ranges []string
	for rest := uint8(r & AllReleases); rest != 0; {
		start := bits.TrailingZeros8(rest)
		end := start + bits.TrailingZeros8(^(rest >> start))
		ranges = append(ranges, strings.Join(slices.Compact([]string{runs[start].first, runs[end-1].last}), " to "))
		rest = rest >> end << end
	}
	return strings.Join(ranges, " and ")
}
