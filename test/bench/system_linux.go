package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
)

// flushDisks keeps earlier writes from being charged to the program timed next.
func flushDisks() { syscall.Sync() }

// watchMemory follows a process's peak resident memory until the returned
// function is called. The peak in wait's rusage would not do: it counts the
// process's children, and the memory of this one at the fork.
func watchMemory(pid int) (peak func() int64) {
	result := make(chan int64)
	go func() {
		var kibibytes int64
		for tick := time.Tick(10 * time.Millisecond); ; {
			select {
			case result <- kibibytes << 10:
				return
			case <-tick:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
				if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
					_, _ = fmt.Sscan(rest, &kibibytes)
				}
			}
		}
	}()
	return func() int64 { return <-result }
}
