// Package cache keeps what was derived from a wiki's files in SQLite, in the
// user's cache folder, where any number of processes share it.
//
// Nothing in it counts. Every row names the state of the file that it came from,
// so a lost, outdated or damaged cache costs time and never gives a wrong answer.
// That is why its methods return no errors.
package cache

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// version is in the file's name, so that programs of different versions leave
// each other's caches alone. Raise it with any change to what is stored.
const version = 1

const schema = `
CREATE TABLE IF NOT EXISTS nodes (
	id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp INTEGER NOT NULL, modified INTEGER NOT NULL, summary BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS sources (
	path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, hash TEXT NOT NULL, verdict TEXT NOT NULL, conflict INTEGER NOT NULL, notes TEXT NOT NULL
) WITHOUT ROWID;`

// A Cache is safe for concurrent use. It writes in the background.
type Cache struct {
	file string // "" for a cache in memory

	mu         sync.Mutex
	db         *sqlite3.Conn // opened on first use
	statements map[string]*sqlite3.Stmt

	queue   chan job
	stopped chan struct{}
}

// New returns the cache for the nodes in a folder, given by its absolute path.
func New(root, pages string) *Cache {
	c := &Cache{queue: make(chan job, queueLength), stopped: make(chan struct{})}
	if dir, err := os.UserCacheDir(); err == nil {
		name := okf.Slug(filepath.Base(root), "-") + "-" + okf.HashText(root+"\x00"+pages)
		c.file = filepath.Join(dir, "okfwiki", name, fmt.Sprintf("index-v%d.db", version))
	}
	go c.work()
	return c
}

// Close finishes the queued writes. Later ones are dropped.
func (c *Cache) Close() {
	c.send(job{stop: true})
	<-c.stopped
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
}

// use runs a task on the database. If that fails, the cache starts afresh.
func (c *Cache) use(task func() error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for attempt := range 3 {
		err := c.connect()
		if err == nil {
			err = task()
		}
		if err == nil {
			return
		}
		c.disconnect()
		if attempt == 0 && !errors.Is(err, sqlite3.BUSY) && c.file != "" {
			for _, suffix := range []string{"", "-wal", "-shm"} {
				_ = os.Remove(c.file + suffix)
			}
		} else if c.file != "" {
			slog.Warn("the cache cannot be used, so this run keeps it in memory", "file", c.file, "cause", err)
			c.file = ""
		}
	}
}

func (c *Cache) connect() (err error) {
	if c.db != nil {
		return nil
	}
	name := ":memory:"
	if c.file != "" {
		// The cache holds the wiki's words, so it is the user's alone.
		if err := os.MkdirAll(filepath.Dir(c.file), 0o700); err != nil {
			return err
		}
		name = "file:" + (&url.URL{Path: filepath.ToSlash(c.file)}).EscapedPath()
	}
	if c.db, err = sqlite3.Open(name); err != nil {
		return err
	}
	c.statements = map[string]*sqlite3.Stmt{}
	const patience = time.Minute
	if err := c.db.BusyTimeout(patience); err != nil {
		return err
	}
	// Changing the journal mode does not wait for another process that is at it.
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		err = c.db.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;` + schema)
		if !errors.Is(err, sqlite3.BUSY) || time.Now().After(deadline) {
			return err
		}
	}
}

func (c *Cache) disconnect() {
	for _, statement := range c.statements {
		_ = statement.Close()
	}
	_ = c.db.Close()
	c.db, c.statements = nil, nil
}

// query runs SQL with string and int64 arguments, calling row for each result.
func (c *Cache) query(sql string, row func(*sqlite3.Stmt), arguments ...any) (err error) {
	statement := c.statements[sql]
	if statement == nil {
		if statement, _, err = c.db.Prepare(sql); err != nil {
			return err
		}
		c.statements[sql] = statement
	}
	for i, argument := range arguments {
		switch value := argument.(type) {
		case string:
			err = errors.Join(err, statement.BindText(i+1, value))
		case int64:
			err = errors.Join(err, statement.BindInt64(i+1, value))
		case bool:
			err = errors.Join(err, statement.BindBool(i+1, value))
		default:
			panic(fmt.Sprintf("cache: cannot bind a %T", value))
		}
	}
	for err == nil && statement.Step() {
		row(statement)
	}
	return errors.Join(err, statement.Reset())
}

func (c *Cache) exec(sql string, arguments ...any) error {
	return c.query(sql, func(*sqlite3.Stmt) {}, arguments...)
}
