package classify

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/plugins/classify/learn"
)

// words yields a text's words in lower case and in the singular. Each is valid
// until the next.
func words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		word := make([]byte, 0, 32)
		for _, r := range text {
			switch {
			case 'a' <= r && r <= 'z':
				word = append(word, byte(r))
			case r != ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r)):
				word = utf8.AppendRune(word, unicode.ToLower(r))
			case len(word) > 0:
				if !yield(singular(word)) {
					return
				}
				word = word[:0]
			}
		}
		if len(word) > 0 {
			yield(singular(word))
		}
	}
}

// singular need not give a real word, since cues pass through it too.
func singular(word []byte) []byte {
	if len(word) <= 3 || word[len(word)-1] != 's' {
		return word
	}
	if stem, ok := bytes.CutSuffix(word, []byte("ies")); ok {
		return append(stem, 'y')
	}
	return word[:len(word)-1]
}

// foldWords returns a text's words without case or plural, each between spaces.
// A phrase is in a text if its folded form is in the text's.
func foldWords(text string) string {
	text = okf.Fold(text)
	folded := append(make([]byte, 0, len(text)+2), ' ')
	for start, end := range learn.Words(text) {
		at := len(folded)
		folded = append(folded, text[start:end]...)
		folded = append(folded[:at+len(singular(folded[at:]))], ' ')
	}
	return string(folded)
}
