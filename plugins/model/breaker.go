package model

import (
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	// After failuresInARow documents have failed, nothing is asked for a pause.
	failuresInARow = 5
	pause          = time.Minute
)

// A breaker keeps a bad key or an outage from being tried for every document.
// It lets requests through again after a pause, since a server runs for weeks.
type breaker struct {
	mu       sync.Mutex
	failures int
	until    time.Time
	cause    okf.Diagnostic
}

// refusal returns nil if the service may be asked.
func (b *breaker) refusal() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Now().Before(b.until) {
		return b.cause
	}
	return nil
}

// fail records a failure and returns it.
func (b *breaker) fail(cause okf.Diagnostic, lasting bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures++; lasting || b.failures >= failuresInARow {
		b.until, b.cause = time.Now().Add(pause), cause
		b.cause.Message = "not sent, because for an earlier document " + cause.Message
	}
	return cause
}

func (b *breaker) succeed() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures = 0
}
