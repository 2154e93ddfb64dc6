package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// maxMishaps is how often a task's content or result may fail to get through.
const maxMishaps = 5

var errDeadly = errors.New("the task has used up its trials")

// A mishap is a failure to move a task or its result, which another try may not meet.
type mishap struct{ error }

// perform has a worker do a task, and returns the result. The error may be errDeadly.
func (c *Coordinator) perform(ctx context.Context, t task, content string, trials int) (string, error) {
	if err := c.awaitWorker(ctx); err != nil {
		return "", err
	}
	for tries := 1; ; tries++ {
		result, err := c.try(ctx, t, content, trials)
		if _, passing := errors.AsType[mishap](err); !passing || !pause(ctx, retryPause) {
			return result, cmp.Or(ctx.Err(), err)
		} else if tries == maxMishaps {
			return "", fmt.Errorf("a batch failed to get through %s %d times: %w; check the room that JetStream has", c.shown, tries, err)
		}
	}
}

func (c *Coordinator) try(ctx context.Context, t task, content string, trials int) (string, error) {
	id, e := c.ledger.open(trials)
	defer c.ledger.close(id)
	t.Run, t.ID, t.Lease = c.run, id, c.Lease
	defer func() { c.discard(ctx, c.run, t.Parcel) }()
	ticks := time.NewTicker(retryPause)
	defer ticks.Stop()
	var sent time.Time
	for since := time.Now(); ; {
		if sent.IsZero() {
			if err := c.publish(ctx, &t, content); err != nil {
				return "", err
			}
			sent = time.Now()
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case r := <-e.ended:
			return c.collect(ctx, r)
		case r := <-e.returned:
			if sent = (time.Time{}); r.Problem != "" {
				return "", mishap{fmt.Errorf("a worker reports %.300q", r.Problem)}
			}
		case <-ticks.C:
			if err := c.checkWorkers(since); err != nil {
				return "", err
			}
			// In this order, since a task leaves the server only after its report.
			if c.isLost(id, sent) && len(e.ended)+len(e.returned) == 0 {
				sent = time.Time{}
			}
		}
	}
}

func (c *Coordinator) collect(ctx context.Context, r report) (string, error) {
	if r.Result == nil {
		return "", errDeadly
	}
	defer c.discard(ctx, c.run, *r.Result)
	result, err := c.unpack(ctx, c.run, *r.Result)
	if err != nil {
		return "", mishap{err}
	}
	return result, nil
}

// publish outlasts a server that restarts, has lost its streams, or is full for now.
func (c *Coordinator) publish(ctx context.Context, t *task, content string) (err error) {
	for since := time.Now(); ; {
		c.discard(ctx, c.run, t.Parcel)
		if t.Parcel, err = c.pack(ctx, c.run, content); err == nil {
			_, err = c.js.Publish(ctx, c.taskSubject(c.pipelineID, c.run, t.ID), []byte(encode(t)))
		}
		switch {
		case err == nil || !pause(ctx, retryPause):
			return ctx.Err()
		case c.conn.IsClosed():
			return c.closedError()
		case time.Since(since) > c.Wait && !c.conn.IsConnected():
			return c.unreachableError()
		case time.Since(since) > c.Wait:
			return fmt.Errorf("%s has not taken a batch for %s: %w; check the room that JetStream has, and this user's permissions", c.shown, c.Wait, err)
		}
	}
}

// A stock is the run's tasks that were on the server at some time.
type stock struct {
	asked    time.Time
	subjects map[string]uint64
}

func (c *Coordinator) isLost(id string, sent time.Time) bool {
	s := c.stock.Load()
	return s != nil && s.asked.After(sent) && s.subjects[c.taskSubject(c.pipelineID, c.run, id)] == 0
}

// audit takes stock at each beat, and puts back what the server has lost of the queue.
func (c *Coordinator) audit(ctx context.Context) {
	for pause(ctx, beat(c.Lease)) {
		asked := time.Now()
		subjects, err := c.heldTasks(ctx, c.run)
		if err != nil {
			continue
		}
		c.stock.Store(&stock{asked, subjects})
		if c.isIncomplete(ctx, c.pipelineID, c.run) {
			// Not cut short, or it could take effect after Close has removed the run.
			_ = c.prepare(context.WithoutCancel(ctx), c.pipelineID, c.run) // publish reports what lasts
		}
	}
}
