package cache

import (
	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Source is how the last ingest of a file in raw/ ended.
type Source struct {
	Stamp store.Stamp
	// Hash is that of the text which Stamp stands for.
	Hash string
	// Verdict identifies the pipeline and the revision of the node that the
	// source was found to agree with, or to be in Conflict with.
	Verdict  string
	Conflict bool
	// Notes holds the diagnostics, as JSON.
	Notes string
}

// Sources returns the cached sources by path.
func (c *Cache) Sources() map[string]Source { return c.sources(``) }

// Source returns the zero Source for a path that is not cached.
func (c *Cache) Source(path string) Source { return c.sources(` WHERE path = ?`, path)[path] }

func (c *Cache) sources(where string, arguments ...any) map[string]Source {
	c.Flush()
	sources := map[string]Source{}
	c.use(func() error {
		return c.query(`SELECT path, stamp, hash, verdict, conflict, notes FROM sources`+where, func(row *sqlite3.Stmt) {
			sources[row.ColumnText(0)] = Source{
				store.Stamp(row.ColumnInt64(1)), row.ColumnText(2), row.ColumnText(3), row.ColumnBool(4), row.ColumnText(5),
			}
		}, arguments...)
	})
	return sources
}

// PutSource adds or replaces a source.
func (c *Cache) PutSource(path string, source Source) {
	c.enqueue(func() error {
		return c.exec(`INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?)`,
			path, int64(source.Stamp), source.Hash, source.Verdict, source.Conflict, source.Notes)
	})
}

// DeleteSource forgets a source.
func (c *Cache) DeleteSource(path string) {
	c.enqueue(func() error { return c.exec(`DELETE FROM sources WHERE path = ?`, path) })
}
