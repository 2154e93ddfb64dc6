package search

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A phrase is the stems of its words' parts, run together. So "on call" is found
// in on-call, and "github" in GitHub.
type phrase string

func (q *Query) phraseOf(text string) phrase {
	var stems strings.Builder
	q.stems(text)(func(stem string) bool {
		stems.WriteString(stem)
		return true
	})
	return phrase(stems.String())
}

func (q *Query) stems(text string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for _, word := range words(norm.NFC.String(text)) {
			if isUnspaced(word) {
				for gram, isPair := range grams(word) {
					if !isPair && !yield(gram) {
						return
					}
				}
				continue
			}
			r := q.lexicon.read(word)
			if len(r.parts) < 2 && r.whole != nil && !yield(r.whole.text) {
				return
			}
			for _, part := range r.parts {
				if len(r.parts) > 1 && !yield(part.text) {
					return
				}
			}
		}
	}
}

func (q *Query) hasPhrase(text string, p phrase) bool {
	var open []string // what is left of the phrase, from each place where it began
	for stem := range q.stems(text) {
		tried := append(open, string(p))
		open = tried[:0]
		for _, rest := range tried {
			if rest == stem {
				return true
			} else if rest, goesOn := strings.CutPrefix(rest, stem); goesOn {
				open = append(open, rest)
			}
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
