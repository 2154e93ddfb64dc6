package search

import (
	"iter"
	"slices"
	"strings"
)

// A phrase is the stems of its words' parts, run together. So "on call" is found
// in on-call, and "github" in GitHub.
type phrase string

func (q *Query) phraseOf(text string) phrase {
	var stems []byte
	for t := range q.stems(text) {
		stems = append(stems, q.lexicon.text(t)...)
	}
	return phrase(stems)
}

// stems yields one term for each part of each word, and for each character of
// an unspaced run.
func (q *Query) stems(text string) iter.Seq[term] {
	return func(yield func(term) bool) {
		var terms []term
		for _, word := range words(text) {
			if terms = terms[:0]; isUnspaced(word) {
				for gram, isPair := range grams(word) {
					if !isPair {
						terms = append(terms, q.lexicon.term(gram))
					}
				}
			} else if r := q.lexicon.read(word); len(q.lexicon.partsOf(r)) > 1 && !strings.Contains(word, ".") {
				terms = append(terms, q.lexicon.partsOf(r)...)
			} else if r.whole != 0 {
				terms = append(terms, r.whole)
			}
			for _, t := range terms {
				if !yield(t) {
					return
				}
			}
		}
	}
}

func (q *Query) hasPhrase(text string, p phrase) bool {
	var open []phrase // what is left of the phrase, from each place where it began
	for t := range q.stems(text) {
		open = append(open, p)
		stem, tried := q.lexicon.text(t), open
		open = tried[:0]
		for _, rest := range tried {
			if len(rest) < len(stem) || string(rest[:len(stem)]) != string(stem) {
				continue
			}
			if len(rest) == len(stem) {
				return true
			}
			open = append(open, rest[len(stem):])
		}
	}
	return false
}

// HasPhrases reports whether ranked pages have yet to pass [Query.Accepts].
func (q *Query) HasPhrases() bool { return len(q.phrases) > 0 }

// Accepts reports whether the page has all of the query's phrases.
func (q *Query) Accepts(page Page) bool {
	for _, p := range q.phrases {
		if !slices.ContainsFunc(textsOf(page), func(text string) bool { return q.hasPhrase(text, p) }) {
			return false
		}
	}
	return true
}

// textsOf returns all of a page that is searched.
func textsOf(page Page) []string {
	texts := []string{page.Title, page.Body, page.Unread, page.Name}
	for _, text := range searchedValues(page.Frontmatter) {
		texts = append(texts, text)
	}
	return texts
}
