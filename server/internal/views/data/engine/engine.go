// Package engine runs untrusted queries on SQLite databases that others may be
// writing, without ever making a file beside one.
package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// The limits of one query.
const (
	MaxTime        = 10 * time.Second
	MaxRows        = 10_000
	MaxValueBytes  = 1 << 20
	maxResultBytes = 32 << 20
	maxMemoryBytes = 256 << 20
)

// A DB is a database with some open connections. It is safe for concurrent use.
type DB struct {
	path  string
	slots chan struct{}

	mu      sync.Mutex
	idle    []*connection
	closed  bool
	release func()
}

// Open returns the database in a file. It does no I/O.
func Open(path string) *DB {
	return &DB{path: path, slots: make(chan struct{}, min(max(runtime.NumCPU(), 2), 8))}
}

// Close closes the connections. Queries that are under way finish.
func (db *DB) Close() {
	db.mu.Lock()
	defer db.mu.Unlock()
	for _, c := range db.idle {
		_ = c.Close()
	}
	if db.release != nil && !db.closed {
		db.release()
	}
	db.idle, db.closed = nil, true
}

// Query runs one SELECT. Of the arguments it binds those that the statement names.
func (db *DB) Query(ctx context.Context, sql string, arguments map[string]any) (rows [][]any, err error) {
	limited, cancel := context.WithTimeout(ctx, MaxTime)
	defer cancel()
	err = db.use(limited, true, func(conn *sqlite3.Conn) error {
		rows, err = collect(conn, sql, arguments)
		return err
	})
	switch {
	case err == nil:
		return rows, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("the query took over %v; ask for a shorter time range, or add an index", MaxTime)
	}
	return nil, err
}

// Inspect lends a read-only connection that may also read the schema's pragmas,
// and long values. It calls read again if the file changed under it.
func (db *DB) Inspect(ctx context.Context, read func(*sqlite3.Conn) error) error {
	return db.use(ctx, false, read)
}

func (db *DB) use(ctx context.Context, strict bool, read func(*sqlite3.Conn) error) error {
	select {
	case db.slots <- struct{}{}:
		defer func() { <-db.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for range 5 {
		c, err := db.take(ctx)
		if err != nil {
			return explain(err)
		}
		err = c.run(ctx, strict, read)
		isTorn := c.unlocked && !c.files.same(look(db.path))
		db.put(c, err == nil && !isTorn)
		if !isTorn {
			return explain(err)
		}
	}
	return errors.New("the database kept changing while it was read; try again")
}

func (db *DB) take(ctx context.Context) (*connection, error) {
	now := look(db.path)
	db.mu.Lock()
	for len(db.idle) > 0 {
		c := db.idle[len(db.idle)-1]
		if db.idle = db.idle[:len(db.idle)-1]; db.release != nil || c.files.same(now) {
			db.mu.Unlock()
			return c, nil
		}
		_ = c.Close()
	}
	db.mu.Unlock()
	return db.connect(ctx, now)
}

func (db *DB) put(c *connection, isSound bool) {
	db.mu.Lock()
	defer db.mu.Unlock()
	// A writer removes its log as it ends, but only if nobody else has that open.
	if !isSound || db.closed || c.files.shared {
		_ = c.Close()
		return
	}
	db.idle = append(db.idle, c)
}

func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sqlite3.AUTH):
		return errors.New("a query may only SELECT from its own database")
	case errors.Is(err, sqlite3.TOOBIG):
		return fmt.Errorf("a value is longer than %d MiB", MaxValueBytes>>20)
	case errors.Is(err, sqlite3.BUSY):
		return errors.New("another program has the database locked; try again when it is done")
	}
	if failure, ok := errors.AsType[*sqlite3.Error](err); ok {
		return errors.New(strings.TrimPrefix(strings.TrimPrefix(failure.Error(), "sqlite3: "), "SQL logic error: "))
	}
	return err
}
