package collector

import "testing"

func TestTheHeapGrowsByAFixedAmountWithinBounds(t *testing.T) {
	for liveMiB, want := range map[uint64]int{0: 300, 4: 300, 16: 200, 32: 100, 64: 50, 1024: 50} {
		if got := growthPercent(liveMiB << 20); got != want {
			t.Errorf("with %d MiB live, got %d%%, want %d%%", liveMiB, got, want)
		}
	}
}
