package wiki

import (
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/search"
)

// likelyList keeps the likely links of nodes for as long as no node changes,
// since every overview asks for the same ones.
type likelyList struct {
	mu      sync.Mutex
	version uint64
	byPath  map[string][]string
}

// likelyLinks returns the ids of the few nodes that are most like one, if any are.
func (w *Wiki) likelyLinks(entry *catalog.Entry) []string {
	l := &w.likely
	l.mu.Lock()
	defer l.mu.Unlock()
	if version := w.catalog.Version(); l.byPath == nil || version != l.version {
		l.byPath, l.version = map[string][]string{}, version
	}
	if _, known := l.byPath[entry.Path]; !known {
		l.byPath[entry.Path] = w.similar(entry)
	}
	return l.byPath[entry.Path]
}

func (w *Wiki) similar(entry *catalog.Entry) (ids []string) {
	const offered = 3
	node, err := w.catalog.Read(entry)
	if err != nil {
		return nil
	}
	var m matches
	w.catalog.Search(func(terms *catalog.Terms) {
		m.hits, m.entries = search.Similar(terms, w.catalog.Page(entry, node.File)), terms.Entries
	})
	for hit := range search.Best(m.hits) {
		if id := m.entries[hit.Page].ID; id != entry.ID && !slices.Contains(ids, id) {
			if ids = append(ids, id); len(ids) == offered {
				break
			}
		}
	}
	return ids
}
