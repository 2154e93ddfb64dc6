package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// Write returns a document's markdown.
func Write(pages []Page, outline Outline) string {
	n := normsOf(pages)
	var blocks []*block
	for i, phrases := range dropFurniture(pages, n.size) {
		blocks = n.appendPage(blocks, pages[i], i, phrases)
	}
	n.markHeadings(blocks, outline)
	w := writer{norms: n, vocabulary: vocabularyOf(blocks)}
	for _, b := range blocks {
		w.write(b)
	}
	return w.out.String()
}

func (n norms) appendPage(blocks []*block, page Page, index int, phrases []*phrase) []*block {
	images := slices.SortedStableFunc(slices.Values(page.images), func(a, b image) int { return cmp.Compare(a.Top, b.Top) })
	show := func(list []*block, isDue func(image) bool) []*block {
		images = slices.DeleteFunc(images, func(i image) bool {
			if isDue(i) {
				list = append(list, &block{kind: picture, runs: []markdown.Run{{Image: i.name}}})
			}
			return isDue(i)
		})
		return list
	}
	for _, region := range append(regionsOf(phrases, page.rules, 0), page.sideways...) {
		var more []*block
		for _, b := range n.blocksOf(region, page.rules) {
			b.page = index
			more = append(show(more, func(i image) bool {
				return i.Top < b.lines[0].Top && i.Left < b.column.Right && i.Right > b.column.Left
			}), b)
		}
		blocks = carryOver(blocks, more)
	}
	blocks = show(blocks, func(image) bool { return true })
	for _, c := range page.comments {
		blocks = append(blocks, &block{kind: comment, runs: []markdown.Run{markdown.Text(strings.TrimSuffix("Comment by "+c.Author, " by ") + ": " + c.Text)}})
	}
	return blocks
}

type writer struct {
	norms
	vocabulary
	out markdown.Writer
	// indents are those of the open list items, outermost first.
	indents []float64
}

func (w *writer) write(b *block) {
	if b.kind == item || b.kind == paragraph && w.isUnderItem(b) {
		w.listed(b)
		return
	}
	switch w.indents = nil; b.kind {
	case heading:
		w.out.Heading(b.level, markdown.Without(markdown.Bold|markdown.Italic, w.prose(b))...)
	case code:
		w.out.Code("", codeOf(b.lines))
	case table:
		w.table(b.rows)
	case picture:
		w.out.Paragraph(b.runs...)
	case comment:
		w.out.Quote(b.runs...)
	default:
		w.out.Paragraph(w.prose(b)...)
	}
}

func (w *writer) isUnderItem(b *block) bool {
	return len(w.indents) > 0 && near(b.indent-w.indents[len(w.indents)-1], 2*w.size, 1.5*w.size) && near(b.lines[0].Left, b.last().Left, 1)
}

// listed writes an item, or a further paragraph of one.
func (w *writer) listed(b *block) {
	if b.kind == paragraph {
		w.out.Continue(len(w.indents), w.prose(b)...)
		return
	}
	// Numbers are set flush right, so those of one list start up to a digit apart.
	w.indents = append(slices.DeleteFunc(w.indents, func(open float64) bool { return open > b.indent-0.7*w.size }), b.indent)
	w.out.Item(len(w.indents), b.marker.number, markdown.TypedLabel(trimmed(withoutPrefix(w.prose(b), b.marker.length)))...)
}

func trimmed(runs []markdown.Run) []markdown.Run {
	text := markdown.Plain(runs)
	return withoutPrefix(runs, len(text)-len(strings.TrimLeft(text, " ")))
}

func (w *writer) prose(b *block) []markdown.Run {
	lines := make([][]markdown.Run, len(b.lines))
	for i, l := range b.lines {
		if lines[i] = l.runs; b.kind == paragraph && len(b.lines) == 1 && !hasLeader(l.text()) {
			lines[i] = cellsApart(l)
		}
	}
	return w.text(lines)
}

// cellsApart puts a tab between the cells of a line that is in no table.
func cellsApart(l *line) []markdown.Run {
	runs := slices.Clone(l.cells[0].runs)
	for i, cell := range l.cells[1:] {
		gap := " "
		if cell.Left-l.cells[i].Right > 1.5*l.size {
			gap = "\t"
		}
		runs = append(append(runs, markdown.Text(gap)), cell.runs...)
	}
	return runs
}

func (w *writer) text(lines [][]markdown.Run) []markdown.Run {
	runs := w.join(lines)
	for i := range runs {
		runs[i].Text = withShortLeader(strings.ReplaceAll(runs[i].Text, softHyphen, ""))
		if w.isTyped {
			runs[i].Style &^= markdown.Code
		}
	}
	return runs
}

func withShortLeader(text string) string {
	if !hasLeader(text) {
		return text
	}
	start := strings.Index(text, ".....")
	if start < 0 {
		start = strings.Index(text, ". . . . .")
	}
	return strings.TrimRight(text[:start], " ") + " … " + strings.TrimLeft(text[start:], ". ")
}

func (w *writer) table(rows []row) {
	w.out.Table(len(rows[0]))
	for i, r := range rows {
		cells := make([][]markdown.Run, len(r))
		for j, lines := range r {
			if cells[j] = w.text(lines); i == 0 {
				cells[j] = markdown.Without(markdown.Bold, cells[j])
			}
		}
		w.out.Row(cells...)
	}
}
