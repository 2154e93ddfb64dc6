package search

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTerms is how many of a query's terms count: one for each bit of a termSet.
const maxTerms = 64

// A termSet has a bit for each of a query's terms.
type termSet uint64

// A Query is parsed text. It is for one goroutine.
type Query struct {
	text    string
	lexicon *lexicon
	terms   []queryTerm
	phrases []phrase
	// required has, for each word in quotes, the terms of which a page needs one.
	required []termSet
}

type queryTerm struct {
	*term
	// typed is the word that gave the term, if a slip in it could be mended.
	typed string
	// share is below 1 for a term that only echoes others.
	share float64
	// weight is share times rarity, once ranked. It is 0 if no page has the term.
	weight    float64
	corrected bool
}

// An echo is a part of an identifier, or two words written as one.
const echoShare = 0.5

// Parse never fails: all but words and pairs of quotes is passed over.
func Parse(text string) *Query {
	q := &Query{text: strings.TrimSpace(text), lexicon: newLexicon()}
	spans := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(norm.NFC.String(q.text)), `"`)
	var all []string
	for i, span := range spans {
		quoted := i%2 == 1 && i < len(spans)-1
		if p := q.phraseOf(span); quoted && p != "" {
			q.phrases = append(q.phrases, p)
		}
		for _, word := range words(span) {
			if all = append(all, word); isStopWord(word) {
				continue
			}
			if set := q.addWord(word, quoted); quoted && set != 0 {
				q.required = append(q.required, set)
			}
		}
	}
	onlyStopWords := len(q.terms) == 0
	for i, word := range all {
		if onlyStopWords {
			q.addWord(word, true)
		}
		if i > 0 && isPlain(all[i-1]+word) && mayBeOneWord(all[i-1], word) {
			q.add(q.lexicon.read(fold(all[i-1]+word)).whole, echoShare, "")
		}
	}
	return q
}

// addWord returns the word's terms, or none if some did not fit.
func (q *Query) addWord(word string, literal bool) (set termSet) {
	if isUnspaced(word) {
		for gram, isPair := range grams(word) {
			if isPair || gram == word {
				set |= q.add(q.lexicon.read(gram).whole, 1, "")
			}
		}
	} else {
		r, typed := q.lexicon.read(word), word
		if literal || !isPlain(word) {
			typed = ""
		}
		set = q.add(r.whole, 1, typed)
		for _, part := range r.parts {
			if !isStopWord(part.text) {
				set |= q.add(part, echoShare, "")
			}
		}
	}
	if len(q.terms) == maxTerms {
		return 0
	}
	return set
}

func (q *Query) add(t *term, share float64, typed string) termSet {
	i := q.indexOf(t)
	if i < 0 {
		if t == nil || len(q.terms) == maxTerms {
			return 0
		}
		i, q.terms = len(q.terms), append(q.terms, queryTerm{term: t, typed: typed})
	}
	q.terms[i].share = max(q.terms[i].share, share)
	return 1 << i
}

func (q *Query) indexOf(t *term) int {
	return slices.IndexFunc(q.terms, func(other queryTerm) bool { return other.term == t })
}

// isPlain is true of a word with only letters, in a spaced script.
func isPlain(word string) bool {
	for i, r := range word {
		if kind, _ := classAt(word, i); kind != spaced || r < utf8.RuneSelf && !isLetter(byte(r)) {
			return false
		}
	}
	return true
}

// mayBeOneWord is true of "fail over" and "on call", and not of "the me".
func mayBeOneWord(first, second string) bool {
	joins := func(word string) bool {
		return !isStopWord(word) || slices.Contains([]string{"on", "in", "up", "out"}, strings.ToLower(word))
	}
	return joins(first) && joins(second) && !(isStopWord(first) && isStopWord(second))
}

// isStopWord is true of the words that make a sentence an English question, and
// say nothing of its subject. In capitals they may be names: IT, US, WHO.
func isStopWord(word string) bool {
	return stopWords()[fold(word)] && (len(word) == 1 || word != strings.ToUpper(word))
}

var stopWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a about am an and any are as at be been being but by can cant could did do does doesnt doing dont
		for from had has have he her his how i if im in into is isnt it its ive me my of on or our out shall she should so some than that the
		their them then there these they this those to up us was we were what when where which who whom whose why will with would you your`) {
		set[word] = true
	}
	return set
})
