package search

import (
	"container/heap"
	"iter"
	"math"
	"slices"
)

// A Hit is a page that matches.
type Hit struct {
	Page  int
	Score float64
	terms termSet
}

// namedScore puts a page that the query names above any that only has its words.
const namedScore = 1e6

// Match returns the pages that pass the filters and have any of the query's
// words, in no order. With a blank query, all that pass match with no score.
func (q *Query) Match(index Index, filters []Filter) []Hit {
	hits := make([]Hit, index.Size())
	for i := range hits {
		hits[i].Page = i
	}
	if q.text != "" {
		q.score(index, hits)
	}
	passed := make([]int32, len(hits))
	for i, filter := range filters {
		for _, label := range filter.labels {
			for _, p := range index.Postings(label) {
				if passed[p.Page] == int32(i) {
					passed[p.Page]++
				}
			}
		}
	}
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		return hit.Score == 0 && q.text != "" || int(passed[hit.Page]) < len(filters) ||
			slices.ContainsFunc(q.required, func(set termSet) bool { return hit.terms&set == 0 })
	})
}

func (q *Query) score(index Index, hits []Hit) {
	covered, total, unknown := make([]float64, len(hits)), 0.0, 0
	for i := range q.terms {
		t := &q.terms[i]
		postings := index.Postings(t.text)
		if len(postings) == 0 && t.typed != "" && unknown < maxCorrections {
			unknown++
			if meant := correct(index, fold(t.typed)); meant != "" {
				t.term, t.text, t.corrected, postings = q.lexicon.term(meant), meant, true, index.Postings(meant)
			}
		}
		if t.weight = 0; len(postings) > 0 {
			t.weight = t.share * rarity(len(postings), len(hits))
		}
		total += t.weight
		for _, p := range postings {
			hits[p.Page].Score += t.weight * impactOf(p.Level)
			hits[p.Page].terms |= 1 << i
			covered[p.Page] += t.weight
		}
	}
	for i, weight := range covered {
		// Having more of the words counts for more than repeating one.
		if weight > 0 {
			hits[i].Score *= 2 + weight/total
		}
	}
	for _, label := range nameLabels(q.text) {
		for _, p := range index.Postings(label) {
			hits[p.Page].Score += namedScore * float64(1+2*p.Level)
		}
	}
}

// rarity is BM25's inverse document frequency, which is always above 0.
func rarity(count, pages int) float64 {
	return math.Log(1 + (float64(max(pages-count, 0))+0.5)/(float64(count)+0.5))
}

// Best yields hits by falling score, and equals by page. It reorders the slice,
// and sorts no more than is asked for.
func Best(hits []Hit) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		rest := byScore(hits)
		heap.Init(&rest)
		for len(rest) > 0 && yield(rest[0]) {
			heap.Pop(&rest)
		}
	}
}

type byScore []Hit

func (h byScore) Len() int      { return len(h) }
func (h byScore) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *byScore) Push(hit any) { *h = append(*h, hit.(Hit)) }

func (h byScore) Less(i, j int) bool {
	return h[i].Score > h[j].Score || h[i].Score == h[j].Score && h[i].Page < h[j].Page
}

func (h *byScore) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
