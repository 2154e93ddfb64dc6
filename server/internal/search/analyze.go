package search

import (
	"iter"
	"math"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A term's impact is BM25's weight for its mentions, plus its prominence. Pages
// are measured against a fixed length, so that no page's levels depend on another.
const (
	saturation    = 2.2
	lengthEffect  = 0.75
	typicalLength = 600

	// How many mentions one in these places counts for.
	headingMentions = 3
	summaryMentions = 3

	// What a term gains by being in these places, when they are a few words long.
	titleProminence = 2.4
	aliasProminence = 2.0
	nameProminence  = 0.8

	maxImpact = saturation + 1 + titleProminence
)

// Levels are closer together at the low end, where long pages have most terms.
func levelOf(impact float32) int {
	return min(max(int(math.Sqrt(float64(impact/maxImpact))*Levels-0.5), 0), Levels-1)
}

func impactOf(level uint8) float64 {
	share := float64(level+1) / Levels
	return share * share * maxImpact
}

// maxRemembered bounds an Analyzer's memory, at some 80 bytes a term.
const maxRemembered = 300_000

// maxPageTerms bounds the words, and the labels, that one page adds to an index.
// The largest sheet has as many cells. Past it, only the title is read.
const maxPageTerms = 2_000_000

// An Analyzer finds the terms of pages. It gets quicker with use, and is for one
// goroutine at a time. The zero value is ready.
type Analyzer struct {
	lexicon *lexicon
	tallies []tally // by term, of the current page
	seen    []term
	length  int
	levels  [Levels][]byte
}

type tally struct{ mentions, prominence float32 }

// Terms returns what the index is to hold for a page.
func (a *Analyzer) Terms(page Page, headings []okf.Heading) (terms Terms) {
	add := func(text []byte, level int) { a.levels[level] = append(append(a.levels[level], text...), ' ') }
	a.weigh(page, headings, func(text []byte, impact float32) { add(text, levelOf(impact)) })
	for text, level := range labelsOf(page) {
		add([]byte(text), level)
	}
	for level, text := range a.levels {
		terms[level], a.levels[level] = string(text), text[:0]
	}
	return terms
}

// weigh calls found once for each term of the page's words.
func (a *Analyzer) weigh(page Page, headings []okf.Heading, found func(text []byte, impact float32)) {
	if a.lexicon == nil || a.lexicon.readings.used+a.lexicon.terms.used > maxRemembered {
		a.lexicon = newLexicon()
	}
	a.seen, a.length = a.seen[:0], 0
	a.count(page.Body, 1, 0)
	a.count(page.Unread, 1, 0)
	for key, text := range searchedValues(page.Frontmatter) {
		switch key {
		case "aliases", "alias":
			a.count(text, 1, aliasProminence)
		case "description", "tags", "tag", "keywords", "summary":
			a.count(text, summaryMentions, 0)
		default:
			a.count(text, 1, 0)
		}
	}
	length := float32(a.length)
	for _, heading := range headings {
		a.count(heading.Text, headingMentions-1, 0)
	}
	a.count(page.Title, 1, titleProminence)
	a.count(path.Base(page.Name), 1, nameProminence)
	a.count(path.Dir(page.Name), 1, 0)

	damping := saturation * (1 - lengthEffect + lengthEffect*length/typicalLength)
	for _, t := range a.seen {
		n := a.tallies[t]
		found(a.lexicon.text(t), n.mentions*(saturation+1)/(n.mentions+damping)+n.prominence)
		a.tallies[t] = tally{}
	}
}

func (a *Analyzer) count(text string, mentions, prominence float32) {
	const fewWords = 40 // bytes
	each := tally{mentions, prominence * min(1, float32(math.Sqrt(fewWords/float64(len(text)+1))))}
	isFull := func() bool { return len(a.seen) >= maxPageTerms && prominence != titleProminence }
	for _, word := range words(text) {
		if isFull() {
			return
		}
		if word[0] >= utf8.RuneSelf && isUnspaced(word) {
			for gram := range grams(word) {
				if a.note(a.lexicon.term(gram), each); isFull() {
					return
				}
			}
		} else if r := a.lexicon.read(word); r.whole != 0 {
			a.note(r.whole, each)
			for _, part := range a.lexicon.partsOf(r) {
				a.note(part, each)
			}
		}
	}
}

func (a *Analyzer) note(t term, more tally) {
	for int(t) >= len(a.tallies) {
		a.tallies = append(a.tallies, tally{})
	}
	n := &a.tallies[t]
	if n.mentions == 0 {
		a.seen = append(a.seen, t)
	}
	if n.mentions += more.mentions; more.prominence > n.prominence {
		n.prominence = more.prominence
	}
	a.length++
}

// searchedValues yields the frontmatter's text by its top key, less the title
// and bookkeeping.
func searchedValues(frontmatter okf.Fields) iter.Seq2[string, string] {
	return func(yield func(key, text string) bool) {
		more := true
		for _, field := range frontmatter.Without(append(okf.HostKeys(), okf.KeyTitle, okf.KeyCreated, okf.KeyMovedFrom)...) {
			key := strings.ToLower(field.Key)
			eachScalar(key, field.Value, func(_ string, scalar okf.Value) { more = more && yield(key, scalar.Text) })
			if key == okf.KeyVariables || key == okf.KeyMetrics {
				for _, named := range field.Value.Fields {
					more = more && yield(key, named.Key)
				}
			}
		}
	}
}

// eachScalar visits the scalars in a value. Keys within keys are joined by dots.
func eachScalar(key string, value okf.Value, visit func(key string, scalar okf.Value)) {
	if value.Text != "" {
		visit(key, value)
	}
	for _, item := range value.Items {
		eachScalar(key, item, visit)
	}
	for _, field := range value.Fields {
		eachScalar(key+"."+field.Key, field.Value, visit)
	}
}
