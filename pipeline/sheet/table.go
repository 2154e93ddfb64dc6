package sheet

import (
	"iter"
	"slices"
	"strings"
)

// A Table is a header with the rows below it. Columns that are blank from top to
// bottom are no part of it.
type Table struct {
	header  Row
	body    []Row
	columns []int32
	// more, if set, yields the rows after those that are held.
	more iter.Seq[Row]
}

// Width is the number of columns.
func (t *Table) Width() int { return len(t.columns) }

// Len is the number of rows below the header that are held in memory.
func (t *Table) Len() int { return len(t.body) }

// Header has a cell for each column.
func (t *Table) Header() []Cell { return t.spread(t.header, make([]Cell, t.Width())) }

// Rows yields a cell for each column of each row, in a slice that it uses again.
func (t *Table) Rows() iter.Seq[[]Cell] {
	return func(yield func([]Cell) bool) {
		cells := make([]Cell, t.Width())
		for _, row := range t.body {
			if !yield(t.spread(row, cells)) {
				return
			}
		}
		if t.more != nil {
			t.more(func(row Row) bool { return yield(t.spread(row, cells)) })
		}
	}
}

func (t *Table) spread(row Row, cells []Cell) []Cell {
	for i, column := range t.columns {
		for len(row) > 0 && row[0].Column < column {
			row = row[1:]
		}
		if cells[i] = (Cell{}); len(row) > 0 && row[0].Column == column {
			cells[i], row = row[0], row[1:]
		}
	}
	return cells
}

func newTable(rows []Row) *Table {
	t := &Table{header: rows[0], body: rows[1:], columns: columnsOf(rows)}
	if len(rows) > 2 && hasSubheader(rows[0], rows[1]) {
		t.header, t.body = t.stacked(rows[0], rows[1]), rows[2:]
	}
	return t
}

// columnsOf lists the columns that are in use, in order.
func columnsOf(rows []Row) []int32 {
	var columns []int32
	for _, row := range rows {
		for i, cell := range row {
			if i < len(columns) && columns[i] == cell.Column {
				continue
			}
			if at, found := slices.BinarySearch(columns, cell.Column); !found {
				columns = slices.Insert(columns, at, cell.Column)
			}
		}
	}
	return columns
}

func (r Row) at(column int32) (index int, found bool) {
	return slices.BinarySearchFunc(r, column, func(cell Cell, column int32) int { return int(cell.Column - column) })
}

// hasSubheader reports whether a merged cell names a group of columns, which the row below tells apart.
func hasSubheader(top, below Row) bool {
	return !slices.ContainsFunc(below, isFigure) && slices.ContainsFunc(top, func(cell Cell) bool {
		_, isDivided := below.at(cell.Column + 1)
		return cell.merged > 0 && isDivided
	})
}

// stacked makes one header of two rows, with names such as "Revenue Q1".
func (t *Table) stacked(top, below Row) (header Row) {
	var group Cell
	names := t.spread(below, make([]Cell, t.Width()))
	for i, cell := range t.spread(top, make([]Cell, t.Width())) {
		if cell.Text != "" || t.columns[i] > group.Column+int32(group.merged) {
			group = cell
		}
		text := strings.TrimSpace(strings.Join(slices.Compact([]string{group.Text, names[i].Text}), " "))
		header = append(header, Cell{Text: text, Ref: Ref{top[0].Row, t.columns[i]}})
	}
	return header
}
