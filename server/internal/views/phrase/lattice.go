package phrase

import (
	"cmp"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// The cheapest reading wins, and a tie is a question. Every piece has a cost, so a
// long name beats the short ones inside it.
const (
	nameCost        = 10
	keywordCost     = 11
	fillerCost      = 12
	weakValueCost   = 13 // a value such as "IN" or "All"
	unsupportedCost = 19 // dearer than part of a name
	verbCost        = 20
	unknownCost     = 1000

	// These are added to a name's.
	rootCost       = 3
	otherTableCost = 4
	partCost       = 6
	valuePartCost  = 8

	// mostPaths bounds the ways of cutting up an instruction that are tried on a table.
	mostPaths = 128
)

// A piece is some tokens, taken in one meaning.
type piece struct {
	meaning
	from, to int // tokens
	cost     int
	table    *schema.Table // for otherTable
	// weak marks a value that counts only beside its field or another of its values.
	weak bool
	// lead is the preposition before it, and comma says whether one is there.
	lead  string
	comma bool
}

// A path is one way to cut up an instruction, held from its end.
type path struct {
	last   *piece
	before *path
	cost   int
}

// paths gives the cheapest ways, up to a limit, to cover the tokens with pieces.
func (s *sentence) paths(pieces []piece, limit int) []*path {
	ending := make([][]*piece, len(s.tokens)+1)
	for i := range pieces {
		ending[pieces[i].to] = append(ending[pieces[i].to], &pieces[i])
	}
	best := make([][]*path, len(s.tokens)+1)
	best[0] = []*path{{}}
	for to := 1; to < len(best); to++ {
		var all []*path
		for _, p := range append(ending[to], &piece{meaning: meaning{kind: unknown}, from: to - 1, to: to, cost: unknownCost}) {
			for _, before := range best[p.from] {
				all = append(all, &path{p, before, before.cost + p.cost})
			}
		}
		slices.SortStableFunc(all, func(a, b *path) int { return cmp.Compare(a.cost, b.cost) })
		if i := slices.IndexFunc(all, func(p *path) bool { return p.cost > all[0].cost+unknownCost/2 }); i >= 0 {
			all = all[:i]
		}
		best[to] = all[:min(len(all), limit)]
	}
	return best[len(s.tokens)]
}

// content gives a path's pieces in order, less the filler.
func (s *sentence) content(end *path) []piece {
	var pieces []piece
	for at := end; at.last != nil; at = at.before {
		p := *at.last
		p.comma = s.tokens[p.from].comma
		if p.kind != filler && p.kind != preposition && p.kind != verb {
			pieces = append(pieces, p)
		} else if len(pieces) > 0 {
			next := &pieces[len(pieces)-1]
			next.comma = next.comma || p.comma
			if p.kind == preposition {
				next.lead = s.tokens[p.from].word
			}
		}
	}
	slices.Reverse(pieces)
	return pieces
}
