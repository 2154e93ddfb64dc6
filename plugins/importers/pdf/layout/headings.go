package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	maxHeadingLines = 3
	maxHeadingBytes = 200
	maxBoldHeading  = 12 // in words, for one that is no larger than the text
)

// An Outline is what a file says of its own structure.
type Outline struct {
	Title     string
	Bookmarks []Bookmark
}

// A Bookmark names a heading. Page is an index, and Depth counts from 1.
type Bookmark struct {
	Title       string
	Page, Depth int
}

// A look is shared by the headings of one level.
type look struct {
	size   float64
	isBold bool
	depth  int // of a number such as 2.1, where the type does not tell levels apart
}

func byProminence(a, b look) int {
	return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(b.weight(), a.weight()), cmp.Compare(a.depth, b.depth))
}

func (l look) weight() int {
	if l.isBold {
		return 1
	}
	return 0
}

// markHeadings turns blocks into headings. Only a title gets level 1.
func (n norms) markHeadings(blocks []*block, outline Outline) {
	type place struct {
		page  int
		title string
	}
	bookmarked := map[place]int{}
	for _, mark := range outline.Bookmarks {
		bookmarked[place{mark.Page, titleKey(mark.Title)}] = mark.Depth
	}
	var headings []*block
	for i, b := range blocks {
		if !b.isProse() || b.marker.isSign || len(b.lines) > maxHeadingLines {
			continue
		}
		text := b.text()
		if key := titleKey(text); key != "" {
			b.level = bookmarked[place{b.page, key}]
			delete(bookmarked, place{b.page, key})
		}
		if b.level > 0 || n.looksLikeHeading(b, text, blocks[i+1:]) {
			b.kind, headings = heading, append(headings, b)
		}
	}
	title := titleAmong(headings, outline.Title)
	if title == nil && len(headings) > 1 && headings[0] == blocks[0] && standsAlone(headings[0], headings[1:]) {
		title = headings[0]
	}
	rank(slices.DeleteFunc(headings, func(b *block) bool { return b == title }))
	if title != nil {
		title.level = 1
	}
}

func (n norms) looksLikeHeading(b *block, text string, following []*block) bool {
	first := b.lines[0]
	if len(text) > maxHeadingBytes || hasLeader(text) || len(first.cells) > 2 || len(first.cells) == 2 && first.cells[0].words > 2 || len(titleKey(text)) < 2 {
		return false
	}
	isSentence := strings.ContainsRune(".,;。", lastRune(text))
	if first.size > 1.15*n.size {
		return !isSentence || len(b.lines) == 1 && first.size > 1.3*n.size
	}
	if isSentence || first.size < 0.95*n.size || len(following) == 0 || len(strings.Fields(text)) > maxBoldHeading || startsLower(first.runs) {
		return false
	}
	isListed := b.kind == item && (b.marker.number == markdown.Bullet || following[0].kind == item && following[0].marker.number > 0)
	return !isListed && (isAll(markdown.Bold, first.runs) && isAll(markdown.Bold, b.last().runs) || numberDepth(text) > 1 && isAll(markdown.Italic, first.runs[len(first.runs)-1:]))
}

// titleAmong returns the heading on the first page that the metadata names, or else one that is larger than all others.
func titleAmong(headings []*block, named string) *block {
	var largest *block
	for _, b := range headings {
		if b.page > headings[0].page {
			break
		}
		if titleKey(b.text()) == titleKey(named) {
			return b
		}
		if largest == nil || b.lines[0].size > largest.lines[0].size {
			largest = b
		}
	}
	if largest == nil || largest.page > 1 || slices.ContainsFunc(headings, func(b *block) bool {
		return b != largest && b.lines[0].size > 0.97*largest.lines[0].size
	}) {
		return nil
	}
	return largest
}

// standsAlone reports whether an opening heading is no section's, however small it is.
func standsAlone(first *block, others []*block) bool {
	return first.level == 0 && numberDepth(first.text()) == 0 && !slices.ContainsFunc(others, func(b *block) bool { return b.look() == first.look() })
}

// rank gives levels from 2. A heading with no bookmark takes the level of those
// that look like it, or else goes one below the next more prominent look.
func rank(headings []*block) {
	depths, top := map[look]map[int]int{}, math.MaxInt
	for _, b := range headings {
		if depths[b.look()] == nil {
			depths[b.look()] = map[int]int{}
		}
		if b.level > 0 {
			depths[b.look()][b.level]++
			top = min(top, b.level)
		}
	}
	levels, level := map[look]int{}, 1
	for _, l := range slices.SortedFunc(maps.Keys(depths), byProminence) {
		if level++; len(depths[l]) > 0 {
			level = commonest(depths[l]) - top + 2
		}
		levels[l] = level
	}
	for _, b := range headings {
		if b.level > 0 {
			b.level += 2 - top
		} else {
			b.level = levels[b.look()]
		}
	}
}

func (b *block) look() look {
	first := b.lines[0]
	return look{math.Round(first.size), isAll(markdown.Bold, first.runs), max(1, numberDepth(first.text()))}
}

// numberDepth returns 2 for a text that starts "4.1 ", and 0 for one with no number.
func numberDepth(text string) int {
	number, _, _ := strings.Cut(text, " ")
	if strings.Trim(number, "0123456789.") != "" {
		return 0
	}
	return len(strings.FieldsFunc(number, func(r rune) bool { return r == '.' }))
}

// titleKey keeps only letters, since a bookmark often lacks its heading's number.
func titleKey(title string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, title)
}
