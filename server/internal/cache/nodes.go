package cache

import (
	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Node is the catalog's summary of a file in the state that Stamp names.
type Node struct {
	Path     string
	Stamp    store.Stamp
	Modified int64
	Summary  string
}

// Nodes calls each for every cached node.
func (c *Cache) Nodes(each func(Node)) {
	c.use(func() error {
		return c.query(`SELECT path, stamp, modified, summary FROM nodes`, func(row *sqlite3.Stmt) {
			each(Node{row.ColumnText(0), store.Stamp(row.ColumnInt64(1)), row.ColumnInt64(2), string(row.ColumnRawBlob(3))})
		})
	})
}

// PutNode adds or replaces a node.
func (c *Cache) PutNode(node Node) {
	c.enqueue(func() error {
		return c.exec(`INSERT OR REPLACE INTO nodes (path, stamp, modified, summary) VALUES (?, ?, ?, CAST(? AS BLOB))`,
			node.Path, int64(node.Stamp), node.Modified, node.Summary)
	})
}

// DeleteNode forgets a node.
func (c *Cache) DeleteNode(path string) {
	c.enqueue(func() error { return c.exec(`DELETE FROM nodes WHERE path = ?`, path) })
}
