package search

import (
	"math"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A term's impact is BM25's weight for its mentions, plus its prominence. Pages
// are measured against a fixed length, so that no page's levels depend on another.
const (
	saturation    = 1.6
	lengthEffect  = 0.7
	typicalLength = 600

	// How many mentions one in these places counts for.
	headingMentions = 3
	summaryMentions = 3

	// What a term gains by being in these places, when they are a few words long.
	titleProminence = 1.6
	aliasProminence = 1.3
	nameProminence  = 0.5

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

// maxRemembered bounds an Analyzer's memory, at some 200 bytes a word.
const maxRemembered = 150_000

// An Analyzer finds the terms of pages. It gets quicker with use, and is for one
// goroutine at a time. The zero value is ready.
type Analyzer struct {
	lexicon *lexicon
	seen    []*term
	length  int
	levels  [Levels][]byte
}

// Terms returns what the index is to hold for a page.
func (a *Analyzer) Terms(page Page, headings []okf.Heading) (terms Terms) {
	add := func(text string, level int) { a.levels[level] = append(append(a.levels[level], text...), ' ') }
	a.weigh(page, headings, func(text string, impact float32) { add(text, levelOf(impact)) })
	for text, level := range labelsOf(page) {
		add(text, level)
	}
	for level, text := range a.levels {
		terms[level], a.levels[level] = string(text), text[:0]
	}
	return terms
}

// weigh calls found once for each term of the page's words.
func (a *Analyzer) weigh(page Page, headings []okf.Heading, found func(text string, impact float32)) {
	if a.lexicon == nil || len(a.lexicon.readings) > maxRemembered {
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
		found(t.text, t.mentions*(saturation+1)/(t.mentions+damping)+t.prominence)
		t.mentions, t.prominence = 0, 0
	}
}

func (a *Analyzer) count(text string, mentions, prominence float32) {
	const fewWords = 40 // bytes
	prominence *= min(1, float32(math.Sqrt(fewWords/float64(len(text)+1))))
	note := func(t *term) {
		if t.mentions == 0 {
			a.seen = append(a.seen, t)
		}
		if t.mentions += mentions; prominence > t.prominence {
			t.prominence = prominence
		}
		a.length++
	}
	for _, word := range words(norm.NFC.String(text)) {
		a.lexicon.each(word, note)
	}
}

// searchedValues yields the frontmatter's text by its top key, less the title
// and bookkeeping.
func searchedValues(frontmatter okf.Fields) func(yield func(key, text string) bool) {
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
