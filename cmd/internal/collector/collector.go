// Package collector sets the pace of the garbage collector for the program that imports it.
package collector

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

// In main it would be too late: initializing the other packages starts a collection, which takes a sixth of a small run.
func init() {
	if os.Getenv("GOGC") == "" {
		setPace()
	}
}

// setPace runs at the start and after each collection.
func setPace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
	// The next collection frees this object. A cleanup would run only after the whole heap is swept, which is too late.
	runtime.SetFinalizer(new(*byte), func(**byte) { setPace() })
}

func growthPercent(liveBytes uint64) int {
	return min(max(minGrowthPercent, int(100*heapGrowthBytes/max(liveBytes, 1))), maxGrowthPercent)
}
