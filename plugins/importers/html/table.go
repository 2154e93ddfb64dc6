package html

import (
	"fmt"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const maxColumns = 1000

func (f *flow) table(table *html.Node, like markdown.Run) {
	rows := rowsOf(table)
	if !f.flat && isLayout(table, rows) {
		f.children(table, like)
		return
	}
	for n := range table.ChildNodes() {
		if n.DataAtom == atom.Caption {
			f.node(n, like)
		}
	}
	if f.flat {
		f.innerTable(rows, like)
		return
	}
	grid, width := f.grid(rows, like)
	if len(grid) > 0 && f.spend(len("|  ")*width*len(grid)) {
		f.write(func(w *markdown.Writer) {
			w.Table(width)
			for i, cell := range grid[0] {
				grid[0][i] = markdown.Without(markdown.Bold, cell)
			}
			for _, row := range grid {
				w.Row(row...)
			}
		})
	}
}

// rowsOf returns the cells of a table's own rows, with the footer's last.
func rowsOf(table *html.Node) [][]*html.Node {
	var rows, footer [][]*html.Node
	for group := range table.ChildNodes() {
		for row := range group.ChildNodes() {
			if row.DataAtom != atom.Tr {
				continue
			}
			cells := slices.DeleteFunc(slices.Collect(row.ChildNodes()), func(n *html.Node) bool { return n.DataAtom != atom.Td && n.DataAtom != atom.Th })
			if group.DataAtom == atom.Tfoot {
				footer = append(footer, cells)
			} else {
				rows = append(rows, cells)
			}
		}
	}
	return append(rows, footer...)
}

// isLayout tells a table that arranges a page from one that holds data.
func isLayout(table *html.Node, rows [][]*html.Node) bool {
	switch {
	case attribute(table, "role") == "presentation":
		return true
	case slices.ContainsFunc(rows, func(row []*html.Node) bool { return slices.ContainsFunc(row, is(atom.Th)) }):
		return false
	case len(rows) < 2, !slices.ContainsFunc(rows, func(row []*html.Node) bool { return len(row) > 1 }):
		return true
	}
	return find(table, is(atom.H1, atom.H2, atom.H3)) != nil || numberIn(table, "border", 0) == 0 && find(table, is(atom.Table, atom.Pre)) != nil
}

// innerTable gives each row a line, since a markdown cell cannot hold a table.
func (f *flow) innerTable(rows [][]*html.Node, like markdown.Run) {
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				f.text(" · ", markdown.Run{})
			}
			runs := f.flatten(cell, like)
			for len(runs) > 0 && markdown.IsBlank(runs[len(runs)-1:]) {
				runs = runs[:len(runs)-1]
			}
			f.runs = append(f.runs, runs...)
		}
		f.endParagraph()
	}
}

// A span is a cell that reaches into the rows below its own.
type span struct {
	runs []markdown.Run
	rows int
}

// grid lays cells out by their spans. One that spans rows is repeated in each, so
// that every row reads by itself. One that spans columns leaves the others blank.
func (f *flow) grid(rows [][]*html.Node, like markdown.Run) (grid [][][]markdown.Run, width int) {
	var spans []span
	for _, cells := range rows {
		column := 0
		for _, cell := range cells {
			for column < len(spans) && spans[column].rows > 0 {
				column++
			}
			if column >= maxColumns {
				f.err = importing.TooLarge(fmt.Sprintf("a table in it has over %d columns", maxColumns))
				return nil, 0
			}
			runs := f.flatten(cell, styled(cell, like))
			for range min(max(1, numberIn(cell, "colspan", 1)), maxColumns-column) {
				if column == len(spans) {
					spans = append(spans, span{})
				}
				spans[column], runs = span{runs, max(1, numberIn(cell, "rowspan", 1))}, nil
				column++
			}
		}
		row := f.takeRow(spans)
		if f.err != nil {
			return nil, 0
		} else if len(row) > 0 || len(grid) == 0 && slices.ContainsFunc(cells, is(atom.Th)) {
			grid, width = append(grid, row), max(width, len(row))
		}
	}
	if width == 0 {
		return nil, 0
	}
	return grid, width
}

// takeRow returns the next row of the spans, up to its last cell that is not blank.
func (f *flow) takeRow(spans []span) (row [][]markdown.Run) {
	length := 0
	for i := range spans {
		s := &spans[i]
		if s.rows == 0 {
			s.runs = nil
		} else if s.rows--; s.rows > 0 {
			for _, run := range s.runs {
				f.spend(len(run.Text) + len(run.Link) + len(run.Image) + len(run.Note))
			}
		}
		if row = append(row, s.runs); !markdown.IsBlank(s.runs) {
			length = i + 1
		}
	}
	f.spend(len(row) - length)
	return slices.Clone(row[:length])
}
