package ingest

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Likeness is the share of the shorter text's word pairs that the other has too.
// Unrelated texts in one language share a few pairs, such as "of the".
const (
	unrelatedLikeness = 0.1
	revisedLikeness   = 0.4
	// Below this many words, a rewrite cannot be told from another document.
	tellingWords = 20
)

// compare returns the likeness of two bodies, and whether both are long enough
// for it to tell.
func compare(a, b string) (likeness float64, telling bool) {
	pairsA, wordsA := wordPairs(a)
	pairsB, wordsB := wordPairs(b)
	shared := 0
	for pair := range pairsA {
		if pairsB[pair] {
			shared++
		}
	}
	return float64(shared) / float64(max(min(len(pairsA), len(pairsB)), 1)), min(wordsA, wordsB) >= tellingWords
}

// wordPairs leaves out an opening heading, since the titles are known to match.
func wordPairs(body string) (pairs map[[2]string]bool, words int) {
	if body = strings.TrimSpace(body); strings.HasPrefix(body, "#") {
		_, body, _ = strings.Cut(body, "\n")
	}
	pairs = map[[2]string]bool{}
	previous := ""
	add := func(word string) {
		pairs[[2]string{previous, word}], previous = true, word
		words++
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(body), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }) {
		if !strings.ContainsFunc(word, isUnspaced) {
			add(word)
			continue
		}
		for _, character := range word {
			add(string(character))
		}
	}
	return pairs, words
}

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// titleFromText names a document that has no title, heading or file name.
func titleFromText(body string) string {
	const maxWords, maxBytes = 8, 120
	firstLine, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	words := strings.Fields(okf.PlainText(okf.Truncate(firstLine, maxBytes)))
	return cmp.Or(strings.Join(words[:min(len(words), maxWords)], " "), "Untitled")
}
