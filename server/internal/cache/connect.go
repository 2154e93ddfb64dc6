package cache

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"github.com/okfwiki/okfwiki/server/internal/search"
)

// A node's id is also its row in terms. It changes with the node's revision, and
// is never used again.
//
// Terms has a column for each level, from a to z, and nothing but which terms
// are in which. Queries read it through the two vocabulary tables, and rank for
// themselves. A transaction's terms fit in hashsize, and so become one segment.
const schema = `
CREATE TABLE nodes (
	id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, revision TEXT NOT NULL,
	stamp INTEGER NOT NULL, modified INTEGER NOT NULL, summary BLOB NOT NULL);
CREATE TABLE sources (
	path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, hash TEXT NOT NULL, verdict TEXT NOT NULL, conflict INTEGER NOT NULL, notes TEXT NOT NULL
) WITHOUT ROWID;
CREATE VIRTUAL TABLE terms USING fts5(` + levelColumns + `,
	content='', contentless_delete=1, detail=column, tokenize="ascii tokenchars '` + search.Symbols + `'");
CREATE VIRTUAL TABLE postings USING fts5vocab(terms, instance);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);
INSERT INTO terms (terms, rank) VALUES ('hashsize', 16 << 20), ('automerge', 16), ('crisismerge', 32);`

const levelColumns = "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z"

var insertTerms = `INSERT INTO terms (rowid,` + levelColumns + `) VALUES (?` + strings.Repeat(",?", search.Levels) + `)`

// connect leaves SQLite with its rollback journal. A write-ahead log would write
// the index twice, and maps a file whose truncation would kill the process.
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
	// The default of 256 MiB is too little for a large wiki's cache in memory.
	if c.db, err = sqlite3.OpenContext(sqlite3.WithMaxMemory(context.Background(), 1<<30), name); err != nil {
		return err
	}
	c.statements, c.index = map[string]*sqlite3.Stmt{}, Index{cache: c}
	if c.file != "" {
		if c.opened, err = os.Stat(c.file); err != nil {
			return err
		}
		// With 8 bytes to spare, each page of a new file gets a checksum.
		if _, err := c.db.FileControl("", sqlite3.FCNTL_RESERVE_BYTES, 8); err != nil {
			return err
		}
	}
	if err := c.db.BusyTimeout(time.Minute); err != nil {
		return err
	}
	// Otherwise SQLite plans FTS5's look-up of a term again for each term that is bound to it.
	if _, err := c.db.Config(sqlite3.DBCONFIG_ENABLE_QPSG, true); err != nil {
		return err
	}
	if err := fts5.Register(c.db); err != nil {
		return err
	}
	if err := c.db.Exec(`PRAGMA synchronous = NORMAL; PRAGMA cache_size = -8000`); err != nil {
		return err
	}
	if born, err := c.birthmark(); born != 0 || err != nil {
		return err
	}
	return c.within(`BEGIN IMMEDIATE`, c.create)
}

// birthmark tells one database from another that took its place in the same
// file. It is 0 until the tables are made.
func (c *Cache) birthmark() (int64, error) { return c.number(`PRAGMA user_version`) }

func (c *Cache) create() error {
	if born, err := c.birthmark(); born != 0 || err != nil {
		return err
	}
	return c.db.Exec(schema + fmt.Sprintf(`PRAGMA user_version = %d`, 1+rand.Int32N(math.MaxInt32)))
}

func (c *Cache) disconnect() {
	for _, statement := range c.statements {
		_ = statement.Close()
	}
	_ = c.db.Close()
	c.db, c.opened, c.statements = nil, nil, nil
}
