// Package markdown writes the markdown of importers. It is given text, never
// markup, and what it writes reads back as that text.
package markdown

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const maxHeadingLevel = 6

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

// Table starts a table whose rows have at most that many cells. The first row
// is its header.
func (w *Writer) Table(columns int) { w.columns, w.headed = columns, false }

// Row writes a row of the table. Short rows are padded.
func (w *Writer) Row(cells ...[]Run) {
	if !w.headed {
		w.items = nil
		w.blankLine()
	}
	for i := range max(w.columns, len(cells)) {
		w.out = append(w.out, "| "...)
		if i < len(cells) {
			w.out = append(append(w.out, inline(cells[i], inCell)...), ' ')
		}
	}
	w.out = append(w.out, "|\n"...)
	if !w.headed {
		w.out = append(w.out, strings.Repeat("| --- ", max(w.columns, len(cells)))+"|\n"...)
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
