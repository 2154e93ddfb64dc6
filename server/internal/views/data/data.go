// Package data finds what a wiki has to chart, and queries it: SQLite files and sheets
// in data/, sheets in raw/, one more database, and the wiki itself.
package data

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// Options say where the data is.
type Options struct {
	Store *store.Store
	// Catalog is taken to be fresh: the caller refreshes it.
	Catalog *catalog.Catalog
	// CacheDir is a folder of this wiki's in the user's cache. "" means a temporary one.
	CacheDir string
	Encoding charset.Encoding
	// Database is the path of one more SQLite file, or "".
	Database string
	// Withheld, if set, tells which sources in raw/ must not be tables.
	Withheld func(ctx context.Context) (func(source string) bool, error)
}

// Sources is a wiki's data. It is safe for concurrent use.
type Sources struct {
	options Options
	wiki    *wikiTables

	// turn is held while the fields below it are brought up to date.
	turn        chan struct{}
	files       map[string]*file
	raw         rawSheets
	folder      string
	isTemporary bool
	last        *schema.Schema
	lastParts   []*part
	lastPassed  []okf.Diagnostic

	mu        sync.RWMutex
	databases map[string]*engine.DB // by source
}

// A part is what one source adds to the schema. It is replaced whole when that changes.
type part struct {
	tables   []*schema.Table
	problems []okf.Diagnostic
}

// New returns the sources, and does no I/O.
func New(options Options) *Sources {
	return &Sources{options: options, wiki: &wikiTables{store: options.Store, catalog: options.Catalog}, turn: make(chan struct{}, 1)}
}

// Schema returns the tables as they are now. It is the same value until something changes.
func (s *Sources) Schema(ctx context.Context) (*schema.Schema, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	places, passed := s.find(ctx)
	files, databases, parts := map[string]*file{}, map[string]*engine.DB{}, []*part{}
	if s.files == nil {
		s.files = map[string]*file{}
	}
	for _, place := range places {
		f := s.files[place.name]
		if f == nil {
			f = &file{}
			s.files[place.name] = f
		}
		if f.place = place; s.refresh(ctx, f) != nil {
			return nil, ctx.Err()
		}
		files[place.name], databases[place.name], parts = f, f.db, append(parts, f.part)
	}
	parts = append(parts, s.wiki.describe())
	for name, f := range s.files {
		if files[name] == nil {
			f.close()
		}
	}
	if s.last == nil || len(files) < len(s.files) {
		s.sweep(files)
	}
	s.files = files
	s.mu.Lock()
	s.databases = databases
	s.mu.Unlock()
	if s.last == nil || !slices.Equal(parts, s.lastParts) || !slices.Equal(passed, s.lastPassed) {
		s.last, s.lastParts, s.lastPassed = assemble(parts, passed), parts, passed
	}
	return s.last, nil
}

// assemble gives each table a name of its own. The wiki's, which come last, keep theirs.
func assemble(parts []*part, passed []okf.Diagnostic) *schema.Schema {
	whole, taken := &schema.Schema{Problems: slices.Clone(passed)}, map[string]bool{}
	for _, table := range parts[len(parts)-1].tables {
		taken[table.Name] = true
	}
	for _, p := range parts {
		whole.Problems = append(whole.Problems, p.problems...)
		for _, table := range p.tables {
			named := *table
			if table.Source != schema.WikiSource {
				source := filepath.ToSlash(table.Source)
				owner := naming.Name(strings.TrimSuffix(path.Base(source), path.Ext(source)))
				if owner == table.Name {
					owner = naming.Name(path.Base(path.Dir(source)))
				}
				named.Name = naming.Free(func(name string) bool { return taken[name] }, table.Name, owner+"_"+table.Name)
			}
			taken[named.Name], whole.Tables = true, append(whole.Tables, &named)
		}
	}
	return whole
}

// Query implements [schema.Querier].
func (s *Sources) Query(ctx context.Context, table *schema.Table, sql string, arguments map[string]any) ([][]any, error) {
	if table.Source == schema.WikiSource {
		return s.wiki.query(ctx, table.Name, sql, arguments)
	}
	s.mu.RLock()
	db := s.databases[table.Source]
	s.mu.RUnlock()
	if db == nil {
		return nil, fmt.Errorf("%s can no longer be read", table.Source)
	}
	return db.Query(ctx, sql, arguments)
}

// Rest drops the tables that are held in memory. No query may be under way.
func (s *Sources) Rest() { s.wiki.close() }

// Close releases the databases.
func (s *Sources) Close() {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	for _, f := range s.files {
		f.close()
	}
	s.wiki.close()
	if s.isTemporary {
		_ = os.RemoveAll(s.folder)
	}
	s.files, s.folder, s.isTemporary = nil, "", false
}
