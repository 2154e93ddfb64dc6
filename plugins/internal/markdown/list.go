package markdown

import (
	"slices"
	"strconv"
	"strings"
)

// Bullet is the number of a list item that has none.
const Bullet = -1

const (
	maxItemNumber = 999_999_999 // a longer one does not open a list
	maxListDepth  = 16
)

type item struct {
	depth, number int
	delimiter     string
	indent        int // of its content
}

// Item writes a list item under the last one of a lesser depth. Depths may be on
// any scale, such as points of indentation. The number may be [Bullet].
func (w *Writer) Item(depth, number int, runs ...Run) {
	text := inline(withPlainLabel(runs), inParagraph)
	if text == "" {
		return
	}
	inList := len(w.items) > 0
	above, hasAbove := w.closeItems(depth)
	next := item{depth: depth, number: min(number, maxItemNumber), delimiter: "."}
	marker := "- "
	if number >= 0 {
		// Only a new list shows a number that is out of sequence, and another delimiter starts one.
		if hasAbove && above.number >= 0 && (above.number+1 == number) == (above.delimiter == ")") {
			next.delimiter = ")"
		}
		marker = strconv.Itoa(next.number) + next.delimiter + " "
	}
	// Only a list that starts at 1 may follow its parent's text directly.
	if !inList || number >= 0 && number != 1 && (!hasAbove || above.number+1 != number || number == 0) {
		w.blankLine()
	}
	indent := w.indent()
	next.indent = len(indent) + len(marker)
	w.lines(indent+marker, strings.Repeat(" ", next.indent), text)
	w.items = append(w.items, next)
}

// closeItems closes the items that cannot hold one of the depth, and returns the outermost.
func (w *Writer) closeItems(depth int) (last item, found bool) {
	i := slices.IndexFunc(w.items, func(open item) bool { return open.depth >= depth })
	if i < 0 && len(w.items) == maxListDepth {
		i = maxListDepth - 1
	}
	if i >= 0 {
		last, w.items = w.items[i], w.items[:i]
	}
	return last, i >= 0
}

// Continue writes another paragraph of the last item at the depth or above it.
// Outside a list it is [Writer.Paragraph].
func (w *Writer) Continue(depth int, runs ...Run) { w.underItem(depth, inline(runs, inParagraph)) }

// ContinueWithCode is [Writer.Continue] for a fenced block.
func (w *Writer) ContinueWithCode(depth int, code string) { w.underItem(depth, fenced("", code)) }

func (w *Writer) underItem(depth int, text string) {
	if text != "" {
		w.items = slices.DeleteFunc(w.items, func(open item) bool { return open.depth > depth })
		w.blankLine()
		w.lines(w.indent(), w.indent(), text)
	}
}

func (w *Writer) indent() string {
	if len(w.items) == 0 {
		return ""
	}
	return strings.Repeat(" ", w.items[len(w.items)-1].indent)
}
