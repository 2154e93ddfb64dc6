// Package catalog knows every node of a wiki, in memory, as of the last refresh.
//
// The files are the truth. The catalog follows them, and the cache follows the
// catalog, so that the next start parses only what has changed.
package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/slab"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// A Catalog is safe for concurrent use.
type Catalog struct {
	Layout config.Layout
	store  *store.Store
	cache  *cache.Cache

	// refreshing is held while files are compared with entries.
	refreshing sync.Mutex
	loaded     bool
	tree       *watch.Tree // nil if every refresh is to scan
	recheck    []string

	mu         sync.RWMutex
	entries    map[string]*Entry // by path
	unreadable map[string]okf.Diagnostic
	tables     map[*Index]*table
	sorted     []*Entry // nil until asked for
	unsorted   []string // the paths that have been set since
	version    uint64
	journal    journal
	block      slab.Of[Entry]
	texts      slab.Strings

	terms Terms
}

// New returns an empty catalog, for [Catalog.Refresh] to fill. One that is to be
// refreshed many times should be live, and is then told of changes by the system.
func New(files *store.Store, cached *cache.Cache, layout config.Layout, live bool) *Catalog {
	c := &Catalog{
		Layout: layout, store: files, cache: cached,
		entries: map[string]*Entry{}, unreadable: map[string]okf.Diagnostic{}, tables: map[*Index]*table{},
	}
	if live {
		c.tree = watch.New(files.Dir())
	}
	return c
}

// Close stops watching. It does not wait for a refresh, which can take minutes
// the first time, and whose work the next start takes up from the cache.
func (c *Catalog) Close() {
	if c.tree != nil {
		c.tree.Close()
	}
}

// At returns the entry of the file with the path, or nil.
func (c *Catalog) At(name string) *Entry {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.entries[name]
}

// All returns every entry, by path. The caller must not change the slice.
func (c *Catalog) All() []*Entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sorted == nil {
		c.sorted = slices.AppendSeq(make([]*Entry, 0, len(c.entries)), maps.Values(c.entries))
		slices.SortFunc(c.sorted, byPath)
	} else if len(c.unsorted) > 0 {
		c.sorted = slices.Clone(c.sorted)
		for _, name := range c.unsorted {
			i, found := slices.BinarySearchFunc(c.sorted, name, func(e *Entry, name string) int { return cmp.Compare(e.Path, name) })
			switch entry := c.entries[name]; {
			case entry != nil && found:
				c.sorted[i] = entry
			case entry != nil:
				c.sorted = slices.Insert(c.sorted, i, entry)
			case found:
				c.sorted = slices.Delete(c.sorted, i, i+1)
			}
		}
	}
	c.unsorted = nil
	return c.sorted
}

func byPath(a, b *Entry) int { return strings.Compare(a.Path, b.Path) }

// Unreadable tells of the files and folders that may be nodes but were not read.
func (c *Catalog) Unreadable() []okf.Diagnostic {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.SortedFunc(maps.Values(c.unreadable), func(a, b okf.Diagnostic) int { return cmp.Compare(a.Path, b.Path) })
}

// Version changes whenever the content of any node does.
func (c *Catalog) Version() uint64 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.version
}

// Read reads a node's file as it is now.
func (c *Catalog) Read(entry *Entry) (*Node, error) {
	bytes, info, err := c.store.Read(entry.Path)
	if err != nil {
		return nil, err
	}
	return ParseNode(bytes, info), nil
}

// set replaces the entry at a path. A nil entry removes it.
func (c *Catalog) set(name string, entry *Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.entries[name]
	for index, t := range c.tables {
		if old != nil {
			t.remove(index, old)
		}
		if entry != nil {
			t.add(index, entry)
		}
	}
	if entry == nil {
		delete(c.entries, name)
	} else {
		c.entries[name] = entry
	}
	if old == nil || entry == nil || old.Revision != entry.Revision {
		c.version++
		c.journal.add(name, old, entry)
	}
	// Past a few hundred changes, sorting afresh is quicker than placing each.
	if c.unsorted = append(c.unsorted, name); len(c.unsorted) > 256 {
		c.sorted, c.unsorted = nil, nil
	}
}
