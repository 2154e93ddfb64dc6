package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	marginShare = 0.14 // of a page's height, at each end
	marginLines = 3
)

// A signature is shared by a running header's lines on different pages: either
// their text, or by how much a number in them differs from the page's index.
type signature struct {
	height int
	text   string
	offset int
}

// dropFurniture returns the phrases of each page, less its running headers, footers and number.
func dropFurniture(pages []Page, bodySize float64) [][]*phrase {
	margins, seenOn := make([][]*line, len(pages)), map[signature]int{}
	for i, page := range pages {
		margins[i] = marginOf(page, bodySize)
		for _, l := range margins[i] {
			for _, s := range signaturesOf(l, page, i) {
				seenOn[s]++
			}
		}
	}
	kept := make([][]*phrase, len(pages))
	for i, page := range pages {
		kept[i] = slices.Clone(page.phrases)
		for _, l := range margins[i] {
			repeats := slices.ContainsFunc(signaturesOf(l, page, i), func(s signature) bool {
				above, below := s, s
				above.height, below.height = s.height-1, s.height+1
				return seenOn[above]+seenOn[s]+seenOn[below] >= min(max(2, len(pages)-1), 3)
			})
			if repeats || isPageNumber(l.text(), len(pages)) {
				kept[i] = slices.DeleteFunc(kept[i], func(f *phrase) bool { return f.baseline >= l.Top && f.baseline <= l.Bottom })
			}
		}
	}
	return kept
}

// marginOf returns the small lines at the top and foot that stand well clear of the rest, or at the very edge.
func marginOf(page Page, bodySize float64) (margin []*line) {
	lines := linesOf(page.phrases)
	reach := marginShare * page.bounds.Height()
	take := func(isInMargin func(*line) bool) {
		count := 0
		for i, l := range lines[:min(marginLines, len(lines))] {
			if !isInMargin(l) || l.size > 1.15*bodySize || i+1 == len(lines) {
				break
			}
			isAtEdge := min(l.Top-page.bounds.Top, page.bounds.Bottom-l.Bottom) < reach/4 && l.size < bodySize
			if gap := max(lines[i+1].Top-l.Bottom, l.Top-lines[i+1].Bottom); (gap > 1.1*bodySize || isAtEdge) && !isTableRow(l, lines[i+1]) {
				count = i + 1
			}
		}
		margin, lines = append(margin, lines[:count]...), lines[count:]
	}
	take(func(l *line) bool { return l.Top < page.bounds.Top+reach })
	slices.Reverse(lines)
	take(func(l *line) bool { return l.Bottom > page.bounds.Bottom-reach || isPageNumber(l.text(), 0) })
	return margin
}

// isTableRow reports whether two lines have the same columns.
func isTableRow(a, b *line) bool {
	return len(a.cells) > 1 && near(a.baseline, b.baseline, 3*a.size) &&
		slices.EqualFunc(a.cells, b.cells, func(x, y *phrase) bool { return isAligned(x, y) && near(x.size, y.size, 0.5) })
}

func signaturesOf(l *line, page Page, index int) []signature {
	height := int(math.Round((l.baseline - page.bounds.Top) / 3))
	signatures := []signature{{height: height, text: l.text()}}
	for _, cell := range l.cells {
		words := strings.FieldsFunc(cell.text(), func(r rune) bool { return !isWordy(r) })
		for i, word := range words {
			if number, ok := numberOf(word); ok && (i == 0 || i == len(words)-1 || i == len(words)-3) { // the last as in "2 of 9"
				if s := (signature{height: height, offset: number - index}); !slices.Contains(signatures, s) {
					signatures = append(signatures, s)
				}
			}
		}
	}
	return signatures
}

// isPageNumber knows "7", "- 7 -", "vii", "7/9" and "Page 7 of 9". The number may pass that of the pages by a little.
func isPageNumber(text string, pages int) bool {
	const slack = 99
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-–—/|", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "page" || word == "of" })
	return len(words) > 0 && len(words) <= 2 && !slices.ContainsFunc(words, func(word string) bool {
		number, ok := numberOf(word)
		return (!ok || number > pages+slack) && strings.Trim(word, "ivx") != ""
	})
}

func numberOf(word string) (int, bool) {
	if word == "" || word[0] < '0' || word[0] > '9' {
		return 0, false
	}
	number, err := strconv.Atoi(word)
	return number, err == nil
}
