package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// By default Go collects whenever the heap doubles. That is too often while little is live, as in a
// project of many listeners, and takes too much memory for one large document. We aim for a fixed growth.
const (
	heapGrowthBytes  = 32 << 20
	minGrowthPercent = 50
	maxGrowthPercent = 300
)

// tuneCollector sets the collector's pace from the size of the live heap, now and after each collection.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
	// The next collection frees this object, which calls us again.
	runtime.AddCleanup(new(*byte), func(struct{}) { tuneCollector() }, struct{}{})
}

func growthPercent(liveBytes uint64) int {
	return min(max(minGrowthPercent, int(100*heapGrowthBytes/(liveBytes+1))), maxGrowthPercent)
}
