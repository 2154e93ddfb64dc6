package cache

import "slices"

// queueLength bounds both the memory that waiting writes hold and the size of a
// transaction, during which other processes cannot write.
const queueLength = 1024

// A job is one of: a write, a request to be told when it is reached, or the end.
type job struct {
	write func() error
	done  chan struct{}
	stop  bool
}

func (c *Cache) send(j job) {
	select {
	case c.queue <- j:
	case <-c.stopped:
	}
}

func (c *Cache) enqueue(write func() error) { c.send(job{write: write}) }

// Flush waits until all earlier writes can be read.
func (c *Cache) Flush() {
	done := make(chan struct{})
	c.send(job{done: done})
	select {
	case <-done:
	case <-c.stopped:
	}
}

// work commits whatever has queued up during the last commit.
func (c *Cache) work() {
	defer close(c.stopped)
	for stop := false; !stop; {
		jobs := []job{<-c.queue}
		for range len(c.queue) {
			jobs = append(jobs, <-c.queue)
		}
		if slices.ContainsFunc(jobs, func(j job) bool { return j.write != nil }) {
			c.use(func() error { return c.commit(jobs) })
		}
		for _, j := range jobs {
			if stop = stop || j.stop; j.done != nil {
				close(j.done)
			}
		}
	}
}

// commit leaves a failed transaction to be rolled back by disconnecting.
func (c *Cache) commit(jobs []job) error {
	if err := c.exec(`BEGIN IMMEDIATE`); err != nil {
		return err
	}
	for _, j := range jobs {
		if j.write == nil {
			continue
		}
		if err := j.write(); err != nil {
			return err
		}
	}
	return c.exec(`COMMIT`)
}
