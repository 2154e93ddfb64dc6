package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// MaxWidth is the most tasks that one run keeps in workers' hands.
	MaxWidth = 512
	// A worker counts as gone once it has missed this many calls.
	missedCalls = 4
)

// A roll is the workers that answer a coordinator's calls.
type roll struct {
	// arrived is closed by the first worker that fits, which also sets extensions.
	arrived    chan struct{}
	extensions []string

	mu      sync.Mutex
	present map[string]presence
	// heard is when one that fits last answered, and missed whether the user has
	// been told since that none does.
	heard  time.Time
	missed bool
	// called is the time of the last call, and awake that of the first since the
	// process was last suspended. Silence counts only while calls go out.
	called, awake time.Time
	// misfits has the reasons why others take no work.
	misfits map[string]bool
}

type presence struct {
	width int
	heard time.Time
}

func (c *Coordinator) callWorkers(ctx context.Context, replyTo string) {
	message := toJSON(call{Run: c.run, Pipeline: c.Pipeline, Lease: c.Lease})
	for alive := true; alive; alive = pause(ctx, beat(c.Lease)) {
		c.roll.mu.Lock()
		if c.hasSlept() {
			c.roll.awake = time.Now()
		}
		c.roll.called = time.Now()
		c.roll.mu.Unlock()
		_ = c.conn.PublishRequest(c.callSubject(), replyTo, message) // a lost connection is told of elsewhere
	}
}

// hasSlept needs the roll's lock.
func (c *Coordinator) hasSlept() bool { return time.Since(c.roll.called) > missedCalls*beat(c.Lease) }

func (c *Coordinator) greet(message *nats.Msg) {
	var g greeting
	if json.Unmarshal(message.Data, &g) != nil {
		return // the server's own reply, that nobody listens
	}
	r := &c.roll
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.present == nil {
		r.present, r.misfits = map[string]presence{}, map[string]bool{}
	}
	if g.Pipeline != nil {
		if why := differences(g.Pipeline, c.Pipeline); !r.misfits[why] {
			r.misfits[why] = true
			c.tell("The worker on %s takes no work, since %s.", g.Name, why)
		}
		return
	}
	if r.heard.IsZero() {
		r.extensions = append([]string{}, g.Extensions...)
		close(r.arrived)
	}
	if r.missed {
		c.tell("A worker on %s has joined.", g.Name)
	}
	r.heard, r.missed = time.Now(), false
	r.present[g.ID] = presence{min(max(g.Width, 1), MaxWidth), r.heard}
}

// Width implements [pipeline.Runner]. It follows the workers as they come and go.
func (c *Coordinator) Width() (width int) {
	c.roll.mu.Lock()
	defer c.roll.mu.Unlock()
	for id, worker := range c.roll.present {
		if time.Since(worker.heard) > missedCalls*beat(c.Lease) {
			delete(c.roll.present, id)
		} else {
			width += worker.width
		}
	}
	return min(max(width, 1), MaxWidth)
}

// awaitWorker returns once a worker that fits has answered, so that no document
// goes to the server for nothing.
func (c *Coordinator) awaitWorker(ctx context.Context) error {
	for since := time.Now(); ; {
		select {
		case <-c.roll.arrived:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(retryPause):
			if err := c.checkWorkers(since); err != nil {
				return err
			}
		}
	}
}

// checkWorkers is for a caller that has needed a worker since some time. It tells
// the user if there is none, and returns an error when the wait is over.
func (c *Coordinator) checkWorkers(since time.Time) error {
	r := &c.roll
	r.mu.Lock()
	defer r.mu.Unlock()
	silence := min(time.Since(since), time.Since(r.heard), time.Since(r.awake))
	switch connected := c.conn.IsConnected(); {
	case c.conn.IsClosed():
		return c.closedError()
	case silence < missedCalls*beat(c.Lease)/2, c.hasSlept():
	case silence < c.Wait:
		if connected && !r.missed {
			r.missed = true
			c.tell("No worker for this pipeline is on the queue %q at %s. Waiting up to %s for one.", c.Name, c.shown, c.Wait)
		}
	case !connected:
		return c.unreachableError()
	case len(r.misfits) > 0:
		return fmt.Errorf("no worker with this pipeline answered for %s: %s. Give the workers this okfwiki, okfwiki.yaml and plugins",
			c.Wait, strings.Join(slices.Sorted(maps.Keys(r.misfits)), ". For another, "))
	default:
		return fmt.Errorf("no worker answered on the queue %q at %s for %s; start one with `okfwiki worker --queue URL`, and ingest again", c.Name, c.shown, c.Wait)
	}
	return nil
}

func (c *Coordinator) unreachableError() error {
	return fmt.Errorf("%s has been out of reach for %s; ingest again when it is back", c.shown, c.Wait)
}

// closedError is for a connection that the library has given up, as it does when
// credentials are revoked.
func (l *link) closedError() error {
	return fmt.Errorf("%s closed the connection for good: %v", l.shown, l.conn.LastError()) //nolint:errorlint // it may be nil
}
