package ingest

import (
	"testing"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// The first batch is never committed, as when it is slow, so all others pile up.
func TestWindowGrowsWithTheRunnerWithinItsBounds(t *testing.T) {
	for _, c := range []struct{ width, fileBytes, preparing, open int64 }{
		{2, 1000, 4, minOpenBatches},
		{40, 1000, 42, 160},
		{512, 1000, 514, maxOpenBatches},
		{512, 4 << 20, 64, 64},
		{512, 200 << 20, minOpenBatches, minOpenBatches},
	} {
		w, b := &window{}, &batch{files: []store.Info{{Size: c.fileBytes}}}
		for w.hasRoom(c.width) {
			w.begin(b)
		}
		preparing := w.preparing.Load()
		for w.preparing.Load() > 0 {
			if w.prepared(); w.hasRoom(c.width) {
				w.begin(b)
			}
		}
		if preparing != c.preparing || w.open.Load() != c.open {
			t.Errorf("%+v: got %d preparing and %d open", c, preparing, w.open.Load())
		}
	}
}
