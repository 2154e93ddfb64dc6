// Package grid writes a sheet's tables and notes as markdown.
package grid

import (
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// MaxCells is the limit for one file. The blanks inside a table count.
const MaxCells = 2_000_000

// A Writer writes the sheets of one file.
type Writer struct {
	markdown.Writer
	cells int
}

// Sheet writes the cells of a sheet.
func (w *Writer) Sheet(s *sheet.Sheet) error {
	for _, block := range s.Blocks() {
		var err error
		if block.Table != nil {
			err = w.table(block.Table, s.Links)
		} else {
			err = w.note(block.Note, s.Links)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) note(row sheet.Row, links map[sheet.Ref]string) error {
	var runs []markdown.Run
	for _, cell := range row {
		runs = append(runs, run(cell, links), markdown.Text(" · "))
	}
	if err := w.admit(runs); err != nil {
		return err
	}
	if runs = runs[:len(runs)-1]; len(runs) == 1 {
		if item, ok := markdown.TypedItem(runs); ok {
			w.Item(0, markdown.Bullet, item...)
			return nil
		}
	}
	w.Paragraph(runs...)
	return nil
}

func (w *Writer) table(table *sheet.Table, links map[sheet.Ref]string) error {
	if w.cells += table.Width() * (1 + table.Len()); w.cells > MaxCells {
		return importing.TooLarge(fmt.Sprintf("its tables have over %d cells", MaxCells))
	}
	runs, cells := make([]markdown.Run, table.Width()), make([][]markdown.Run, table.Width())
	write := func(row []sheet.Cell) error {
		for i, cell := range row {
			runs[i], cells[i] = run(cell, links), runs[i:i+1]
		}
		err := w.admit(runs)
		if err == nil {
			w.Row(cells...)
		}
		return err
	}
	w.Table(table.Width())
	if err := write(table.Header()); err != nil {
		return err
	}
	for row := range table.Rows() {
		if err := write(row); err != nil {
			return err
		}
	}
	return nil
}

// admit looks before a row is written, as any number of cells can share one long string.
func (w *Writer) admit(runs []markdown.Run) error {
	size := w.Len()
	for _, run := range runs {
		size += len(run.Text) + len(run.Link)
	}
	return importing.CheckSize(size)
}

func run(cell sheet.Cell, links map[sheet.Ref]string) markdown.Run {
	if cell.Kind == sheet.Uncalculated {
		return markdown.Text(cell.Text + " (not calculated)")
	}
	return markdown.Run{Text: cell.Text, Link: links[cell.Ref]}
}
