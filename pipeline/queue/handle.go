package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// reconnectTime is how long a coordinator may be missing before its run counts as
// dead. After a restart of the server, a worker may be back first.
const reconnectTime = 2 * time.Second

// silentLeases is how long it may be silent. The server says that a coordinator is
// missing only if nothing else, such as a monitor, listens to its subject.
const silentLeases = 4

var errUnwanted = errors.New("the task is no longer wanted")

// handle takes a task to its end. However that comes, the task leaves the server:
// a coordinator that still wants it publishes it again.
func (s *shift) handle(shiftCtx context.Context, message jetstream.Msg) {
	t, decodeErr := decode[task](string(message.Data()))
	delivery, err := message.Metadata()
	if err != nil || decodeErr != nil {
		_ = message.Term() // or it comes again, to the same end
		return
	}
	defer func() { _ = message.Ack() }() // likewise
	ctx, cancel := context.WithCancelCause(shiftCtx)
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer cancel(nil)
	keeping.Go(func() {
		for pause(ctx, time.Duration(s.pace.Load())) {
			_ = message.InProgress() // the lease outlasts a few that are lost
		}
	})
	keeping.Go(func() {
		for pause(ctx, time.Duration(s.pace.Load())) {
			if !s.deliver(ctx, t, report{Task: t.ID}, reconnectTime) {
				cancel(errUnwanted)
			}
		}
	})

	r, shares := report{Task: t.ID}, int64(1)
	if t.Alone || delivery.NumDelivered > 1 {
		r.Trial, shares = rand.Text(), int64(s.Width)
	}
	if s.running.Acquire(ctx, shares) == nil {
		defer s.running.Release(shares)
		if s.deliver(ctx, t, r, 0) {
			s.deliver(ctx, t, s.work(ctx, t, r), reconnectTime)
		}
	}
	if shiftCtx.Err() != nil {
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), reconnectTime)
		defer cancel()
		r.Returned = true
		_, _ = s.report(leaving, t.Run, r) // or the coordinator finds it lost
	}
}

// deliver sends a report until it is confirmed, and returns whether its task is
// still wanted. It gives up on a run that is missing for longer than patience, or
// silent for long.
func (s *shift) deliver(ctx context.Context, t task, r report, patience time.Duration) bool {
	for seen, silentSince := time.Now(), time.Now(); ctx.Err() == nil; pause(ctx, retryPause) {
		wanted, err := s.report(ctx, t.Run, r)
		switch missing := errors.Is(err, nats.ErrNoResponders); {
		case err == nil:
			return wanted
		case missing && patience == 0:
			return false
		case !s.conn.IsConnected():
			seen, silentSince = time.Now(), time.Now()
		case missing && time.Since(seen) >= patience, time.Since(silentSince) >= silentLeases*t.Lease:
			_ = s.remove(ctx, t.Run) // or else the next run will
			return false
		case !missing:
			seen = time.Now()
		}
	}
	return false
}

// work does a task, and completes the report of it.
func (s *shift) work(ctx context.Context, t task, r report) report {
	content, err := s.unpack(ctx, t.Run, t.Parcel)
	if err == nil {
		content, err = s.compute(ctx, t.File, content)
	}
	var result parcel
	if err == nil {
		result, err = s.pack(ctx, t.Run, content)
	}
	if err != nil {
		r.Returned, r.Problem = true, err.Error()
	} else {
		r.Result = &result
	}
	return r
}

func (s *shift) compute(ctx context.Context, file, content string) (result string, err error) {
	if file != "" {
		var imported stage.Import
		imported, err = s.Pipeline.Import(ctx, file, content)
		result = encode(imported)
	} else {
		result, err = s.runStages(ctx, content)
	}
	// A plugin that cannot start would fail every task. Its words stay on this machine.
	if _, broken := errors.AsType[okf.Diagnostic](err); broken {
		s.quit(err)
	}
	return result, err
}

func (s *shift) runStages(ctx context.Context, content string) (string, error) {
	docs, err := decode[[]stage.Document](content)
	if err != nil {
		return "", err
	}
	for i, doc := range docs {
		docs[i].Outline = okf.ParseOutline(doc.Body, doc.BodyLine)
	}
	answers, err := s.Pipeline.Record(ctx, docs)
	if err != nil {
		return "", err
	}
	return encode(wire.Each(answers, func(list []pipeline.Answer) []answer { return wire.Each(list, toAnswer) })), nil
}
