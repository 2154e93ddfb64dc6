package layout

import (
	"cmp"
	"slices"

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
	if areRightToLeft(phrases) {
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
