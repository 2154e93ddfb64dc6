package gaps

import (
	"cmp"
	"slices"
)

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

func (p *page) ranks(yield func(rank) bool) {
	for kind := uint8(0); p.kinds>>kind != 0; kind++ {
		if p.kinds&(1<<kind) != 0 && !yield(rank{p, p.score, kind}) {
			return
		}
	}
}

// Rank places the pages that have changed or, if told to, all of them.
func (l *List) Rank(facts Facts, all bool) {
	const quickerToSort = 1000
	if all || len(l.changed) > quickerToSort {
		l.rankAll(facts)
	} else {
		l.rankChanged(facts)
	}
	l.changed = map[*page]bool{}
}

func (l *List) rankAll(facts Facts) {
	l.ranking = l.ranking[:0]
	clear(l.counts)
	for _, p := range l.pages {
		l.assess(p, facts)
		for r := range p.ranks {
			l.ranking = append(l.ranking, r)
			l.counts[r.kind]++
		}
	}
	slices.SortFunc(l.ranking, mostPressingFirst)
}

func (l *List) rankChanged(facts Facts) {
	for p := range l.changed {
		for r := range p.ranks {
			at, _ := slices.BinarySearchFunc(l.ranking, r, mostPressingFirst)
			l.ranking = slices.Delete(l.ranking, at, at+1)
			l.counts[r.kind]--
		}
		l.assess(p, facts)
		for r := range p.ranks {
			at, _ := slices.BinarySearchFunc(l.ranking, r, mostPressingFirst)
			l.ranking = slices.Insert(l.ranking, at, r)
			l.counts[r.kind]++
		}
	}
}

// assess works out a page's gaps, and forgets a page that is neither there nor asked for.
func (l *List) assess(p *page, facts Facts) {
	p.score, p.kinds = int32(len(p.dependents)), kindsOf(p, facts)
	if p.node == nil && len(p.dependents) == 0 {
		delete(l.pages, p.key)
	}
}
