package wiki

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// A Ref names a node.
type Ref struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

func refsTo(entries []*catalog.Entry) []Ref {
	refs := make([]Ref, len(entries))
	for i, entry := range entries {
		refs[i] = Ref{entry.ID, entry.Title}
	}
	return refs
}

func quoteIDs(refs []Ref) string {
	quoted := make([]string, len(refs))
	for i, ref := range refs {
		quoted[i] = strconv.Quote(ref.ID)
	}
	return strings.Join(quoted, ", ")
}

// lookUp returns the node with an id, or nil. A node's path will do too, which
// is the only way to reach the second of two nodes that claim one id.
func (w *Wiki) lookUp(id string) *catalog.Entry {
	if entry := w.catalog.WithID(id); entry != nil {
		return entry
	}
	return w.catalog.At(id)
}

// find is lookUp for an argument, with an error that offers the nearest ids.
func (w *Wiki) find(field, id string) (*catalog.Entry, error) {
	if entry := w.lookUp(id); entry != nil {
		return entry, nil
	}
	const offered = 8
	near := slices.Concat(w.catalog.Find(catalog.ByTitle, id), w.catalog.Find(catalog.ByName, path.Base(okf.Stem(id))))
	all := w.catalog.All()
	for i := 0; i < len(all) && len(near) < offered; i++ {
		if len(all) <= offered || id != "" && strings.Contains(okf.Fold(all[i].ID), okf.Fold(id)) {
			near = append(near, all[i])
		}
	}
	hint := "search the wiki for it, as it may have moved"
	if near = distinct(near); len(near) > 0 {
		hint = "the nearest are " + quoteIDs(refsTo(near[:min(len(near), offered)]))
	}
	return nil, refuse(field, "no node has the id %.300q; %s", id, hint)
}

func distinct(entries []*catalog.Entry) []*catalog.Entry {
	seen := map[*catalog.Entry]bool{}
	return slices.DeleteFunc(entries, func(entry *catalog.Entry) bool {
		repeated := seen[entry]
		seen[entry] = true
		return repeated
	})
}

// load finds a node and reads its file.
func (w *Wiki) load(field, id string) (*catalog.Entry, *catalog.Node, error) {
	entry, err := w.find(field, id)
	if err != nil {
		return nil, nil, err
	}
	node, err := w.catalog.Read(entry)
	return entry, node, err
}
