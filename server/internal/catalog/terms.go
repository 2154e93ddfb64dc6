package catalog

import (
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/search"
)

// Terms is the index of the catalog's entries. It leaves out what other
// processes have indexed and this one has yet to see.
type Terms struct {
	*cache.Index
	// Entries has each page's entry, by its number.
	Entries []*Entry

	mu    sync.Mutex
	rows  []cache.Row // by page
	pages map[cache.Row]int32
	// lacking has the paths whose entry's revision is not the one indexed.
	lacking []string
	// asked has the postings of the terms that have come up, as many do in query after query.
	asked map[string][]search.Posting
	held  int // the size of asked, in postings
}

const (
	maxHeldPostings = 1 << 20
	// termPostings is the room that a term takes, apart from its postings.
	termPostings = 16
)

// Size implements [search.Index].
func (t *Terms) Size() int { return len(t.Entries) }

// Postings implements [search.Index].
func (t *Terms) Postings(term string) (postings []search.Posting) {
	if held, found := t.asked[term]; found {
		return held
	}
	t.Index.Postings(term, func(row cache.Row, level uint8) {
		if page, known := t.pages[row]; known {
			postings = append(postings, search.Posting{Page: page, Level: level})
		}
	})
	if t.held += len(postings) + termPostings; t.held > maxHeldPostings {
		t.asked, t.held = map[string][]search.Posting{}, len(postings)
	}
	t.asked[term] = postings
	return postings
}

// Search calls read with the terms of every entry, and expects the catalog to
// be fresh. It calls read again if the cache fails under it.
//
// The cache may have been lost, or another process may have indexed a revision
// that came and went unseen. Such nodes are read and indexed first.
func (c *Catalog) Search(read func(*Terms)) {
	t := &c.terms
	t.mu.Lock()
	defer t.mu.Unlock()
	// Only files that keep changing outlast these, and what is indexed of them is
	// as new as their entries.
	const attempts = 4
	for attempt := 1; ; attempt++ {
		entries := c.All()
		c.cache.Read(func(index *cache.Index) {
			if t.align(index, entries); len(t.lacking) == 0 || attempt == attempts {
				read(t)
			}
		})
		if len(t.lacking) == 0 || attempt == attempts {
			return
		}
		c.reindex(t.lacking)
	}
}

func (t *Terms) align(index *cache.Index, entries []*Entry) {
	isGone := index.Gone()
	// All makes a new slice after any change.
	if len(entries) > 0 && len(t.Entries) > 0 && &entries[0] == &t.Entries[0] && isGone == nil {
		return
	}
	t.Index, t.Entries, t.rows = index, entries, t.knownRows(entries)
	t.pages, t.lacking = make(map[cache.Row]int32, len(entries)), nil
	t.asked, t.held = map[string][]search.Posting{}, 0
	for page, row := range t.rows {
		if row == 0 || isGone != nil && isGone(row) {
			row = index.RowOf(entries[page].Path, entries[page].Revision)
		}
		if t.rows[page], t.pages[row] = row, int32(page); row == 0 {
			t.lacking = append(t.lacking, entries[page].Path)
		}
	}
}

// knownRows returns the row that each entry last had, or 0. Few entries change between
// two searches, and to pass over the others without reading them is what makes it quick.
func (t *Terms) knownRows(entries []*Entry) []cache.Row {
	rows, old := make([]cache.Row, len(entries)), 0
	for page, entry := range entries {
		for old < len(t.Entries) && t.Entries[old] != entry && t.Entries[old].Path <= entry.Path {
			old++
		}
		if old < len(t.Entries) && t.Entries[old] == entry {
			rows[page] = t.rows[old]
			old++
		} else {
			rows[page] = entry.loadedFrom
		}
	}
	return rows
}

// Rest gives back the memory that only makes searches quicker.
func (c *Catalog) Rest() {
	t := &c.terms
	t.mu.Lock()
	defer t.mu.Unlock()
	t.asked, t.held = map[string][]search.Posting{}, 0
	c.cache.Rest()
}

// Page returns a node as search sees it.
func (c *Catalog) Page(entry *Entry, file *okf.File) search.Page {
	return search.Page{File: file, ID: entry.ID, Title: entry.Title, Name: okf.Stem(c.Layout.Within(entry.Path))}
}
