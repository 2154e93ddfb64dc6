package cache

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/server/internal/search"
)

const (
	// maxQueuedBytes bounds the memory that waiting writes hold, with each counted
	// as jobBytes more than its text.
	maxQueuedBytes = 24 << 20
	jobBytes       = 400
	// Each transaction adds a segment that every query must look in, and syncs. So
	// writes that nobody waits for gather until there is this much, or this long.
	batchBytes = 6 << 20
	linger     = time.Second
)

// A job is one of: a write, a task for the analyzer, a request to be told when it is reached, or the end.
type job struct {
	write func() error
	done  chan struct{}
	stop  bool
	// unawaited is for a write that changes no answer, and only saves later work.
	unawaited bool

	bytes   int
	analyze func(*search.Analyzer) search.Terms
	terms   search.Terms
}

func (j *job) weight() int64 { return int64(min(j.bytes+jobBytes, maxQueuedBytes)) }

func (j *job) awaited() int64 {
	if j.unawaited {
		return 0
	}
	return 1
}

// A queue takes jobs in order through two goroutines: one finds their terms, and
// the other commits them.
type queue struct {
	fresh, analyzed chan *job
	running         context.Context
	room            *semaphore.Weighted
	waiting         atomic.Int64
	// unindexed has the terms of the nodes that the open transaction has added.
	unindexed map[int64]*search.Terms
}

func (c *Cache) start() {
	running, stop := context.WithCancel(context.Background())
	c.running, c.room = running, semaphore.NewWeighted(maxQueuedBytes)
	// Room runs out before either channel is full.
	c.fresh, c.analyzed = make(chan *job, maxQueuedBytes/jobBytes), make(chan *job, maxQueuedBytes/jobBytes)
	go c.analyze()
	go func() {
		defer stop()
		c.work()
	}()
}

func (c *Cache) send(j *job) {
	if c.room.Acquire(c.running, j.weight()) == nil {
		c.waiting.Add(j.awaited())
		c.fresh <- j
	}
}

func (c *Cache) enqueue(write func() error) { c.send(&job{write: write}) }

// Flush waits until all earlier writes can be read.
func (c *Cache) Flush() {
	if c.waiting.Load() == 0 {
		return
	}
	done := make(chan struct{})
	c.send(&job{done: done})
	select {
	case <-done:
	case <-c.running.Done():
	}
}

func (c *Cache) analyze() {
	var analyzer search.Analyzer
	for stop := false; !stop; {
		j := <-c.fresh
		if stop = j.stop; j.analyze != nil {
			j.terms, j.analyze = j.analyze(&analyzer), nil
		}
		c.analyzed <- j
	}
}

func (c *Cache) work() {
	for stop := false; !stop; {
		jobs := c.gather()
		if slices.ContainsFunc(jobs, func(j *job) bool { return j.write != nil }) {
			c.use(func() error { return c.within(`BEGIN IMMEDIATE`, func() error { return c.write(jobs) }) })
		}
		for _, j := range jobs {
			c.room.Release(j.weight())
			c.waiting.Add(-j.awaited())
			if stop = stop || j.stop; j.done != nil {
				close(j.done)
			}
		}
	}
}

// gather returns the jobs for one transaction.
func (c *Cache) gather() (jobs []*job) {
	var late <-chan time.Time
	for bytes := int64(0); bytes < batchBytes; {
		select {
		case <-late:
			return jobs
		case j := <-c.analyzed:
			if jobs, bytes = append(jobs, j), bytes+j.weight(); j.write == nil {
				return jobs
			}
			if late == nil {
				late = time.After(linger)
			}
		}
	}
	return jobs
}

// write adds the terms last and in order, since FTS5 starts a new segment at
// any other write in between.
func (c *Cache) write(jobs []*job) error {
	c.unindexed = map[int64]*search.Terms{}
	defer clear(c.unindexed)
	for _, j := range jobs {
		if j.write == nil {
			continue
		}
		if err := j.write(); err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.unindexed)) {
		arguments := append(make([]any, 0, 1+search.Levels), id)
		for _, terms := range c.unindexed[id] {
			arguments = append(arguments, terms)
		}
		if err := c.exec(insertTerms, arguments...); err != nil {
			return err
		}
	}
	return nil
}
