package ingest

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	// A run may always have this many batches begun and not committed.
	minOpenBatches = 2 * batchesAhead
	// A wide runner gets more, within both of these, so that one slow batch does
	// not leave the rest of it idle.
	maxOpenBatches = 1024
	maxOpenBytes   = store.MaxImportBytes
	// widthPoll is how soon a runner that has grown is noticed.
	widthPoll = 100 * time.Millisecond
)

// A window bounds the batches under way, and so a run's memory.
type window struct {
	preparing, open, bytes atomic.Int64
	changed                chan struct{}
}

// await reports whether there is room for a batch before ctx ends.
func (w *window) await(ctx context.Context, width func() int) bool {
	for ctx.Err() == nil && !w.hasRoom(int64(width())) {
		select {
		case <-ctx.Done():
		case <-w.changed:
		case <-time.After(widthPoll):
		}
	}
	return ctx.Err() == nil
}

func (w *window) hasRoom(width int64) bool {
	// More than the width, because a batch spends part of its time outside the runner.
	open := w.open.Load()
	return w.preparing.Load() < width+2 &&
		(open < minOpenBatches || open < min(4*width, maxOpenBatches) && w.bytes.Load() < maxOpenBytes)
}

func (w *window) begin(b *batch) {
	w.preparing.Add(1)
	w.open.Add(1)
	w.bytes.Add(b.size())
}

func (w *window) prepared() {
	w.preparing.Add(-1)
	w.signal()
}

func (w *window) committed(batches []*batch) {
	for _, b := range batches {
		w.open.Add(-1)
		w.bytes.Add(-b.size())
	}
	w.signal()
}

func (w *window) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

func (b *batch) size() (bytes int64) {
	for _, file := range b.files {
		bytes += file.Size
	}
	return bytes
}
