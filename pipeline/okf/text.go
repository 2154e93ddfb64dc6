package okf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\uFEFF"

// Normalize returns text with LF line ends and no byte order mark.
func Normalize(text string) string {
	text = strings.TrimPrefix(text, byteOrderMark)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Fold returns the form in which names are compared: NFC, with case folded. Two
// names with the same fold are one file on macOS or Windows.
func Fold(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFC.String(cases.Fold().String(norm.NFC.String(name)))
		}
	}
	return strings.ToLower(name)
}

// Slug returns the words of text in lower case, in their own script, joined by
// the separator. It is short enough for a file name, and may be empty.
func Slug(text, separator string) string {
	const maxBytes = 96
	words := strings.FieldsFunc(norm.NFC.String(strings.ToLower(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mn, unicode.Mc) ||
			unicode.Is(unicode.Variation_Selector, r)
	})
	return strings.TrimRight(Truncate(strings.Join(words, separator), maxBytes), separator)
}

// Truncate cuts text to at most maxBytes, between characters.
func Truncate(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	for maxBytes > 0 && !utf8.RuneStart(text[maxBytes]) {
		maxBytes--
	}
	return text[:maxBytes]
}

// OneLine turns each run of spaces, line breaks and control characters into one
// space, so that users' text cannot start a line of its own.
func OneLine(text string) string {
	if isPlainLine(text) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}

// isPlainLine is true of printable ASCII with single spaces between its words, as most text is.
func isPlainLine(text string) bool {
	previous := byte(' ')
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' || text[i] == ' ' && previous == ' ' {
			return false
		}
		previous = text[i]
	}
	return previous != ' '
}
