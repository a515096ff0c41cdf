package cli

import "testing"

func TestTheFirstKnownVersionIsReported(t *testing.T) {
	const noTag, noCommit = "$Format:%(describe:tags)$", "$Format:%h$"
	for want, candidates := range map[string][]string{
		"v1.2.3":                             {"v1.2.3", noTag, noCommit, "v0.0.0-20270102123201-fdda4f5a5634"},
		"v0.0.0-20270102123201-fdda4f5a5634": {"", noTag, noCommit, "v0.0.0-20270102123201-fdda4f5a5634"},
		"v1.2.3-4-gfdda4f5":                  {"", "v1.2.3-4-gfdda4f5", "fdda4f5", "(devel)"},
		"fdda4f5":                            {"", "", "fdda4f5", "(devel)"},
		"dev":                                {"", noTag, noCommit, "(devel)"},
	} {
		if got := firstKnownVersion(candidates...); got != want {
			t.Errorf("%q: got %s, want %s", candidates, got, want)
		}
	}
}
