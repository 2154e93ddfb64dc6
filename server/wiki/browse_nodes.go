package wiki

import (
	"sort"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// listingItems is how many folders, and how many nodes, a page of a listing has.
const listingItems = 200

// A Listing is a page of what a folder holds, or of the nodes of a type.
type Listing struct {
	Folders []Folder  `json:"folders"`
	Nodes   []Summary `json:"nodes"`
	// Count is of all its nodes, at any depth.
	Count int `json:"count"`
}

// A Folder is below the nodes' folder, and Path is from there.
type Folder struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Count int    `json:"count"`
}

// below returns the entries whose paths have a prefix, of a list sorted by path.
func below(entries []*catalog.Entry, prefix string) []*catalog.Entry {
	entries = entries[sort.Search(len(entries), func(i int) bool { return entries[i].Path >= prefix }):]
	return entries[:sort.Search(len(entries), func(i int) bool { return !strings.HasPrefix(entries[i].Path, prefix) })]
}

// listFolder steps over each subfolder, so its cost is that of the folder alone.
func (w *Wiki) listFolder(p *pager, name string) *Listing {
	layout := w.catalog.Layout
	prefix := strings.TrimPrefix(strings.TrimSuffix(layout.Pages+"/"+name, "/")+"/", "./")
	inside := below(w.catalog.All(), prefix)
	folders := []Folder{}
	var nodes []*catalog.Entry
	for rest := inside; len(rest) > 0; {
		count := 1
		if child, _, isFolder := strings.Cut(rest[0].Path[len(prefix):], "/"); isFolder {
			count = len(below(rest, prefix+child+"/"))
			folders = append(folders, Folder{child, layout.Within(prefix + child), count})
		} else {
			nodes = append(nodes, rest[0])
		}
		rest = rest[count:]
	}
	return listing(p, folders, nodes, len(inside))
}

func (w *Wiki) listType(p *pager, name string) *Listing {
	var nodes []*catalog.Entry
	for _, entry := range w.catalog.All() {
		if entry.Type == name {
			nodes = append(nodes, entry)
		}
	}
	return listing(p, []Folder{}, nodes, len(nodes))
}

func listing(p *pager, folders []Folder, nodes []*catalog.Entry, count int) *Listing {
	return &Listing{pageByCount(p, folders, listingItems), summariesOf(pageByCount(p, nodes, listingItems)), count}
}
