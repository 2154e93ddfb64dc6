package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Between collections the heap grows by spareBytes and sparePercent.
	spareBytes   = 48 << 20
	sparePercent = 25
	// leastHeap is what Go takes a smaller heap to be when it sets the first goal.
	leastHeap = 4 << 20
)

// paceCollector sets the heap's growth, unless GOGC does. By default it doubles: an ingest,
// which holds little and discards much, would collect every few megabytes, and a large
// wiki would take twice its size.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(sparePercent + int(100*spareBytes/max(live[0].Value.Uint64(), leastHeap)))
	// Again after the next collection, which frees this.
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
