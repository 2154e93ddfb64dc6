package cache

import (
	"errors"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/search"
	"github.com/okfwiki/okfwiki/server/internal/slab"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Node is the catalog's summary of a file in the state that Stamp names.
type Node struct {
	Path     string
	Revision string
	Stamp    store.Stamp
	Modified int64
	Summary  string
	// Row is set by [Nodes].
	Row Row
}

// Nodes returns what convert makes of each cached node, less any nil.
func Nodes[T any](c *Cache, convert func(Node) *T) (nodes []*T) {
	c.use(func() error {
		return c.within(`BEGIN`, func() error {
			if _, err := c.index.follow(); err != nil {
				return err
			}
			var texts slab.Strings
			nodes = nil
			return c.query(`SELECT id, path, revision, stamp, modified, summary FROM nodes`, func(row *sqlite3.Stmt) {
				if node := convert(Node{
					Row: c.index.row(row.ColumnInt64(0)), Path: texts.FromBytes(row.ColumnRawBlob(1)), Revision: texts.FromBytes(row.ColumnRawBlob(2)),
					Stamp: store.Stamp(row.ColumnInt64(3)), Modified: row.ColumnInt64(4), Summary: texts.FromBytes(row.ColumnRawBlob(5)),
				}); node != nil {
					nodes = append(nodes, node)
				}
			})
		})
	})
	return nodes
}

// A Text is what a node is searched by.
type Text struct {
	// Bytes is about how much memory Terms holds on to.
	Bytes int
	// Terms is called in the background.
	Terms func(*search.Analyzer) search.Terms
}

// PutNode adds or replaces a node and its terms, in one transaction.
//
// By then another process may have stored a later revision. So a different one
// is replaced only if current reports that the file still has this one.
func (c *Cache) PutNode(node Node, text Text, current func() bool) {
	j := &job{bytes: text.Bytes, analyze: text.Terms}
	j.write = func() error {
		id, revision, err := c.stored(node.Path)
		switch {
		case err != nil:
			return err
		case revision == node.Revision:
			return c.touch(node)
		case id != 0 && !current():
			return nil
		}
		err = errors.Join(c.remove(id), c.exec(`INSERT INTO nodes (path, revision, stamp, modified, summary) VALUES (?, ?, ?, ?, CAST(? AS BLOB))`,
			node.Path, node.Revision, int64(node.Stamp), node.Modified, node.Summary))
		c.unindexed[c.db.LastInsertRowID()] = &j.terms
		return err
	}
	c.send(j)
}

// TouchNode gives a node a new stamp and time, if the cache has its revision.
func (c *Cache) TouchNode(node Node) {
	c.send(&job{write: func() error { return c.touch(node) }, unawaited: true})
}

func (c *Cache) touch(node Node) error {
	return c.exec(`UPDATE nodes SET stamp = ?, modified = ? WHERE path = ? AND revision = ?`, int64(node.Stamp), node.Modified, node.Path, node.Revision)
}

// DeleteNode forgets a node, if gone reports that its file still is.
func (c *Cache) DeleteNode(path string, gone func() bool) {
	c.enqueue(func() error {
		id, _, err := c.stored(path)
		if err != nil || !gone() {
			return err
		}
		return c.remove(id)
	})
}

// stored returns the id 0 if there is no node at the path.
func (c *Cache) stored(path string) (id int64, revision string, err error) {
	err = c.query(`SELECT id, revision FROM nodes WHERE path = ?`, func(row *sqlite3.Stmt) { id, revision = row.ColumnInt64(0), row.ColumnText(1) }, path)
	return id, revision, err
}

func (c *Cache) remove(id int64) error {
	if id == 0 {
		return nil
	}
	delete(c.unindexed, id)
	c.index.noteRemoval(id)
	return errors.Join(c.exec(`DELETE FROM nodes WHERE id = ?`, id), c.exec(`DELETE FROM terms WHERE rowid = ?`, id))
}
