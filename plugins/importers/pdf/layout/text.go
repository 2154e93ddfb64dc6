package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// isAll reports whether all the letters and digits have the style, and there are some.
func isAll(style markdown.Style, runs []markdown.Run) (found bool) {
	for _, run := range runs {
		if run.Style&style != 0 {
			found = true
		} else if strings.ContainsFunc(run.Text, isWordy) {
			return false
		}
	}
	return found
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func startsLower(runs []markdown.Run) bool {
	return len(runs) > 0 && unicode.IsLower(firstRune(runs[0].Text))
}

func endsSentence(text string) bool {
	return strings.ContainsRune(".!?:。！？：", lastRune(strings.TrimRight(text, `"'”’)] `)))
}

// hasLeader reports whether dots lead to the end of the line, as in a table of contents.
func hasLeader(text string) bool {
	return strings.Contains(text, ".....") || strings.Contains(text, ". . . . .")
}

// withoutPrefix returns runs less their first bytes.
func withoutPrefix(runs []markdown.Run, length int) []markdown.Run {
	for len(runs) > 0 && len(runs[0].Text) <= length {
		runs, length = runs[1:], length-len(runs[0].Text)
	}
	if runs = slices.Clone(runs); len(runs) > 0 {
		runs[0].Text = runs[0].Text[length:]
	}
	return runs
}

// plainLetters undoes what only typesetting needs: ligatures, the shaped forms of
// Arabic, radicals in place of the characters that they look like, and loose accents.
func plainLetters(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var plain strings.Builder
	accent := ""
	for i, r := range text {
		switch next := firstRune(text[i+utf8.RuneLen(r):]); {
		case 0xFB00 <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFC || 0x2F00 <= r && r <= 0x2FDF:
			plain.WriteString(norm.NFKC.String(string(r)))
		case strings.ContainsRune("¨´", r) && strings.ContainsRune("aeiouAEIOU", next):
			accent = strings.TrimSpace(norm.NFKC.String(string(r)))
		default:
			plain.WriteRune(r)
			plain.WriteString(accent)
			accent = ""
		}
	}
	return norm.NFC.String(plain.String())
}

// isUnspacedScript reports whether r is of a script that puts no spaces between words.
func isUnspacedScript(r rune) bool {
	return r >= 0xE00 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || 0x3000 <= r && r <= 0x30FF || 0xFF00 <= r && r <= 0xFF9F)
}

func isRightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= 0x590 && unicode.In(r, unicode.Hebrew, unicode.Arabic) })
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
