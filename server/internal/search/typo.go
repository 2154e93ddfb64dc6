package search

import (
	"slices"
	"strings"
	"unicode"
)

// Shorter words are one slip away from too many others, and longer ones are not
// typed by hand.
const (
	minCorrected = 4
	maxCorrected = 30
)

// maxCorrections is for one query. One with more unknown words is about something else.
const maxCorrections = 5

// correct returns the term meant by a folded word that no page has, or "". It is
// the commonest that is one slip away, or else that the word is the start of.
func correct(index Index, word string) string {
	letters := []rune(word)
	if len(letters) < minCorrected || len(letters) > maxCorrected {
		return ""
	}
	// Most slips spare the first two letters, and one read answers for all those.
	start := string(letters[:2])
	known := index.Vocabulary(start)
	var near, far, longer []string
	for _, variant := range slips(letters) {
		if strings.HasPrefix(variant, start) {
			near = append(near, stem(variant))
		} else if len(letters) > minCorrected {
			far = append(far, stem(variant))
		}
	}
	for text := range known {
		if strings.HasPrefix(text, word) {
			longer = append(longer, text)
		}
	}
	count := func(text string) int { return known[text] }
	if meant := commonest(near, count); meant != "" {
		return meant
	}
	if meant := commonest(longer, count); meant != "" {
		return meant
	}
	return commonest(far, index.Count)
}

func commonest(terms []string, count func(string) int) (best string) {
	slices.Sort(terms)
	most := 0
	for _, text := range slices.Compact(terms) {
		if n := count(text); n > most {
			best, most = text, n
		}
	}
	return best
}

// slips returns the word with one letter dropped, added, changed or swapped.
func slips(letters []rune) (variants []string) {
	first, last := 'a', 'z'
	if unicode.Is(unicode.Cyrillic, letters[0]) {
		first, last = 'а', 'я'
	} else if unicode.Is(unicode.Greek, letters[0]) {
		first, last = 'α', 'ω'
	}
	for i := range len(letters) + 1 {
		before, from, after := string(letters[:i]), string(letters[i:]), string(letters[min(i+1, len(letters)):])
		variants = append(variants, before+after)
		if i+1 < len(letters) {
			variants = append(variants, before+string(letters[i+1])+string(letters[i])+string(letters[i+2:]))
		}
		for r := first; r <= last; r++ {
			variants = append(variants, before+string(r)+from, before+string(r)+after)
		}
	}
	return variants
}

// A Correction says which word was searched for in place of one that no page has.
type Correction struct {
	Typed, Meant string
}

// Corrections returns those that [Query.Match] made, and that one of the pages
// has. The index holds only stems, so the word meant is taken from that page.
func (q *Query) Corrections(pages []Page) (corrections []Correction) {
	for _, t := range q.terms {
		for i := 0; t.corrected && i < len(pages); i++ {
			if meant := q.spelling(t.term, pages[i]); meant != "" {
				corrections = append(corrections, Correction{t.typed, meant})
				break
			}
		}
	}
	return corrections
}

func (q *Query) spelling(t term, page Page) string {
	for _, text := range textsOf(page) {
		for _, word := range words(text) {
			if r := q.lexicon.read(word); r.whole == t {
				return strings.ToLower(word)
			} else if slices.Contains(q.lexicon.partsOf(r), t) {
				for _, part := range split(word) {
					if q.lexicon.read(part).whole == t {
						return strings.ToLower(part)
					}
				}
			}
		}
	}
	return ""
}
