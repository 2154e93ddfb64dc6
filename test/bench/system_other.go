//go:build !linux

package main

// Only on Linux are disks flushed between scenarios and memory measured.

func flushDisks() {}

func watchMemory(int) (peak func() int64) { return func() int64 { return 0 } }
