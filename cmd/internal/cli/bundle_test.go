package cli

import (
	"testing"

	"xmcplint/cmd/internal/dev/hard"
)

// A regression here shows as a test that never ends.
func TestHardBundlesGetTheRightAnswer(t *testing.T) {
	skipIfShort(t)
	for _, input := range hard.Bundles() {
		t.Run(input.Name, func(t *testing.T) {
			t.Parallel()
			result := run(t, project(t, input.Files()), "check", "--format", "concise")
			result.expect(t, min(result.code, exitFailed), input.Want)
		})
	}
}
