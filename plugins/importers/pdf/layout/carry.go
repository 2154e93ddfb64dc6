package layout

import "github.com/okfwiki/okfwiki/plugins/internal/markdown"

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
