package search

import "strings"

// Longer words are encoded data. A SHA-256 in hex still fits.
const maxWordBytes = 128

// A term is a word as the index has it, folded and stemmed, by its number in a
// lexicon. The number 0 stands for none.
type term int32

// A reading is the terms that one word gives.
type reading struct {
	whole term
	// parts is where its list starts in the lexicon's parts.
	parts int32
}

// A lexicon remembers readings, since stemming costs fifty times a look-up.
type lexicon struct {
	readings, terms memo
	// Each term's text runs from the end of the last to its own.
	texts []byte
	ends  []int32
	// parts has lists of terms, each after its length.
	parts []term
}

func newLexicon() *lexicon {
	const slots = 256
	return &lexicon{readings: memo{slots: make([]slot, slots)}, terms: memo{slots: make([]slot, slots)}, ends: []int32{0}, parts: []term{0}}
}

func (l *lexicon) text(t term) []byte { return l.texts[l.ends[t-1]:l.ends[t]] }

// partsOf returns the terms of an identifier's parts, in order. Of 1.2.3 it is 1.2.
func (l *lexicon) partsOf(r reading) []term { return l.parts[r.parts+1:][:l.parts[r.parts]] }

// term takes a stem or a gram.
func (l *lexicon) term(text string) term {
	hash := hashOf(text)
	if known := l.terms.find(hash); known.hash != 0 {
		return known.whole
	}
	t := term(len(l.ends))
	l.texts = append(l.texts, text...)
	l.ends = append(l.ends, int32(len(l.texts)))
	l.terms.add(hash, reading{whole: t})
	return t
}

// read takes a word of a spaced script. One that is too long gives no terms.
func (l *lexicon) read(word string) (r reading) {
	hash := hashOf(word)
	if known := l.readings.find(hash); known.hash != 0 || len(word) > maxWordBytes {
		return known.reading
	}
	if folded := fold(word); folded != "" {
		r = reading{l.term(stem(folded)), l.readParts(word)}
	}
	l.readings.add(hash, r)
	return r
}

func (l *lexicon) readParts(word string) int32 {
	parts := split(word)
	if parts == nil && strings.Count(word, ".") == 2 && isDigit(word[0]) {
		parts = []string{word[:strings.LastIndexByte(word, '.')]}
	}
	if parts == nil {
		return 0
	}
	terms := make([]term, 0, 8)
	for _, part := range parts {
		if r := l.read(part); r.whole != 0 && part != "v" {
			terms = append(append(terms, r.whole), l.partsOf(r)...)
		}
	}
	start := len(l.parts)
	l.parts = append(append(l.parts, term(len(terms))), terms...)
	return int32(start)
}
