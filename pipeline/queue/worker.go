package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/pipeline"
)

// pullTime is how long one request for a task stays open. A restart of the server
// loses it unnoticed.
const pullTime = time.Second

// ErrChanged ends [Worker.Serve] when the worker's own pipeline has changed.
var ErrChanged = errors.New("the pipeline has changed")

// A Worker runs its own pipeline for every coordinator on a queue that has the same.
// A task brings all that the stages see, and its result goes only to its own run.
type Worker struct {
	Pipeline    *pipeline.Pipeline
	Description Description
	// Width is how many tasks it works on at once.
	Width int
	// HasChanged, if set, is asked at the start of each run whether Description is
	// out of date.
	HasChanged func() bool
}

// A shift is one call of [Worker.Serve].
type shift struct {
	Worker
	*link
	greeting greeting
	quit     context.CancelCauseFunc
	// running has a share for each task at work. One on trial takes them all.
	running *semaphore.Weighted
	// pace is the beat for the shortest lease heard of, since runs share a consumer.
	pace atomic.Int64
	// called wakes a worker that has found no consumer yet.
	called chan struct{}
	// runs has the time of each one's latest call.
	runs map[string]time.Time
}

// Serve takes tasks until ctx ends, and then gives back those that it holds. The
// error is [ErrChanged], or says why the server or the plugins cannot be used.
func (w Worker) Serve(ctx context.Context, settings Settings) error {
	l, err := connect(ctx, settings, "worker")
	if err != nil {
		return err
	}
	defer l.conn.Close()
	w.Description = w.Description.withProtocol()
	s := &shift{Worker: w, link: l, running: semaphore.NewWeighted(int64(w.Width)), called: make(chan struct{}, 1), runs: map[string]time.Time{}}
	s.greeting = greeting{ID: rand.Text(), Width: w.Width}
	if s.greeting.Extensions, err = w.Pipeline.Extensions(ctx); err != nil {
		return err
	} else if err := w.Pipeline.Start(ctx); err != nil {
		return err
	}
	s.greeting.Name, _ = os.Hostname() // only for messages
	s.pace.Store(int64(beat(DefaultLease)))
	working, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	s.quit = quit
	_, err = l.conn.Subscribe(l.callSubject(), func(message *nats.Msg) { s.answerCall(working, message) })
	if err = errors.Join(err, l.conn.Flush()); err != nil {
		return err
	}
	l.tell("Ready for work from the queue %q at %s, with --batches %d.", l.Name, l.shown, w.Width)
	s.pull(working)
	_ = l.conn.FlushTimeout(retryPause) // the last acknowledgements
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(working)
}

func (s *shift) answerCall(ctx context.Context, message *nats.Msg) {
	var c call
	if json.Unmarshal(message.Data, &c) != nil || c.Pipeline == nil || ctx.Err() != nil {
		return
	}
	_, known := s.runs[c.Run]
	if s.runs[c.Run] = time.Now(); !known {
		maps.DeleteFunc(s.runs, func(_ string, heard time.Time) bool { return time.Since(heard) > maxAge })
		if s.HasChanged != nil && s.HasChanged() {
			s.quit(ErrChanged)
			return
		}
	}
	g := s.greeting
	if maps.Equal(c.Pipeline, s.Description) {
		s.hearOf(c.Lease)
		offer(s.called, struct{}{})
	} else if g.Pipeline = s.Description; !known {
		s.tell("Taking no work from an ingest, since %s.", differences(s.Description, c.Pipeline))
	}
	_ = message.Respond(toJSON(g)) // there is a call at every beat
}

func (s *shift) hearOf(lease time.Duration) { s.pace.Store(min(s.pace.Load(), int64(beat(lease)))) }

// pull asks for a task whenever there is room for one, so none waits here that
// another worker could do.
func (s *shift) pull(ctx context.Context) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	room := semaphore.NewWeighted(int64(s.Width))
	var consumer jetstream.Consumer
	for id := s.Description.ID(); room.Acquire(ctx, 1) == nil; {
		var message jetstream.Msg
		var err error
		if consumer == nil {
			if consumer, err = s.js.Consumer(ctx, s.stream(), id); err == nil {
				s.hearOf(consumer.CachedInfo().Config.AckWait)
			}
		}
		if err == nil {
			// Not cut short when ctx ends, or a task on its way here would sit out its lease.
			message, err = consumer.Next(jetstream.FetchMaxWait(pullTime))
		}
		if err == nil {
			tasks.Go(func() {
				defer room.Release(1)
				s.handle(ctx, message)
			})
			continue
		}
		if room.Release(1); s.conn.IsClosed() {
			s.quit(s.closedError())
		} else if !errors.Is(err, nats.ErrTimeout) {
			consumer = nil
			select {
			case <-ctx.Done():
			case <-s.called:
			case <-time.After(pullTime):
			}
		}
	}
}
