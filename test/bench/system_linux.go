package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// flushDisks keeps earlier writes from being charged to the program timed next.
func flushDisks() { syscall.Sync() }

// watchMemory follows the resident memory of a process and its children, until the
// returned function is called, and gives the highest sum of the peaks of those alive
// together. That counts the pages which they share once for each. The peak in wait's rusage
// would not do: it is the largest process's, and has the memory of this one at the fork.
func watchMemory(pid int) (peak func() int64) {
	result := make(chan int64)
	go func() {
		var highest int64
		for tick := time.Tick(25 * time.Millisecond); ; {
			select {
			case result <- highest:
				return
			case <-tick:
				own := statusBytes(pid, "VmHWM:")
				sum := own
				for _, child := range family(pid)[1:] {
					if bytes := statusBytes(child, "VmHWM:"); bytes != own { // until its exec, a child has its parent's
						sum += bytes
					}
				}
				highest = max(highest, sum)
			}
		}
	}()
	return func() int64 { return <-result }
}

// usage returns what a process and its children hold now, and the CPU time that they have taken.
func usage(pid int) (bytes int64, cpu time.Duration) {
	for _, member := range family(pid) {
		bytes += statusBytes(member, "VmRSS:")
		for _, text := range ofEachThread(member, "schedstat") {
			var nanoseconds int64
			_, _ = fmt.Sscan(text, &nanoseconds)
			cpu += time.Duration(nanoseconds)
		}
	}
	return bytes, cpu
}

func family(pid int) []int {
	members := []int{pid}
	for child := range strings.FieldsSeq(strings.Join(ofEachThread(pid, "children"), " ")) {
		if id, err := strconv.Atoi(child); err == nil {
			members = append(members, id)
		}
	}
	return members
}

// ofEachThread has "" for a thread that has ended.
func ofEachThread(pid int, file string) []string {
	names, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, file))
	for i, name := range names {
		text, _ := os.ReadFile(name)
		names[i] = string(text)
	}
	return names
}

// statusBytes is 0 for a process that has ended.
func statusBytes(pid int, key string) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), key)
	var kibibytes int64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10
}
