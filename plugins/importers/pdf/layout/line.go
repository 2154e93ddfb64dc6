package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// A line is the phrases that share a baseline. Its own phrase is all of them, joined.
type line struct {
	phrase
	cells []*phrase // from the left
}

// linesOf returns lines from the top. It leaves the phrases as they are.
func linesOf(phrases []*phrase) (lines []*line) {
	sorted := slices.Clone(phrases)
	slices.SortStableFunc(sorted, byBaseline)
	for len(sorted) > 0 {
		main, n := sorted[0], 1
		for ; n < len(sorted) && sorted[n].baseline-main.baseline < 0.45*max(main.size, sorted[n].size); n++ {
			if sorted[n].size > main.size {
				main = sorted[n]
			}
		}
		lines, sorted = append(lines, newLine(sorted[:n])), sorted[n:]
	}
	return lines
}

func newLine(phrases []*phrase) *line {
	slices.SortStableFunc(phrases, func(a, b *phrase) int { return cmp.Compare(a.Left, b.Left) })
	l := &line{}
	for start, end := 0, 1; start < len(phrases); end++ {
		if end == len(phrases) || startsCell(phrases, end) {
			l.cells, start = append(l.cells, joined(phrases[start:end])), end
		}
	}
	l.phrase = *joined(l.cells)
	return l
}

// startsCell keeps a list's marker with its text, though a tab parts them.
func startsCell(phrases []*phrase, i int) bool {
	before, gap := phrases[i-1], (phrases[i].Left-phrases[i-1].Right)/phrases[i].size
	if i == 1 && gap < 4 {
		if m, ok := markerOf(before.text() + " x"); ok && before.words == 1 && (m.isSign || len(phrases) == 2) {
			return false
		}
	}
	return gap > phraseGap || phrases[i].isWalled
}

func joined(phrases []*phrase) *phrase {
	if len(phrases) == 1 {
		return phrases[0]
	}
	widest := slices.MaxFunc(phrases, func(a, b *phrase) int { return cmp.Compare(a.Width(), b.Width()) })
	if 2*countFunc(phrases, func(f *phrase) bool { return isRightToLeft(f.text()) }) > len(phrases) {
		phrases = slices.Clone(phrases)
		slices.Reverse(phrases)
	}
	all := *phrases[0]
	all.runs, all.baseline, all.size = slices.Clone(all.runs), widest.baseline, widest.size
	for _, f := range phrases[1:] {
		if gap := f.Left - all.Right; gap > wordGap*f.size || gap < -f.size {
			all.runs = append(all.runs, markdown.Text(" "))
		}
		all.Box, all.runs, all.words = all.union(f.Box), append(all.runs, f.runs...), all.words+f.words
	}
	return &all
}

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

// A marker opens a list item.
type marker struct {
	length int // in bytes, of what the list's own marker replaces
	number int
	// isSign is set for a bullet, which cannot be a part of running text as "-" or "2." can.
	isSign bool
}

func markerOf(text string) (marker, bool) {
	const signs, dashes = "•◦▪▫■□●○‣⁃∙·◆◇❖➢➤►▶▸✓✔" + Unknown, "-–*"
	sign := string(firstRune(text))
	head, rest, _ := strings.Cut(text, " ")
	switch label := strings.TrimRight(head, ".)"); {
	case len(text) > len(sign) && strings.Contains(signs, sign) && (sign != Unknown || head == sign):
		return marker{len(sign), markdown.Bullet, true}, true
	case rest == "":
	case head == sign && strings.Contains(dashes, sign):
		return marker{len(sign), markdown.Bullet, false}, true
	case len(label) == len(head)-1:
		if number, ok := numberOf(label); ok && number < 1000 {
			return marker{len(head), number, false}, true
		}
		// Markdown has no such numbers, so they stay in the text of a bullet.
		label = strings.TrimPrefix(label, "(")
		_, isNumber := numberOf(label)
		isLetter := len(label) == 1 && unicode.IsLower(rune(label[0])) || label != "" && strings.Trim(label, "ivx") == ""
		return marker{number: markdown.Bullet}, isLetter || isNumber && len(label) <= 2
	}
	return marker{}, false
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
