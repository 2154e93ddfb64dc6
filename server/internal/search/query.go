package search

import (
	"slices"
	"strings"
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
	term
	text string
	// typed is the word that gave the term, if a slip in it could be mended.
	typed string
	// share is 1, or minorShare.
	share float64
	// weight is share times rarity, once ranked. It is 0 if no page has the term.
	weight    float64
	corrected bool
}

// minorShare is for a filler, a part of an identifier, and two words run together.
const minorShare = 0.5

// Parse never fails: all but words and pairs of quotes is passed over.
func Parse(text string) *Query {
	q := &Query{text: strings.TrimSpace(text), lexicon: newLexicon()}
	spans := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(q.text), `"`)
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
			q.add(q.lexicon.read(fold(all[i-1]+word)).whole, minorShare, "")
		}
	}
	return q
}

// addWord returns the word's terms, or none if some did not fit.
func (q *Query) addWord(word string, literal bool) (set termSet) {
	if isUnspaced(word) {
		single := utf8.RuneCountInString(norm.NFKC.String(word)) == 1
		for gram, isPair := range grams(word) {
			if isPair || single {
				set |= q.add(q.lexicon.term(gram), 1, "")
			}
		}
	} else {
		r, typed := q.lexicon.read(word), word
		if literal || !isPlain(word) {
			typed = ""
		}
		share := 1.0
		if isFiller(word) {
			share = minorShare
		}
		set = q.add(r.whole, share, typed)
		for _, part := range q.lexicon.partsOf(r) {
			if !isStopWord(string(q.lexicon.text(part))) {
				set |= q.add(part, minorShare, "")
			}
		}
	}
	if len(q.terms) == maxTerms {
		return 0
	}
	return set
}

func (q *Query) add(t term, share float64, typed string) termSet {
	i := q.indexOf(t)
	if i < 0 {
		if t == 0 || len(q.terms) == maxTerms {
			return 0
		}
		i, q.terms = len(q.terms), append(q.terms, queryTerm{term: t, text: string(q.lexicon.text(t)), typed: typed})
	}
	q.terms[i].share = max(q.terms[i].share, share)
	return 1 << i
}

func (q *Query) indexOf(t term) int {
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
	return joins(first) && joins(second) && (!isStopWord(first) || !isStopWord(second))
}
