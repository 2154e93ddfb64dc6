//go:build !linux

package main

import "time"

// Only on Linux are disks flushed between scenarios and memory measured.

func flushDisks() {}

func watchMemory(int) (peak func() int64) { return func() int64 { return 0 } }

func usage(int) (bytes int64, cpu time.Duration) { return 0, 0 }
