package cache

import (
	"errors"

	"github.com/ncruces/go-sqlite3"
)

// A Row is the revision of a node whose terms the index has under an ID.
type Row struct {
	ID       int64
	Revision string
}

// An Index is the terms of the cached nodes at one moment. Other processes write
// to it too, so the reader must compare its Rows with the files that it knows.
type Index struct {
	Rows map[string]Row // by path
	// Version changes whenever Rows does.
	Version uint64

	cache  *Cache
	err    error
	born   int64
	lastID int64
	// checked is SQLite's data_version as of Rows, or 0 after this process has
	// written, which that does not count.
	checked int64
}

// Read waits for the queued writes and calls read. If the cache proves damaged,
// it calls read again with an empty one. Writers wait, so read should be quick.
func (c *Cache) Read(read func(*Index)) {
	c.Flush()
	c.use(func() error {
		return c.within(`BEGIN`, func() error {
			if err := c.index.follow(); err != nil {
				return err
			}
			read(&c.index)
			return c.index.err
		})
	})
}

// follow brings Rows up to date. As ids only rise, that takes the new rows
// alone, unless some were deleted.
func (x *Index) follow() error {
	now, err := x.cache.number(`PRAGMA data_version`)
	if err != nil || now == x.checked {
		return err
	}
	x.checked = now
	if err := errors.Join(x.checkBirthmark(), x.noteNewRows()); err != nil {
		return err
	}
	count, err := x.cache.number(`SELECT count(*) FROM nodes`)
	if err != nil || int(count) == len(x.Rows) {
		return err
	}
	x.forget()
	return x.noteNewRows()
}

func (x *Index) checkBirthmark() error {
	born, err := x.cache.birthmark()
	if born != x.born || x.Rows == nil {
		x.born = born
		x.forget()
	}
	return err
}

func (x *Index) forget() { x.Rows, x.lastID, x.Version = map[string]Row{}, 0, x.Version+1 }

func (x *Index) noteNewRows() error {
	return x.cache.query(`SELECT id, path, revision FROM nodes WHERE id > ?`, func(row *sqlite3.Stmt) {
		x.note(row.ColumnInt64(0), row.ColumnText(1), row.ColumnText(2))
	}, x.lastID)
}

func (x *Index) note(id int64, path, revision string) {
	x.lastID, x.Rows[path] = id, Row{id, revision}
	x.Version++
}

// query keeps a failure for Read to act on.
func (x *Index) query(sql string, row func(*sqlite3.Stmt), arguments ...any) {
	if x.err == nil {
		x.err = x.cache.query(sql, row, arguments...)
	}
}

// Postings calls each for every row that has the term.
func (x *Index) Postings(term string, each func(id int64, level uint8)) {
	x.query(`SELECT doc << 5 | (unicode(col) - unicode('a')) FROM postings WHERE term = ?`, func(row *sqlite3.Stmt) {
		packed := row.ColumnInt64(0)
		each(packed>>5, uint8(packed&31))
	}, term)
}

// Count returns how many rows have the term.
func (x *Index) Count(term string) (count int) {
	x.query(`SELECT doc FROM vocabulary WHERE term = ?`, func(row *sqlite3.Stmt) { count = row.ColumnInt(0) }, term)
	return count
}

// Vocabulary returns the Count of each term that has the prefix.
func (x *Index) Vocabulary(prefix string) map[string]int {
	counts := map[string]int{}
	x.query(`SELECT term, doc FROM vocabulary WHERE term >= ? AND term <= ?`, func(row *sqlite3.Stmt) {
		counts[row.ColumnText(0)] = row.ColumnInt(1)
	}, prefix, prefix+"\U0010FFFF")
	return counts
}
