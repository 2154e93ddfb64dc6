package search

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	// A page is known by this many of its weightiest terms, from this much of its body.
	telltaleTerms = 24
	telltaleBytes = 16 << 10
	// A similar page has this many of them, and this share of their weight.
	minSharedTerms = 3
	minLikeness    = 0.25
)

type telltale struct {
	text   string
	impact float64
}

// Similar returns the pages that share much of what is particular to a page, in
// no order. The page itself is one of them.
func Similar(index Index, page Page) []Hit {
	hits, shared, total := make([]Hit, index.Size()), make([]int, index.Size()), 0.0
	for _, t := range telltales(page) {
		count := index.Count(t.text)
		weight := rarity(count, len(hits))
		// A word that no other page has makes the page less like all of them, and
		// one that many have says nothing.
		if count > max(len(hits)/10, 4) {
			continue
		}
		total += weight * t.impact
		for _, p := range index.Postings(t.text) {
			hits[p.Page].Page = int(p.Page)
			hits[p.Page].Score += weight * min(t.impact, impactOf(p.Level))
			shared[p.Page]++
		}
	}
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		return hit.Score == 0 || shared[hit.Page] < minSharedTerms || hit.Score < minLikeness*total
	})
}

// telltales come from the title and text. Folders and frontmatter are shared by
// pages that have nothing else in common.
func telltales(page Page) (found []telltale) {
	opening := Page{File: &okf.File{Body: okf.Truncate(page.Body, telltaleBytes)}, Title: page.Title}
	new(Analyzer).weigh(opening, nil, func(term []byte, impact float32) {
		if text := string(term); utf8.RuneCountInString(text) > 1 && !isDigit(text[0]) && !isStopWord(text) {
			found = append(found, telltale{text, float64(impact)})
		}
	})
	slices.SortStableFunc(found, func(a, b telltale) int { return cmp.Compare(b.impact, a.impact) })
	return found[:min(len(found), telltaleTerms)]
}
