package main

import "runtime"

// reserveHeap has the garbage collector count 48 MiB that is never touched, and
// so takes no memory. An ingest holds little and discards much, and would
// otherwise collect every few megabytes. Unlike a higher GOGC, this adds nothing
// in proportion to a large wiki.
func reserveHeap() (release func()) {
	ballast := make([]byte, 48<<20)
	return func() { runtime.KeepAlive(ballast) }
}
