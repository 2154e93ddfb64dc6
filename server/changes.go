package server

import (
	"context"
	"sync"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// changes tells any number of listeners of changes to the wiki, with one watcher,
// which runs only while somebody listens.
type changes struct {
	mu        sync.Mutex
	listeners map[chan struct{}]bool
	watching  chan struct{}
	stop      context.CancelFunc
}

// listen returns once no change can be missed. A slow listener gets several as one.
func (c *changes) listen(w *wiki.Wiki) (changed <-chan struct{}, leave func()) {
	listener := make(chan struct{}, 1)
	c.mu.Lock()
	if len(c.listeners) == 0 {
		ctx, stop := context.WithCancel(context.Background())
		watching := make(chan struct{})
		c.listeners, c.watching, c.stop = map[chan struct{}]bool{}, watching, stop
		go w.Follow(ctx, func() { close(watching) }, c.announce)
	}
	c.listeners[listener] = true
	watching := c.watching
	c.mu.Unlock()
	<-watching
	return listener, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if delete(c.listeners, listener); len(c.listeners) == 0 {
			c.stop()
		}
	}
}

func (c *changes) announce() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for listener := range c.listeners {
		select {
		case listener <- struct{}{}:
		default:
		}
	}
}
