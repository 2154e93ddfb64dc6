package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// An Index is a way to find entries by a key, which is compared by [okf.Fold].
// A catalog builds each on first use, and keeps it current from then on.
type Index struct {
	// Keys yields the keys under which an entry is found.
	Keys func(entry *Entry, yield func(string))
	// exact compares keys as they are spelt.
	exact bool
}

func (x *Index) hash(key string) uint64 {
	if !x.exact {
		key = okf.Fold(key)
	}
	return xxh3.HashString(key)
}

// The indexes of what a node is called.
var (
	ByID     = &Index{Keys: func(e *Entry, yield func(string)) { yield(e.ID) }}
	ByTitle  = &Index{Keys: func(e *Entry, yield func(string)) { yield(e.Title) }}
	ByWidget = &Index{Keys: func(e *Entry, yield func(string)) { yield(e.Widget) }}
	ByAlias  = &Index{Keys: func(e *Entry, yield func(string)) {
		for alias := range e.aliases.each {
			yield(alias)
		}
	}}
	bySource = &Index{Keys: func(e *Entry, yield func(string)) { yield(e.Source) }, exact: true}
	// ByPlace has a node's path and its source's, less a markdown extension.
	ByPlace = &Index{Keys: func(e *Entry, yield func(string)) {
		yield(okf.Stem(e.Path))
		yield(okf.Stem(e.Source))
	}}
	// ByName has the last part of each place.
	ByName = &Index{Keys: func(e *Entry, yield func(string)) {
		ByPlace.Keys(e, func(place string) {
			if place != "" {
				yield(path.Base(place))
			}
		})
	}}
	// ByFormerName has the ids and paths that a node was moved from, whole and
	// by their last part.
	ByFormerName = &Index{Keys: func(e *Entry, yield func(string)) {
		for name := range e.formerly.each {
			yield(name)
			yield(path.Base(name))
		}
	}}
	// ByCitation has the `source_files` after the first.
	ByCitation = &Index{Keys: func(e *Entry, yield func(string)) {
		for source := range e.citations.each {
			yield(source)
		}
	}}
)

// Find returns the entries with the key, shortest path first.
func (c *Catalog) Find(index *Index, key string) (entries []*Entry) {
	hash, t := index.hash(key), c.lockTable(index)
	defer c.mu.RUnlock()
	found := t.find(hash)
	entries = slices.Grow(entries, len(found))
	for _, s := range found {
		entries = append(entries, s.entry)
	}
	return entries
}

// Count is len(Find), and costs no more for a key that thousands share, such as README.
func (c *Catalog) Count(index *Index, key string) int {
	hash, t := index.hash(key), c.lockTable(index)
	defer c.mu.RUnlock()
	return len(t.find(hash))
}

// lockTable returns an index's table, with the catalog locked for reading.
func (c *Catalog) lockTable(index *Index) *table {
	for c.mu.RLock(); c.tables[index] == nil; c.mu.RLock() {
		c.mu.RUnlock()
		c.build(index)
	}
	return c.tables[index]
}

func (c *Catalog) build(index *Index) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tables[index] == nil {
		c.tables[index] = newTable(index, c.entries)
	}
}

// WithID returns the node with the id, or nil. The same spelling wins over one
// in another letter case.
func (c *Catalog) WithID(id string) *Entry {
	return prefer(c.Find(ByID, id), func(e *Entry) bool { return e.ID == id })
}

// BoundTo returns the node that a source is bound to, or nil. A copy of a node
// names the source too, so the one with the source's name is preferred.
func (c *Catalog) BoundTo(source string) *Entry {
	found := c.Find(bySource, source)
	if len(found) > 1 {
		place := path.Join(c.Layout.Pages, strings.TrimPrefix(okf.Stem(source), store.RawDir+"/"))
		if i := slices.IndexFunc(found, func(e *Entry) bool { return okf.Stem(e.Path) == place }); i >= 0 {
			return found[i]
		}
	}
	return prefer(found, func(e *Entry) bool { return e.SourceHash != "" })
}

func prefer(entries []*Entry, better func(*Entry) bool) *Entry {
	if len(entries) == 0 {
		return nil
	}
	return entries[max(slices.IndexFunc(entries, better), 0)]
}
