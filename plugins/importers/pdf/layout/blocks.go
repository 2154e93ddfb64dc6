package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

type kind uint8

const (
	paragraph kind = iota
	item
	heading
	code
	table
	picture
	comment
)

// A block is a paragraph, or something that stands between paragraphs.
type block struct {
	kind  kind
	page  int
	lines []*line
	// column holds the last line. indent is that of the first, from its own column's edge.
	column Box
	indent float64

	marker marker // of an item
	level  int    // of a heading
	rows   []row
	runs   []markdown.Run // of a picture or a comment
}

func (b *block) last() *line { return b.lines[len(b.lines)-1] }

func (b *block) isProse() bool { return b.kind == paragraph || b.kind == item }

// norms are what is usual in a document.
type norms struct {
	size  float64
	pitch float64 // from line to line in a paragraph, over the size
	// isTyped says that most text is monospaced, so that this does not mark code.
	isTyped bool
}

func normsOf(pages []Page) norms {
	sizes, pitches, mono := map[float64]int{}, map[float64]int{}, 0
	for _, page := range pages {
		for i, f := range page.phrases {
			sizes[math.Round(2*f.size)/2] += f.words
			if isAll(markdown.Code, f.runs) {
				mono += f.words
			} else {
				mono -= 4 * f.words
			}
			if above := page.phrases[max(0, i-1)]; above.words > 4 && near(above.size, f.size, 0.1) && !endsSentence(above.text()) {
				if pitch := (f.baseline - above.baseline) / f.size; pitch > 0.9 && pitch < 2.6 && (pitch < 1.7 || startsLower(f.runs)) {
					pitches[math.Round(20*pitch)/20]++
				}
			}
		}
	}
	return norms{size: commonest(sizes), pitch: max(1.2, commonest(pitches)), isTyped: mono > 0}
}

// blocksOf cuts one region into blocks.
func (n norms) blocksOf(region []*phrase, rules []Box) (blocks []*block) {
	const shortStretch = 20 // of lines that make no table, and are cheap to try again without their first
	column, lines := boundsOf(region), linesOf(region)
	column.Right = measureOf(lines)
	for i, noTableBefore := 0, 0; i < len(lines); {
		b := &block{column: column, indent: lines[i].Left - column.Left}
		count, goesOn := n.codeLength(lines[i:]), len(blocks) > 0 && n.continues(blocks[len(blocks)-1], lines[i])
		switch {
		case goesOn && count <= 1 && len(lines[i].cells) == 1:
			count = 0
		case count > 0:
			b.kind = code
		case i >= noTableBefore:
			if b.rows, count = tableAt(lines[i:], rules); b.rows != nil {
				b.kind = table
				break
			}
			if count >= shortStretch {
				noTableBefore = i + count
			}
			count = 0
		}
		if count == 0 && goesOn {
			blocks[len(blocks)-1].lines = append(blocks[len(blocks)-1].lines, lines[i])
			i++
			continue
		}
		if m, ok := markerOf(lines[i].text()); ok && count == 0 {
			b.kind, b.marker = item, m
		}
		b.lines = slices.Clone(lines[i : i+max(count, 1)])
		blocks, i = append(blocks, b), i+len(b.lines)
	}
	return blocks
}

// measureOf returns where lines wrap. It passes over the few that run into the margin.
func measureOf(lines []*line) float64 {
	ends := make([]float64, len(lines))
	for i, l := range lines {
		ends[i] = l.Right
	}
	slices.Sort(ends)
	return max(ends[len(ends)-1-len(ends)/8], ends[len(ends)-1]-(ends[len(ends)-1]-lines[0].Left)/4)
}

func (n norms) codeLength(lines []*line) (length int) {
	for i, l := range lines {
		if m, _ := markerOf(l.text()); n.isTyped || m.isSign || !isAll(markdown.Code, l.runs) || i > 0 && l.baseline-lines[i-1].baseline > 4*l.size {
			break
		}
		length++
	}
	return length
}

// continues reports whether a line belongs to the paragraph or item just above it.
func (n norms) continues(b *block, next *line) bool {
	if !b.isProse() {
		return false
	}
	last, size := b.last(), b.last().size
	pitch := n.pitch
	if len(b.lines) > 1 {
		pitch = (last.baseline - b.lines[len(b.lines)-2].baseline) / size
	} else if (startsLower(next.runs) || isUnspacedScript(lastRune(last.text()))) && !endsSentence(last.text()) && wrapsInto(b, next) {
		pitch = max(pitch, 2) // the sentence plainly goes on, however wide the spacing
	}
	if next.baseline-last.baseline > (pitch+0.22)*size || next.Left > last.Right || !isAlike(last, next) {
		return false
	}
	if m, ok := markerOf(next.text()); ok && opensItem(m, b, next) {
		return false
	}
	isCentred := near(last.Left+last.Right, next.Left+next.Right, size/2) && !near(last.Left, next.Left, size/2)
	switch shift := (next.Left - last.Left) / size; {
	case size > 1.15*n.size:
		return isCentred || numberDepth(next.text()) == 0 && (wrapsInto(b, next) || startsLower(next.runs))
	case len(b.lines) > 1 && math.Abs(shift) > 0.7 && !isCentred && !startsLower(next.runs):
		return false // an indent starts a paragraph, and an outdent starts an entry of a bibliography
	case b.kind == paragraph && shift > 0.7 && shift < 4 && endsSentence(last.text()) && !startsLower(next.runs):
		return false
	case b.kind == item && len(b.lines) == 1 && shift > 0.4:
		return true
	}
	return wrapsInto(b, next) || startsLower(next.runs) && !endsSentence(last.text()) && last.words > 3 && !hasCells(next) && !hasCells(last)
}

// opensItem tells a marker from a dash or number that the wrapping of a sentence put at the start of a line.
func opensItem(m marker, above *block, l *line) bool {
	isSibling := above.kind == item && l.Left < above.lines[0].Left+l.size/2
	isAside := m.length == 0 && above.kind == paragraph && near(l.Left, above.last().Left, 1) // as in "two things: (1) ..."
	return m.isSign || isSibling || !wrapsInto(above, l) || endsSentence(above.last().text()) && !isAside
}

// isAlike reports whether two lines could be of one paragraph, by their type.
func isAlike(a, b *line) bool {
	return near(a.size, b.size, 0.1*a.size) && !hasLeader(a.text()) &&
		(isAll(markdown.Bold, a.runs) == isAll(markdown.Bold, b.runs) || startsLower(b.runs) || a.runs[len(a.runs)-1].Style == b.runs[0].Style)
}

// wrapsInto reports whether a block's last line ended for want of room for the next one's first word.
func wrapsInto(b *block, next *line) bool {
	last := b.last()
	room := b.column.Right - last.Right
	if isRightToLeft(last.text()) {
		room = last.Left - b.column.Left
	} else if len(b.lines) > 1 && near(last.Right, b.lines[len(b.lines)-2].Right, 1) {
		room = 0 // justified to a measure of its own
	}
	length := last.Width() / last.size
	if isAll(markdown.Code, last.runs) {
		length /= 2 // its letters are wide, and its lines are more often broken by hand
	}
	isLong := length > 18 || last.words > 2 && (startsLower(next.runs) || length > 12 && !endsSentence(last.text()))
	return isLong && room < next.firstWord+last.size+b.column.Width()/25 && !hasCells(last) && !hasCells(next) &&
		strings.ContainsFunc(last.text(), isWordy) && strings.ContainsFunc(next.text(), isWordy)
}

// hasCells reports whether a line has a gap that justifying would not make: wide, and unlike its others.
func hasCells(l *line) bool {
	for i, cell := range l.cells[1:] {
		if cell.Left-l.cells[i].Right > 2*l.size && l.words > len(l.cells) {
			return true
		}
	}
	return false
}

// carryOver appends a region's blocks, and joins the first to the one that the end
// of a column or page cut short. Notes, captions and pictures may lie between them.
func carryOver(blocks, more []*block) []*block {
	const maxBetween = 8
	if len(more) == 0 {
		return blocks
	}
	next := more[0]
	for i := len(blocks) - 1; i >= max(0, len(blocks)-maxBetween); i-- {
		b := blocks[i]
		if b.kind == picture || b.kind == comment || b.isProse() && next.kind != picture && b.last().size < 0.92*next.lines[0].size {
			continue
		}
		if b.absorb(next) {
			more = more[1:]
		}
		break
	}
	return append(blocks, more...)
}

func (b *block) absorb(next *block) bool {
	switch {
	case b.isProse() && next.kind == paragraph:
		first, ended := next.lines[0], endsSentence(b.last().text())
		isCutShort := wrapsInto(b, first) || startsLower(first.runs) && b.last().words > 3
		if !isAlike(b.last(), first) || !isCutShort || ended && !startsLower(first.runs) || len(b.lines) == 1 && !startsLower(first.runs) {
			return false
		}
		b.lines, b.column = append(b.lines, next.lines...), next.column
	case b.kind == table && next.kind == table && next.page > b.page && len(b.rows[0]) == len(next.rows[0]):
		if b.lines[0].text() == next.lines[0].text() {
			next.rows = next.rows[1:] // the header again
		} else if isAll(markdown.Bold, next.lines[0].runs) {
			return false
		}
		b.rows = append(b.rows, next.rows...)
	case b.kind == table && next.kind == paragraph && next.page > b.page && len(next.lines) == 1 && len(next.lines[0].cells) == len(b.rows[0]):
		var last row // alone on its page, so that it made no table
		for _, cell := range next.lines[0].cells {
			last = append(last, [][]markdown.Run{cell.runs})
		}
		b.rows = append(b.rows, last)
	case b.kind == code && next.kind == code && next.page > b.page:
		b.lines = append(b.lines, next.lines...)
	default:
		return false
	}
	return true
}
