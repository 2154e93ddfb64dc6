// Package search turns pages into terms, and queries into ranked pages with
// snippets. It does no I/O.
//
// An index holds each term of a page once, with a level that sums up how often
// and where the page has it. That is a third as many entries as there are words,
// and leaves a query only sums to do. The price is that the index knows no
// positions, so phrases are checked against the page itself.
package search

import "github.com/okfwiki/okfwiki/pipeline/okf"

// A Page is a node as search sees it.
type Page struct {
	*okf.File
	ID, Title string
	// Name is the path within the nodes' folder, without its extension.
	Name string
}

// Levels is how many levels there are, from 0 for a passing mention.
const Levels = 26

// Terms has a page's terms at each level, each followed by a space. Of ASCII, a
// term has only lower-case letters, digits and [Symbols].
type Terms [Levels]string

// Symbols are the ASCII signs that can be part of a term.
const Symbols = ".+#="

// A Posting says that the page with a number has a term.
type Posting struct {
	Page  int32
	Level uint8
}

// An Index has the terms of pages that are numbered from 0.
type Index interface {
	// Size returns the number of pages.
	Size() int
	// Postings returns the pages that have a term, each once. The caller must
	// not change the slice.
	Postings(term string) []Posting
	// Count is a cheaper len(Postings(term)), which may be a little high.
	Count(term string) int
	// Vocabulary returns the Count of each term that has a prefix.
	Vocabulary(prefix string) map[string]int
}
