package cache

import (
	"crypto/rand"
	"os"
	"sync/atomic"
)

// notices are for what an ingest learns and puts in no file of the wiki, such as a
// conflict. A server that follows those files would not hear of it.
type notices struct {
	file string // "" if the user has no cache folder
	own  atomic.Int64
}

// A Notice changes with each [Cache.Announce] by any process.
type Notice struct {
	shared string
	own    int64
}

// Announce says that the sources which were put so far hold such news.
func (c *Cache) Announce() {
	c.Flush()
	c.notices.own.Add(1)
	_ = os.WriteFile(c.notices.file, []byte(rand.Text()), 0o600) // with no such folder, no cache is shared
}

// Notice is far cheaper than [Cache.Sources], and waits for no writer.
func (c *Cache) Notice() Notice {
	shared, _ := os.ReadFile(c.notices.file) // there is none before the first news
	return Notice{string(shared), c.notices.own.Load()}
}
