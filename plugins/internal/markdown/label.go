package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The last two are bullets of the Symbol and Wingdings fonts.
const (
	typedBullets = "•◦▪■●○‣⁃·\uF0B7\uF0A7"
	typedDashes  = "-–—*+"
)

// TypedItem returns the content of a paragraph that was typed as a list item:
// after a bullet sign, or after a dash if a label follows, as in
// "- **Size**: Small / Large". A dash alone may be a minus or open a speech.
func TypedItem(runs []Run) (content []Run, ok bool) {
	if len(runs) == 0 || !runs[0].IsText() || runs[0].Style&Code != 0 {
		return runs, false
	}
	text := Plain(runs)
	sign, size := utf8.DecodeRuneInString(strings.TrimSpace(text))
	isBullet := strings.ContainsRune(typedBullets, sign)
	if !isBullet && !strings.ContainsRune(typedDashes, sign) {
		return runs, false
	}
	afterSign := trimLeft(text)[size:]
	_, content = cut(runs, len(text)-len(trimLeft(afterSign)))
	content = TypedLabel(content)
	if isBullet || trimLeft(afterSign) != afterSign && labelLength(content) > 0 {
		return content, true
	}
	return runs, false
}

// TypedLabel makes bold the label of a list item that starts "**Size**:" or
// "**Size:**", with the asterisks typed.
func TypedLabel(runs []Run) []Run {
	rest, opened := strings.CutPrefix(Plain(runs), "**")
	label, rest, closed := strings.Cut(rest, "**")
	if !opened || !closed || !endsLabel(label, rest) {
		return runs
	}
	before, after := cut(runs, len(label)+len("****"))
	if len(Plain(before)) < len(label)+len("****") || before[0].Style&Code != 0 {
		return runs
	}
	return append([]Run{{Text: label, Style: Bold}}, after...)
}

// labelLength returns the length of the bold text that runs start with, if a colon ends it.
func labelLength(runs []Run) int {
	n := slices.IndexFunc(runs, func(run Run) bool {
		return !run.IsText() || run.Link != "" || run.Style&(Code|Strike) != 0 || run.Style&Bold == 0 && strings.TrimSpace(run.Text) != ""
	})
	if n <= 0 {
		return 0
	}
	if label := Plain(runs[:n]); endsLabel(label, Plain(runs[n:])) {
		return len(label)
	}
	return 0
}

func endsLabel(label, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(label))
	next, _ := utf8.DecodeRuneInString(trimLeft(rest))
	return strings.TrimSpace(label) != "" && (isColon(last) || isColon(next))
}

func isColon(r rune) bool { return r == ':' || r == '：' }

// withPlainLabel makes an item's label one bold run with the colon outside it.
// That is the form which parses whatever follows, and which stages look for.
func withPlainLabel(runs []Run) []Run {
	length := labelLength(runs)
	if length == 0 {
		return runs
	}
	before, after := cut(runs, length)
	text := Plain(before)
	label := strings.TrimRightFunc(text, func(r rune) bool { return isColon(r) || unicode.IsSpace(r) })
	return append([]Run{{Text: label, Style: Bold}, Text(text[len(label):])}, after...)
}

// cut splits runs at an offset into their [Plain] text, or at an image or note before it.
func cut(runs []Run, offset int) (before, after []Run) {
	for i, run := range runs {
		if !run.IsText() {
			return runs[:i], runs[i:]
		} else if offset < len(run.Text) {
			head, tail := run, run
			head.Text, tail.Text = run.Text[:offset], run.Text[offset:]
			return append(slices.Clone(runs[:i]), head), append([]Run{tail}, runs[i+1:]...)
		}
		offset -= len(run.Text)
	}
	return runs, nil
}

func trimLeft(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }
