package cli

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkCheck is what make pgo profiles. It needs the corpus.
func BenchmarkCheck(b *testing.B) {
	corpus := filepath.Join(os.Getenv("BENCH_DIR"), "corpus")
	for _, input := range []string{"fleet", "medium.yaml", "stripe.yaml", "github.json", "../outside/zoom.json"} {
		b.Run(input, func(b *testing.B) {
			for b.Loop() {
				if Run(b.Context(), corpus, []string{"check", input}, nil, io.Discard, io.Discard) == exitCannotRun {
					b.Fatal("can't check the corpus: run make pgo")
				}
			}
		})
	}
}
