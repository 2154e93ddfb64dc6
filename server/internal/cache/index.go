package cache

import (
	"cmp"

	"github.com/ncruces/go-sqlite3"
)

// A Row stands for the terms of one revision of a node. It is never used again, even by
// a cache that takes this one's place. The zero Row is none.
type Row int64

// An Index is the terms of the cached nodes at one moment. Other processes write
// to it too, so the reader must find the rows of the files that it knows.
type Index struct {
	cache *Cache
	err   error
	born  int64
	// checked is SQLite's data_version, which leaves out this connection's own writes.
	// It is 0 on a new connection.
	checked int64
	// removed has the rows that went since [Index.Gone] last told, unless it has lostTrack.
	removed   map[Row]bool
	lostTrack bool
}

// maxRemoved is about where listing the rows that are left becomes quicker.
const maxRemoved = 4096

// Read waits for the queued writes and calls read. If the cache proves damaged,
// it calls read again with an empty one. Writers wait, so read should be quick.
func (c *Cache) Read(read func(*Index)) {
	c.Flush()
	c.use(func() error {
		return c.within(`BEGIN`, func() error {
			if changed, err := c.index.follow(); err != nil {
				return err
			} else if changed {
				c.index.lostTrack = true
			}
			read(&c.index)
			return c.index.err
		})
	})
}

// follow reports whether others may have written since it was last called.
func (x *Index) follow() (changed bool, err error) {
	now, nowErr := x.cache.number(`PRAGMA data_version`)
	if changed, x.checked = now != x.checked, now; changed {
		x.born, err = x.cache.birthmark()
	}
	return changed, cmp.Or(nowErr, err)
}

func (x *Index) row(id int64) Row { return Row(x.born<<32 + id) }

// query keeps a failure for Read to act on.
func (x *Index) query(sql string, row func(*sqlite3.Stmt), arguments ...any) {
	if x.err == nil {
		x.err = x.cache.query(sql, row, arguments...)
	}
}

// RowOf returns the row of a node, if the index has that revision.
func (x *Index) RowOf(path, revision string) (found Row) {
	x.query(`SELECT id FROM nodes WHERE path = ? AND revision = ?`, func(row *sqlite3.Stmt) { found = x.row(row.ColumnInt64(0)) }, path, revision)
	return found
}

// Gone returns a test of whether a row was removed since the last call, or since
// [Nodes]. It returns nil if none was, and no other process has written.
func (x *Index) Gone() func(Row) bool {
	removed, lostTrack := x.removed, x.lostTrack
	x.removed, x.lostTrack = nil, false
	if lostTrack {
		left := map[Row]bool{}
		x.query(`SELECT id FROM nodes`, func(row *sqlite3.Stmt) { left[x.row(row.ColumnInt64(0))] = true })
		return func(row Row) bool { return !left[row] }
	} else if removed != nil {
		return func(row Row) bool { return removed[row] }
	}
	return nil
}

func (x *Index) noteRemoval(id int64) {
	if x.removed == nil {
		x.removed = map[Row]bool{}
	}
	if x.removed[x.row(id)] = true; len(x.removed) > maxRemoved {
		x.removed, x.lostTrack = nil, true
	}
}

// Postings calls each for every row that has the term.
func (x *Index) Postings(term string, each func(row Row, level uint8)) {
	x.query(`SELECT doc << 5 | (unicode(col) - unicode('a')) FROM postings WHERE term = ?`, func(row *sqlite3.Stmt) {
		packed := row.ColumnInt64(0)
		each(x.row(packed>>5), uint8(packed&31))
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
