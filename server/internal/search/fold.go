package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

func stem(folded string) string {
	// No English ending has another last letter.
	if len(folded) <= 2 || strings.IndexByte("cdegilmnrsty", folded[len(folded)-1]) < 0 {
		return folded
	}
	env := snowballstem.NewEnv(folded)
	english.Stem(env)
	return env.Current()
}

// fold returns a word without case, accents, joiners, a possessive's ending or
// the v of v1.2.
func fold(word string) string {
	word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	if len(word) > 3 && word[0]|0x20 == 'v' && isDigit(word[1]) && strings.Contains(word, ".") {
		word = word[1:]
	}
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

// appendFolded appends text without case, accents, hyphens and underscores.
func appendFolded(out []byte, text string) []byte {
	for i := 0; i < len(text); {
		if b := text[i]; b < utf8.RuneSelf {
			if i++; b-'A' < 26 {
				b |= 0x20
			}
			if b != '-' && b != '_' {
				out = append(out, b)
			}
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
