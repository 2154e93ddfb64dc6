package learn

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Words yields where each word of a text starts and ends. In a script that puts
// no space after a word, each character counts as one.
func Words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(text); {
			end, size := wordAt(text, start)
			if end > start && !yield(start, end) {
				return
			}
			start = max(end, start+size)
		}
	}
}

// wordAt returns the end of the word at start, and the size of the last character read.
func wordAt(text string, start int) (end, size int) {
	for end = start; end < len(text); end += size {
		c := text[end]
		if size = 1; c|0x20-'a' < 26 || c-'0' < 10 {
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		var r rune
		if r, size = utf8.DecodeRuneInString(text[end:]); !unicode.In(r, unicode.L, unicode.M, unicode.N) {
			break
		}
		if isUnspaced(r) {
			if end == start {
				end += size
			}
			break
		}
	}
	return end, size
}

// Korean has spaces, but joins its particles to the word before them.
func isUnspaced(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// hashWord is FNV-1a over the word's characters in lower case, with all digits alike.
func hashWord(word string) uint32 {
	hash := uint32(2166136261)
	for _, r := range word {
		switch {
		case r >= utf8.RuneSelf:
			r = unicode.ToLower(r)
		case r <= '9':
			r = '0'
		default:
			r |= 0x20
		}
		hash = (hash ^ uint32(r)) * 16777619
	}
	return hash
}

// join hashes two hashes, in order.
func join(a, b uint32) uint32 {
	return uint32((uint64(a)<<32 | uint64(b)) * 0x9E3779B97F4A7C15 >> 32)
}
