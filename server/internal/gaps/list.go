// Package gaps finds what a wiki lacks, and ranks it by how much depends on it.
package gaps

import (
	"iter"
	"maps"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
	"github.com/okfwiki/okfwiki/server/internal/slab"
)

// A List has a wiki's gaps in order. A write costs it only the work of the pages that it
// touches. It is for one goroutine at a time.
type List struct {
	graph graph.Graph
	pages map[string]*page
	// changed has the pages that [List.Rank] has yet to see.
	changed map[*page]bool
	ranking []rank
	counts  []int // in the order of Kinds
	room    struct {
		pages slab.Of[page]
		links slab.Of[link]
		keys  slab.Strings
	}
}

// NewList follows every link. Nothing is listed before [List.Rank] has placed all.
func NewList(g graph.Graph) *List {
	entries := g.All()
	l := &List{graph: g, pages: make(map[string]*page, len(entries)), changed: map[*page]bool{}, counts: make([]int, len(Kinds()))}
	pages := make([]*page, len(entries))
	for i, entry := range entries {
		pages[i] = l.room.pages.New(page{key: entry.Path, node: entry})
		l.pages[entry.Path] = pages[i]
	}
	l.trace(pages)
	var dependents slab.Of[*page]
	for _, p := range l.pages {
		p.dependents = dependents.Clone(p.dependents)
	}
	return l
}

// Follow takes in changes to the catalog.
func (l *List) Follow(changes []catalog.Change) {
	stale := map[*page]bool{}
	for _, change := range changes {
		p := l.open(change.Path)
		p.node = l.graph.At(change.Path)
		stale[p] = true
		if !change.Renamed {
			continue
		}
		// Links that led here may now lead elsewhere, and others may now lead here.
		for _, dependent := range p.dependents {
			stale[dependent] = true
		}
		if p.node != nil {
			for _, entry := range l.graph.MayLinkTo(p.node) {
				stale[l.open(entry.Path)] = true
			}
		}
	}
	l.trace(slices.SortedFunc(maps.Keys(stale), byKey))
}

// Reconsider has the next [List.Rank] look at a node, whose facts may have changed.
func (l *List) Reconsider(path string) { l.open(path) }

// Counts says how many gaps there are of each kind that there is any of.
func (l *List) Counts() map[Kind]int {
	counts := map[Kind]int{}
	for i, kind := range Kinds() {
		if l.counts[i] > 0 {
			counts[kind] = l.counts[i]
		}
	}
	return counts
}

// Find yields the gaps of a kind and an id, the most depended on first, after skipping
// so many. An empty kind or id is any.
func (l *List) Find(kind Kind, id string, skip int) iter.Seq[Found] {
	kinds, id := Kinds(), okf.Fold(id)
	return func(yield func(Found) bool) {
		for _, r := range l.ranking {
			if kind != "" && kinds[r.kind] != kind || id != "" && !r.page.hasID(id) {
				continue
			}
			if skip > 0 {
				skip--
			} else if !yield(l.found(r.page, kinds[r.kind])) {
				return
			}
		}
	}
}

func (p *page) hasID(folded string) bool {
	if p.node == nil {
		return p.key == missingMark+folded
	}
	return okf.Fold(p.node.ID) == folded
}

// A Found is a gap before it is put into words.
type Found struct {
	Kind Kind
	ID   string
	// Node is nil for a page that is missing.
	Node *catalog.Entry
	// Dependents counts the nodes that link to the page, and first has the ids of a few.
	Dependents int
	first      []string
}

func (l *List) found(p *page, kind Kind) Found {
	const shown = 5
	f := Found{Kind: kind, Node: p.node, Dependents: len(p.dependents)}
	if p.node != nil {
		f.ID = p.node.ID
	} else {
		f.ID = l.nameOf(p)
	}
	for _, dependent := range p.dependents[:min(len(p.dependents), shown)] {
		f.first = append(f.first, dependent.node.ID)
	}
	return f
}
