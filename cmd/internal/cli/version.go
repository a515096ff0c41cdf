package cli

import (
	"runtime/debug"
	"strings"
)

// version is set by the Makefile.
var version string

// git archive fills these in, as .gitattributes asks. So a download of the source knows its version without git.
const (
	archivedTag    = "$Format:%(describe:tags)$"
	archivedCommit = "$Format:%h$"
)

func currentVersion() string {
	recordedByGo := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		recordedByGo = info.Main.Version
	}
	// An archive comes before Go's record, which is that of another repository if the archive was unpacked in one.
	return firstKnownVersion(version, archivedTag, archivedCommit, recordedByGo)
}

// firstKnownVersion skips Go's "(devel)", and the placeholders that git has not filled in.
func firstKnownVersion(candidates ...string) string {
	for _, candidate := range candidates {
		if candidate != "" && !strings.ContainsAny(candidate, "(%") {
			return candidate
		}
	}
	return "dev"
}
