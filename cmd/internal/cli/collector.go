package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// By default Go collects whenever the heap doubles, starting at 4 MiB. That is too often for small
// documents, and doubles the memory of large ones. We let the heap grow by the larger of these.
const (
	heapGrowthBytes   = 32 << 20
	heapGrowthPercent = 60
)

// The runtime treats a smaller heap as if it had this size.
const smallestHeap = 4 << 20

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
	return max(heapGrowthPercent, int(100*heapGrowthBytes/max(liveBytes, smallestHeap)))
}
