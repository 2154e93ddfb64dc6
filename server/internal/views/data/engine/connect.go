package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs/memdb"
)

type connection struct {
	*sqlite3.Conn
	files files
	// What an unlocked connection has read holds only if the files are still the same.
	unlocked bool
	strict   bool
}

// files is the state of a database on disk.
type files struct {
	main, log fs.FileInfo
	// shared is true if the write-ahead log has an index, as while a writer has it open.
	shared bool
}

func look(path string) (f files) {
	f.main, _ = os.Lstat(path)
	if f.log, _ = os.Lstat(path + "-wal"); f.log != nil {
		_, err := os.Lstat(path + "-shm")
		f.shared = err == nil
	}
	return f
}

func (f files) same(other files) bool {
	same := func(a, b fs.FileInfo) bool {
		return a == nil && b == nil || a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	}
	return same(f.main, other.main) && same(f.log, other.log) && f.shared == other.shared
}

// URI names a file to SQLite.
func URI(path string) string { return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() }

// InMemory returns a database that fill has written.
func InMemory(ctx context.Context, fill func(*sqlite3.Conn) error) (*DB, error) {
	name := rand.Text()
	memdb.Create(name, nil)
	db := Open("/" + name)
	db.release = func() { memdb.Delete(name) }
	conn, err := sqlite3.OpenContext(ctx, URI(db.path)+"?vfs=memdb")
	if err == nil {
		err = errors.Join(fill(conn), conn.Close())
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// mode says how to open the database. Left to itself, even a read-only connection
// makes a write-ahead log and its index, and leaves them behind.
func (db *DB) mode(now files) (parameters string, unlocked bool, err error) {
	switch {
	case db.release != nil:
		return "vfs=memdb", false, nil
	case now.main == nil || !now.main.Mode().IsRegular():
		return "", false, errors.New("the file is gone, or is no longer a regular file")
	case now.shared:
		return "mode=ro", false, nil
	case now.log != nil:
		return "vfs=" + unlockedVFS() + "&_pragma=locking_mode(exclusive)", true, nil
	}
	file, err := os.Open(db.path)
	if err != nil {
		return "", false, errors.Unwrap(err)
	}
	defer file.Close()
	const readVersion, wal = 19, 2
	var header [readVersion + 1]byte
	if _, err := io.ReadFull(file, header[:]); err == nil && header[readVersion] == wal {
		return "immutable=1", true, nil
	}
	return "mode=ro", false, nil
}

func (db *DB) connect(ctx context.Context, now files) (*connection, error) {
	parameters, unlocked, err := db.mode(now)
	if err != nil {
		return nil, err
	}
	conn, err := sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, maxMemoryBytes), URI(db.path)+"?"+parameters)
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: conn, files: now, unlocked: unlocked}
	conn.Limit(sqlite3.LIMIT_ATTACHED, 0)
	conn.Limit(sqlite3.LIMIT_LIKE_PATTERN_LENGTH, 1000)
	_, defensive := conn.Config(sqlite3.DBCONFIG_DEFENSIVE, true)
	err = errors.Join(defensive, conn.BusyTimeout(5*time.Second))
	if err == nil {
		// The cache keeps its default size. A larger one makes larger runs to sort, and grouping a third slower.
		err = conn.Exec(`PRAGMA query_only = 1; PRAGMA trusted_schema = 0`)
	}
	if err == nil {
		err = conn.SetAuthorizer(c.authorize)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return c, nil
}

func (c *connection) authorize(action sqlite3.AuthorizerActionCode, subject, detail, _, _ string) sqlite3.AuthorizerReturnCode {
	allowed := false
	switch action { //nolint:exhaustive // all else is denied
	case sqlite3.AUTH_SELECT, sqlite3.AUTH_RECURSIVE:
		allowed = true
	case sqlite3.AUTH_READ:
		allowed = !strings.HasPrefix(strings.ToLower(subject), "pragma_") && !strings.EqualFold(subject, "sqlite_dbpage")
	case sqlite3.AUTH_FUNCTION:
		allowed = !slices.Contains([]string{"load_extension", "readfile", "writefile", "fts3_tokenizer", "sqlite_log"}, strings.ToLower(detail))
	case sqlite3.AUTH_PRAGMA:
		allowed = !c.strict && slices.Contains([]string{"table_list", "table_xinfo", "index_list", "index_info", "foreign_key_list"}, subject)
	}
	if allowed {
		return sqlite3.AUTH_OK
	}
	return sqlite3.AUTH_DENY
}

func (c *connection) run(ctx context.Context, strict bool, read func(*sqlite3.Conn) error) (err error) {
	// The library panics when a connection runs out of memory.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the query failed, and may need over %d MiB of memory: %v", maxMemoryBytes>>20, cause)
		}
	}()
	length := maxMemoryBytes / 4
	if c.strict = strict; strict {
		length = MaxValueBytes
	}
	c.Limit(sqlite3.LIMIT_LENGTH, length)
	defer c.SetInterrupt(c.SetInterrupt(ctx))
	return read(c.Conn)
}
