package wiki

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// After tidyAfter with no call, spare memory goes back to the system.
	tidyAfter = 3 * time.Second
	// spareBytes is as much as is kept for the next calls.
	spareBytes = 32 << 20
	// After restAfter the default plugins stop too. The next ingest starts them again.
	restAfter = time.Minute
)

// activity knows whether a wiki is in use. An idle one has no timer running.
type activity struct {
	mu    sync.Mutex
	calls int
	timer *time.Timer
}

// Working marks the wiki as in use until done is called. A wiki that is then left
// alone gives back what it needs only for work.
func (w *Wiki) Working() (done func()) {
	a := &w.activity
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.calls++; a.timer != nil {
		a.timer.Stop()
	}
	return func() {
		a.mu.Lock()
		a.calls--
		a.mu.Unlock()
		a.whenIdle(tidyAfter, func() {
			releaseSpareMemory()
			a.whenIdle(restAfter-tidyAfter, w.rest)
		})
	}
}

func (w *Wiki) rest() {
	w.activity.mu.Lock()
	if w.activity.calls == 0 {
		w.engines.rest()
		w.data.Rest()
		w.recent.forget()
	}
	w.activity.mu.Unlock()
	w.catalog.Rest()
	w.notes.forget()
	debug.FreeOSMemory()
}

func (a *activity) whenIdle(wait time.Duration, then func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.timer != nil {
		a.timer.Stop()
	}
	if a.calls == 0 {
		a.timer = time.AfterFunc(wait, then)
	}
}

// releaseSpareMemory does at once what Go's runtime takes minutes over, and in an
// idle process never finishes.
func releaseSpareMemory() {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	if samples[0].Value.Uint64()+samples[1].Value.Uint64() > samples[2].Value.Uint64()+spareBytes {
		debug.FreeOSMemory()
	}
}
