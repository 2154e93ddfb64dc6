// Package gaps finds what a wiki lacks, and ranks it by how much depends on it.
package gaps

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
)

// A List has a wiki's gaps in order. A write costs it only the work of the pages that it
// touches. It is for one goroutine at a time.
type List struct {
	graph graph.Graph
	pages map[string]*page
	// changed has the pages that [List.Rank] has yet to see.
	changed map[*page]bool
	ranking []rank
	counts  map[Kind]int
}

// A rank is one gap's place.
type rank struct {
	page  *page
	score int32
	kind  uint8 // in Kinds
}

func mostPressingFirst(a, b rank) int {
	if order := cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.kind, b.kind)); order != 0 {
		return order
	}
	return byKey(a.page, b.page)
}

// NewList follows every link. Nothing is listed before [List.Rank] has placed all.
func NewList(g graph.Graph) *List {
	entries := g.All()
	l := &List{graph: g, pages: make(map[string]*page, len(entries)), changed: map[*page]bool{}, counts: map[Kind]int{}}
	pages, block := make([]*page, len(entries)), make([]page, len(entries))
	for i, entry := range entries {
		block[i] = page{key: entry.Path, node: entry}
		pages[i], l.pages[entry.Path] = &block[i], &block[i]
	}
	l.trace(pages)
	return l
}

// Follow takes in changes to the catalog.
func (l *List) Follow(changes []catalog.Change) {
	stale := map[*page]bool{}
	for _, change := range changes {
		p := l.open(change.Path)
		if p.node, stale[p] = l.graph.At(change.Path), true; !change.Renamed {
			continue
		}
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

// Rank places the pages that have changed or, if told to, all of them.
func (l *List) Rank(facts Facts, all bool) {
	const quickerToSort = 1000
	kinds, pages := Kinds(), maps.Keys(l.changed)
	if all = all || len(l.changed) > quickerToSort; all {
		pages, l.ranking, l.counts = maps.Values(l.pages), l.ranking[:0], map[Kind]int{}
	}
	for p := range pages {
		for r := range p.ranks {
			if !all {
				at, _ := slices.BinarySearchFunc(l.ranking, r, mostPressingFirst)
				l.ranking = slices.Delete(l.ranking, at, at+1)
				l.counts[kinds[r.kind]]--
			}
		}
		p.score, p.kinds = int32(len(p.dependents)), kindsOf(p, facts)
		for r := range p.ranks {
			at := len(l.ranking)
			if !all {
				at, _ = slices.BinarySearchFunc(l.ranking, r, mostPressingFirst)
			}
			l.ranking = slices.Insert(l.ranking, at, r)
			l.counts[kinds[r.kind]]++
		}
		if p.node == nil && len(p.dependents) == 0 {
			delete(l.pages, p.key)
		}
	}
	if l.changed = map[*page]bool{}; all {
		slices.SortFunc(l.ranking, mostPressingFirst)
	}
}

func (p *page) ranks(yield func(rank) bool) {
	for kind := uint8(0); p.kinds>>kind != 0; kind++ {
		if p.kinds&(1<<kind) != 0 && !yield(rank{p, p.score, kind}) {
			return
		}
	}
}

// Counts says how many gaps there are of each kind that there is any of.
func (l *List) Counts() map[Kind]int {
	counts := maps.Clone(l.counts)
	maps.DeleteFunc(counts, func(_ Kind, count int) bool { return count == 0 })
	return counts
}

// Find yields the gaps of a kind and an id, the most depended on first, after skipping
// so many. An empty kind or id is any.
func (l *List) Find(kind Kind, id string, skip int) iter.Seq[Found] {
	kinds, id := Kinds(), okf.Fold(id)
	return func(yield func(Found) bool) {
		for _, r := range l.ranking {
			switch p := r.page; {
			case kind != "" && kinds[r.kind] != kind:
			case id != "" && p.key != missingMark+id && (p.node == nil || okf.Fold(p.node.ID) != id):
			case skip > 0:
				skip--
			case !yield(l.found(p, kinds[r.kind])):
				return
			}
		}
	}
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
