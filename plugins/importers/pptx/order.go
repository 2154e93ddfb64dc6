package pptx

import (
	"cmp"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// A box is where a shape is: its start and end down the slide, then across it.
type box [2]struct{ start, end int }

const (
	down = iota
	across
)

// overlap is how far shapes may run into each other and still be apart: a tenth
// of an inch, which is the margin of text in its box.
const overlap = 91_440

// maxCuts bounds the depth of cutting, and so its time.
const maxCuts = 32

func boxOf(frame *ooxml.Node) box {
	x, y := frame.Child("off").Int("x", 0), frame.Child("off").Int("y", 0)
	return box{{y, y + frame.Child("ext").Int("cy", 0)}, {x, x + frame.Child("ext").Int("cx", 0)}}
}

// A piece is what one shape says.
type piece struct {
	box
	blocks []office.Block
}

// arrange puts pieces in reading order. It cuts the slide along its widest empty
// band, and then each side in the same way, so a column is read to its end.
func arrange(pieces []piece, cuts int) {
	if len(pieces) < 2 {
		return
	}
	columnAt, columnGap := widestGap(pieces, across)
	at, gap := widestGap(pieces, down)
	if columnGap > gap {
		at = columnAt
		sortAlong(pieces, across)
	}
	if at > 0 && cuts < maxCuts {
		arrange(pieces[:at], cuts+1)
		arrange(pieces[at:], cuts+1)
	}
}

// widestGap sorts the pieces, and returns the index of the first beyond the gap, or 0.
func widestGap(pieces []piece, axis int) (at, width int) {
	sortAlong(pieces, axis)
	width, reach := -overlap, pieces[0].box[axis].end
	for i := 1; i < len(pieces); i++ {
		if gap := pieces[i].box[axis].start - reach; gap > width {
			at, width = i, gap
		}
		reach = max(reach, pieces[i].box[axis].end)
	}
	return at, width
}

func sortAlong(pieces []piece, axis int) {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.box[axis].start, b.box[axis].start) })
}
