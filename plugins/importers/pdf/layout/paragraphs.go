package layout

import (
	"math"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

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
