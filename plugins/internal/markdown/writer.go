// Package markdown writes the markdown of importers. It is given text, never
// markup, and what it writes reads back as that text.
package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Bullet is the number of a list item that has none.
const Bullet = -1

const (
	maxHeadingLevel = 6
	maxItemNumber   = 999_999_999 // a longer one does not open a list
	maxListDepth    = 16
)

// A Writer builds one document, block by block, and leaves out blocks that are
// blank. The zero value is ready to use.
type Writer struct {
	// Title, if set, goes into the frontmatter.
	Title string

	out   []byte
	items []item // those still open, outermost first
	// columns is the width of the table being written, and headed whether it has a row.
	columns int
	headed  bool
}

type item struct {
	depth, number int
	delimiter     string
	indent        int // of its content
}

// Len returns the size of the body so far.
func (w *Writer) Len() int { return len(w.out) }

// String returns the document.
func (w *Writer) String() string {
	if title := okf.OneLine(w.Title); title != "" {
		return okf.Render(okf.Fields{{Key: okf.KeyTitle, Value: okf.Text(title)}}, string(w.out))
	}
	return string(w.out)
}

// Heading writes a heading on one line. Levels run from 1 to 6.
func (w *Writer) Heading(level int, runs ...Run) {
	if text := inline(runs, inHeading); text != "" {
		w.block(strings.Repeat("#", min(max(level, 1), maxHeadingLevel))+" ", "", text)
	}
}

// Paragraph writes a paragraph. Its line breaks are kept, but not blank lines
// or indentation.
func (w *Writer) Paragraph(runs ...Run) { w.block("", "", inline(runs, inParagraph)) }

// Quote writes a quoted paragraph.
func (w *Writer) Quote(runs ...Run) { w.block("> ", "> ", inline(runs, inParagraph)) }

// ContinueQuote writes another paragraph of the quote that was just written.
func (w *Writer) ContinueQuote(runs ...Run) {
	if text := inline(runs, inParagraph); text != "" {
		w.lines(">", "> ", "\n"+text)
	}
}

// Footnote writes the note that a [Run] refers to by the same label.
func (w *Writer) Footnote(label string, runs ...Run) {
	w.block("[^"+label+"]: ", "    ", inline(runs, inParagraph))
}

// Code writes a fenced block. The language may be empty.
func (w *Writer) Code(language, code string) { w.block("", "", fenced(language, code)) }

func fenced(language, code string) string {
	if code = strings.Trim(clean(code), "\n"); strings.TrimSpace(code) == "" {
		return ""
	}
	fence := strings.Repeat("`", max(3, longestBackticks(code)+1))
	return fence + strings.ReplaceAll(okf.OneLine(language), "`", "") + "\n" + code + "\n" + fence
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

// Table starts a table whose rows have at most that many cells. The first row
// is its header.
func (w *Writer) Table(columns int) { w.columns, w.headed = columns, false }

// Row writes a row of the table. Short rows are padded.
func (w *Writer) Row(cells ...[]Run) {
	w.row(len(cells), func(i int) string { return inline(cells[i], inCell) })
}

// TextRow is [Writer.Row] for cells with no style.
func (w *Writer) TextRow(cells ...string) {
	w.row(len(cells), func(i int) string { return inline([]Run{{Text: cells[i]}}, inCell) })
}

func (w *Writer) row(cells int, cell func(int) string) {
	if !w.headed {
		w.items = nil
		w.blankLine()
	}
	for i := range max(w.columns, cells) {
		w.out = append(w.out, "| "...)
		if i < cells {
			w.out = append(append(w.out, cell(i)...), ' ')
		}
	}
	w.out = append(w.out, "|\n"...)
	if !w.headed {
		w.out = append(w.out, strings.Repeat("| --- ", max(w.columns, cells))+"|\n"...)
		w.headed = true
	}
}

func (w *Writer) block(first, others, text string) {
	if text != "" {
		w.items = w.items[:0]
		w.blankLine()
		w.lines(first, others, text)
	}
}

func (w *Writer) blankLine() {
	if len(w.out) > 0 {
		w.out = append(w.out, '\n')
	}
}

func (w *Writer) lines(first, others, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		w.out = append(append(append(w.out, first...), line...), '\n')
		first = others
	}
}
