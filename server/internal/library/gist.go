package library

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Gist is a Bloom filter of a text's runs of three bytes, without letter case. It shows
// that most texts cannot match a pattern, so that their files need not be read again.
type Gist []byte

// GistOf takes a sixteenth of the text's size, which leaves about half of its bits clear.
func GistOf(text string) Gist {
	gist := make(Gist, 16+len(text)/16)
	for bit := range gist.bits(text) {
		gist[bit/8] |= 1 << (bit % 8)
	}
	return gist
}

// bits yields the place of each run. None spans lines, since no match does.
func (g Gist) bits(text string) func(func(uint64) bool) {
	return func(yield func(uint64) bool) {
		const spread = 0x9E3779B1 // Knuth's multiplier
		run, length, size := uint32(0), 0, 8*uint64(len(g))
		for _, b := range []byte(text) {
			if run, length = run<<8|uint32(b|0x20), length+1; b == '\n' {
				length = 0
			}
			if length >= 3 && !yield(uint64(run<<8>>8*spread)*size>>32) {
				return
			}
		}
	}
}

func (g Gist) mayHold(text string) bool {
	for bit := range g.bits(text) {
		if g[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

// MayMatch is false only if no line of the gist's text matches.
func (p *Pattern) MayMatch(gist Gist) bool {
	return p.clues == nil || slices.ContainsFunc(p.clues, gist.mayHold)
}

// clueOf returns a literal with a line's end for each character that could match other
// bytes than its own in another case. Even k is one: it matches the sign for kelvin.
func clueOf(literal *syntax.Regexp) string {
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError {
			return '\n'
		}
		for other := unicode.SimpleFold(r); other != r && literal.Flags&syntax.FoldCase != 0; other = unicode.SimpleFold(other) {
			if max(r, other) >= utf8.RuneSelf {
				return '\n'
			}
		}
		return r
	}, string(literal.Rune))
}
