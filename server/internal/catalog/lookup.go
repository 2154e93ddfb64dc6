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
func (c *Catalog) Find(index *Index, key string) []*Entry {
	hash := index.hash(key)
	c.mu.RLock()
	if t := c.tables[index]; t != nil {
		defer c.mu.RUnlock()
		return t.find(hash)
	}
	c.mu.RUnlock()

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tables[index] == nil {
		c.tables[index] = newTable(index, c.entries)
	}
	return c.tables[index].find(hash)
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
