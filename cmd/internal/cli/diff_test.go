package cli

import (
	"path/filepath"
	"testing"
)

func TestStoredSnapshotsMatchTheirListener(t *testing.T) {
	folder := filepath.Join(repository, "testdata/stored")
	for snapshot, want := range map[string]string{
		"snapshot-format-1-composed.json": "holds only previews",
		"snapshot-format-2.json":          "No changes to tool names",
	} {
		run(t, folder, "diff", snapshot, "../snapshot/listener.yaml", "--slug", "depot", "--fail-on", "info").
			expect(t, exitClean, want)
	}
}
