package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A class is the part that a character plays in words.
type class uint8

const (
	gap      class = iota
	spaced         // a letter, digit or mark of a script that puts spaces between words
	unspaced       // one of a script that does not, or that joins particles on, as Korean does
)

func isDigit(b byte) bool  { return b-'0' < 10 }
func isLetter(b byte) bool { return b|0x20-'a' < 26 }

// classAt returns the class and size of the character at an offset.
func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return gap, 0
	}
	if isLetter(text[i]) || isDigit(text[i]) {
		return spaced, 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case r < utf8.RuneSelf:
		return gap, size
	case '一' <= r && r <= '鿿', r == 'ー', r == '\u3099', r == '\u309a', 'ｦ' <= r && r <= 'ﾟ':
		return unspaced, size
	case !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mn, unicode.Mc) || unicode.Is(unicode.Variation_Selector, r):
		return gap, size
	case r >= 'ก' && unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced, size
	}
	return spaced, size
}

func isUnspaced(word string) bool {
	kind, _ := classAt(word, 0)
	return kind == unspaced
}

// words yields each word of markdown text with its offset. An identifier, a
// version number and a run of an unspaced script are each one word. The targets
// of links are passed over, as are embedded files and an address after its host.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, inAddress := 0, false; i < len(text); {
			kind, size := spaced, 1
			switch b := text[i]; {
			case isLetter(b) || isDigit(b):
			case b >= utf8.RuneSelf:
				kind, size = classAt(text, i)
			case b == ']' && strings.HasPrefix(text[i:], "]("), b == '/' && inAddress:
				kind, size, inAddress = gap, targetLength(text[i:]), false
			case b == ':' && strings.HasPrefix(text[i:], "://"):
				kind, size, inAddress = gap, len("://"), true
			case b == ';' && strings.HasPrefix(text[i:], ";base64,"):
				kind, size = gap, targetLength(text[i:])
			default:
				kind, inAddress = gap, inAddress && (b == '.' || b == ':')
			}
			start := i
			if i += size; kind != gap {
				if i = wordEnd(text, start, kind); !yield(start, text[start:i]) {
					return
				}
			}
		}
	}
}

// targetLength measures up to the end of a link's target, which has only ASCII
// if it is a bare address.
func targetLength(text string) int {
	for i := 1; i < len(text); i++ {
		if b := text[i]; b <= ' ' || b == ')' || b == '|' || b == ']' || b >= utf8.RuneSelf && text[0] == '/' {
			return i
		}
	}
	return len(text)
}

func wordEnd(text string, start int, kind class) int {
	for end := start; ; {
		for kind == spaced && end < len(text) && (isLetter(text[end]) || isDigit(text[end])) {
			end++
		}
		if end == len(text) || text[end] <= ' ' {
			return end
		}
		if next, size := classAt(text, end); next == kind {
			end += size
		} else if kind == unspaced {
			return end
		} else if size := joinerLength(text, end); size > 0 {
			end += size
		} else {
			return end + signLength(text[start:end], text[end:])
		}
	}
}

// joinerLength returns the size of a sign that holds a word together, or 0.
func joinerLength(text string, i int) int {
	var size int
	switch rest := text[i:]; {
	case rest[0] == '_' || rest[0] == '-' || rest[0] == '\'':
		size = 1
	case rest[0] == '.' && len(rest) > 1 && isDigit(text[i-1]) && isDigit(rest[1]):
		size = 1
	case strings.HasPrefix(rest, "’"):
		size = len("’")
	default:
		return 0
	}
	if next, _ := classAt(text, i+size); next != spaced {
		return 0
	}
	return size
}

// signLength returns the size of the end of a name such as C++ or F#, or 0.
func signLength(word, rest string) int {
	if len(word) > 1 || !isLetter(word[0]) {
		return 0
	}
	if strings.HasPrefix(rest, "++") {
		return 2
	}
	if next, _ := classAt(rest, 1); rest[0] == '#' && next != spaced {
		return 1
	}
	return 0
}

// grams yields each character of a run, and each pair of neighbours after its
// second character.
func grams(run string) iter.Seq2[string, bool] {
	return func(yield func(gram string, isPair bool) bool) {
		run := norm.NFKC.String(run)
		for last, i := -1, 0; i < len(run); {
			_, size := utf8.DecodeRuneInString(run[i:])
			if !yield(run[i:i+size], false) || last >= 0 && !yield(run[last:i+size], true) {
				return
			}
			last, i = i, i+size
		}
	}
}

// split returns the parts of an identifier: getHTTPPort, on-call, max_retries,
// go1.26. Any other word has none.
func split(word string) (parts []string) {
	start, last := 0, rune(0)
	for i, r := range word {
		if r == '-' || r == '_' {
			parts, start = append(parts, word[start:i]), i+1
		} else if i > start && startsPart(last, r, word[min(i+utf8.RuneLen(r), len(word)):]) {
			parts, start = append(parts, word[start:i]), i
		}
		last = r
	}
	// Keys and encoded data change case at random.
	const minPartBytes, fewParts = 3, 4
	if parts == nil || len(parts) > fewParts && len(word) < minPartBytes*len(parts) && !strings.ContainsAny(word, "-_") {
		return nil
	}
	return append(parts, word[start:])
}

func startsPart(last, r rune, rest string) bool {
	if unicode.IsDigit(r) {
		return unicode.IsLetter(last) && strings.HasPrefix(strings.TrimLeft(rest, "0123456789"), ".")
	}
	if !unicode.IsUpper(r) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(rest)
	// The last capital of a run starts a part, unless it ends a plural: APIs.
	return unicode.IsLower(last) || (unicode.IsUpper(last) || unicode.IsDigit(last)) && unicode.IsLower(next) && rest != "s"
}
