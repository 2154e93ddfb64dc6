package server

import (
	"context"
	"net"
	"net/http"
	"sync"
)

// traffic is what a shutdown must see to: calls end by themselves, and streams never do.
type traffic struct {
	// calls is held for reading by each call.
	calls      sync.RWMutex
	streaming  context.Context
	endStreams context.CancelFunc
}

func newTraffic() *traffic {
	t := new(traffic)
	t.streaming, t.endStreams = context.WithCancel(context.Background())
	return t
}

// drain ends the streams last, since a client that loses its stream gives up its calls.
func (t *traffic) drain() {
	t.calls.Lock()
	defer t.calls.Unlock()
	t.endStreams()
}

// closeUnusedOnShutdown saves the five seconds that Shutdown would wait for the
// spare connections that browsers open.
func closeUnusedOnShutdown(web *http.Server) {
	var unused sync.Map
	web.ConnState = func(connection net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(connection, nil)
		} else {
			unused.Delete(connection)
		}
	}
	web.RegisterOnShutdown(func() {
		for connection := range unused.Range {
			_ = connection.(net.Conn).Close()
		}
	})
}
