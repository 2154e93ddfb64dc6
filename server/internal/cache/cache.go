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
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/search"
)

// version is in the file's name, so that programs of different versions leave
// each other's caches alone. Raise it with any change to what is stored, or to
// the terms that a text gives.
const version = 5

// A Cache is safe for concurrent use. It writes in the background.
type Cache struct {
	mu         sync.Mutex
	file       string        // "" for a cache in memory
	db         *sqlite3.Conn // opened on first use
	opened     fs.FileInfo   // the file that db has open
	statements map[string]*sqlite3.Stmt
	index      Index

	notices notices
	queue
}

// New returns the cache for the nodes in a folder, given by its absolute path.
func New(root, pages string) *Cache {
	c := new(Cache)
	if dir, err := os.UserCacheDir(); err == nil {
		name := okf.Slug(filepath.Base(root), "-") + "-" + okf.HashText(root+"\x00"+pages)
		c.file = filepath.Join(dir, "okfwiki", name, fmt.Sprintf("index-v%d.db", version))
		c.notices.file = filepath.Join(filepath.Dir(c.file), "notice")
	}
	c.start()
	return c
}

// Folder returns the path of a folder beside the index, or "" if the user has no cache folder.
func (c *Cache) Folder(name string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(c.file), name)
}

// Close finishes the queued writes. Later ones are dropped.
func (c *Cache) Close() {
	c.send(&job{stop: true})
	<-c.running.Done()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
}

// Rest gives back the memory of the analyzer and the database until they are next used.
func (c *Cache) Rest() {
	c.send(&job{analyze: func(analyzer *search.Analyzer) (none search.Terms) {
		*analyzer = search.Analyzer{}
		return none
	}})
	c.Flush()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file != "" {
		c.disconnect()
	}
}

// use runs a task on the database. If that fails, it runs again on an empty one,
// and at last on one in memory. What was lost then shows in [Index.Gone].
func (c *Cache) use(task func() error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.replaced() {
		c.disconnect()
	}
	// The second failure may be the work of another process that starts afresh.
	const attemptsOnDisk = 3
	for attempt := 1; attempt <= attemptsOnDisk+1; attempt++ {
		err := c.connect()
		if err == nil {
			err = task()
		}
		if err == nil {
			return
		}
		replaced := c.replaced()
		c.disconnect()
		switch {
		case c.file == "":
		case attempt == attemptsOnDisk || errors.Is(err, sqlite3.BUSY):
			slog.Warn("the cache cannot be used, so this run keeps it in memory", "file", c.file, "cause", err)
			c.file = ""
		case !replaced:
			_ = os.Remove(c.file + "-journal")
			_ = os.Remove(c.file)
		}
	}
}

// replaced reports whether the open file is no longer the one that others find.
func (c *Cache) replaced() bool {
	if c.opened == nil {
		return false
	}
	now, err := os.Stat(c.file)
	return err != nil || !os.SameFile(c.opened, now)
}

// query runs SQL with string, int64 and bool arguments, calling row for each result.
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

// number returns the one value that SQL selects, or 0 for none.
func (c *Cache) number(sql string, arguments ...any) (n int64, err error) {
	err = c.query(sql, func(row *sqlite3.Stmt) { n = row.ColumnInt64(0) }, arguments...)
	return n, err
}

// within runs a task in a transaction. A failed one is left to be rolled back by
// disconnecting.
func (c *Cache) within(begin string, task func() error) error {
	if err := c.exec(begin); err != nil {
		return err
	}
	if err := task(); err != nil {
		return err
	}
	return c.exec(`COMMIT`)
}
