//go:build !linux

package watch

import "context"

// A Tree asks for a scan every time, as this system has no queue to drain.
type Tree struct{}

// New returns a Tree for folders under the absolute path root.
func New(string) *Tree { return &Tree{} }

// Add watches one folder, given from the root.
func (*Tree) Add(string) {}

// Drain returns what has changed since the last call.
func (*Tree) Drain() Changes { return Changes{Rescan: true} }

// Wait returns when something may have changed.
func (*Tree) Wait(ctx context.Context) error { return Sleep(ctx, pollInterval) }

// Close stops watching.
func (*Tree) Close() {}
