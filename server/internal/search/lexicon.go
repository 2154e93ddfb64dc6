package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Longer words are encoded data. A SHA-256 in hex still fits.
const maxWordBytes = 128

// A term is a word as the index has it: folded and stemmed.
type term struct {
	text string
	// What an Analyzer has seen of it in the current page.
	mentions, prominence float32
}

// A reading is the terms that one word gives.
type reading struct {
	whole *term
	// parts has those of an identifier, in order, and of 1.2.3 also 1.2.
	parts []*term
}

// A lexicon remembers readings, since stemming costs fifty times a look-up.
type lexicon struct {
	readings map[string]reading
	terms    map[string]*term
}

func newLexicon() *lexicon {
	return &lexicon{map[string]reading{}, map[string]*term{}}
}

// read takes a spaced word or a gram. One that is too long has no whole.
func (l *lexicon) read(word string) reading {
	r, known := l.readings[word]
	if known || len(word) > maxWordBytes {
		return r
	}
	word = strings.Clone(word) // or it would keep a whole page in memory
	if isUnspaced(word) {
		r.whole = l.term(word)
	} else if folded := fold(word); folded != word && folded != "" && fold(folded) == folded {
		r.whole = l.read(folded).whole
	} else if folded != "" {
		r.whole = l.term(stem(folded))
	}
	if r.whole != nil {
		r.parts = l.partsOf(word)
	}
	l.readings[word] = r
	return r
}

func (l *lexicon) partsOf(word string) (terms []*term) {
	parts := split(word)
	if len(parts) == 1 {
		if parts = nil; strings.Count(word, ".") == 2 && isDigit(word[0]) {
			parts = []string{word[:strings.LastIndexByte(word, '.')]}
		}
	}
	for _, part := range parts {
		if r := l.read(part); r.whole != nil && part != "v" {
			terms = append(append(terms, r.whole), r.parts...)
		}
	}
	return terms
}

func (l *lexicon) term(text string) *term {
	t := l.terms[text]
	if t == nil {
		t = &term{text: text}
		l.terms[text] = t
	}
	return t
}

// each calls found with every term of a word.
func (l *lexicon) each(word string, found func(*term)) {
	if word[0] >= utf8.RuneSelf && isUnspaced(word) {
		for gram := range grams(word) {
			found(l.read(gram).whole)
		}
	} else if r := l.read(word); r.whole != nil {
		found(r.whole)
		for _, part := range r.parts {
			found(part)
		}
	}
}

func stem(folded string) string {
	if len(folded) <= 2 || !isLetter(folded[len(folded)-1]) {
		return folded
	}
	env := snowballstem.NewEnv(folded)
	english.Stem(env)
	return env.Current()
}

// fold returns a word without case, accents, joiners or a possessive's ending.
func fold(word string) string {
	word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	var buffer [64]byte
	folded := appendFolded(buffer[:0], word)
	kept := folded[:0]
	for _, b := range folded {
		if b >= utf8.RuneSelf || isLetter(b) || isDigit(b) || b == '.' || b == '+' || b == '#' {
			kept = append(kept, b)
		}
	}
	if string(kept) == word {
		return word
	}
	return string(kept)
}

// appendFolded appends text without case and accents.
func appendFolded(out []byte, text string) []byte {
	for i := 0; i < len(text); {
		if b := text[i]; b < utf8.RuneSelf {
			if b-'A' < 26 {
				b |= 0x20
			}
			out, i = append(out, b), i+1
			continue
		}
		kind, size := classAt(text, i)
		if character := text[i : i+size]; kind == unspaced {
			out = append(out, character...)
		} else if kind == spaced {
			for _, r := range norm.NFKD.String(character) {
				out = appendPlain(out, unicode.ToLower(r))
			}
		}
		i += size
	}
	return out
}

// appendPlain leaves out the marks that people leave out when they type. Those
// of Indic scripts are vowels, and stay.
func appendPlain(out []byte, r rune) []byte {
	if r < '\u0900' && unicode.Is(unicode.Mn, r) {
		return out
	}
	switch r {
	case 'ß':
		return append(out, "ss"...)
	case 'æ':
		return append(out, "ae"...)
	case 'œ':
		return append(out, "oe"...)
	case 'ø':
		r = 'o'
	case 'ł':
		r = 'l'
	case 'đ':
		r = 'd'
	case 'ı':
		r = 'i'
	case 'ς':
		r = 'σ'
	}
	return utf8.AppendRune(out, r)
}
