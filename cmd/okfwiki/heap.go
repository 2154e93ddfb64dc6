package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// paceCollector lets the heap grow by 48 MiB and two fifths between collections,
// unless GOGC is set. By default it doubles: an ingest, which holds little and discards
// much, would collect every few megabytes, and a large wiki would take twice its size.
//
// The 48 MiB are the collector's share of an allocation that is never touched, and so
// takes no memory.
func paceCollector() (release func()) {
	const percent, leastBytes = 40, 48 << 20
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	ballast := make([]byte, leastBytes*100/percent)
	debug.SetGCPercent(percent)
	return func() { runtime.KeepAlive(ballast) }
}
