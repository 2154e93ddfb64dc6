// Package watch tells what has changed in a folder tree since it was last asked.
//
// It is asked, and does not call back, because a library that delivers events
// through a goroutine can still hold one when a tool call arrives. The kernel
// queues an event before the write that caused it returns, so draining that
// queue at the start of a call misses nothing.
package watch

import (
	"context"
	"time"
)

// pollInterval paces [Tree.Wait] where events cannot be relied on.
const pollInterval = 2 * time.Second

// Changes is what happened between two calls of [Tree.Drain].
type Changes struct {
	// Files may have been written, added or removed. Paths are from the root.
	Files []string
	// Rescan means that Files is not the whole story. The caller lists the tree
	// again, and calls [Tree.Add] for each folder before it reads it.
	Rescan bool
}

// Any reports whether anything may have changed.
func (c Changes) Any() bool { return c.Rescan || len(c.Files) > 0 }

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
