package sheet

import (
	"slices"
	"strings"
	"unicode"
)

// A Block is a table, or else a row that stands outside any: a title or a note.
type Block struct {
	Table *Table
	Note  Row
}

// lookahead is how many rows are consulted about what kind of row one is.
const lookahead = 12

// Blocks divides the sheet into tables and notes, in reading order. Every cell is
// in one of them.
func (s *Sheet) Blocks() (blocks []Block) {
	if isList(s.Rows) {
		return []Block{{Table: newTable(s.Rows)}}
	}
	for rest := s.Rows; len(rest) > 0; {
		length := bandLength(rest)
		notes := countNotes(rest[:length])
		for _, row := range rest[:notes] {
			blocks = append(blocks, Block{Note: row})
		}
		if notes < length {
			for length < len(rest) {
				band := nextBand(rest[length:])
				if !continues(rest[notes:length], band) {
					break
				}
				length += len(band)
			}
			for _, rows := range sideBySide(rest[notes:length]) {
				blocks = append(blocks, Block{Table: newTable(rows)})
			}
		}
		rest = rest[length:]
	}
	return blocks
}

// isList tells a table of one column from a sheet of prose.
func isList(rows []Row) bool {
	const longestAverage = 60
	size := 0
	for _, row := range rows {
		if len(row) > 1 || row[0].Column != rows[0][0].Column {
			return false
		}
		size += len(row[0].Text)
	}
	return len(rows) > 1 && size <= longestAverage*len(rows)
}

// bandLength counts the rows before the next blank one, or before a table that
// touches them only at a corner.
func bandLength(rows []Row) int {
	n, right := 1, int32(0)
	for ; n < len(rows) && rows[n][0].Row == rows[n-1][0].Row+1; n++ {
		if right = max(right, rows[n-1][len(rows[n-1])-1].Column); n > 1 && len(rows[n]) > 1 && rows[n][0].Column > right {
			break
		}
	}
	return n
}

// nextBand reaches past a few lone rows, which may be the labels of a table's sections.
func nextBand(rows []Row) []Row {
	n := bandLength(rows)
	for n < min(len(rows), lookahead) && countNotes(rows[:n]) == n {
		n += bandLength(rows[n:])
	}
	return rows[:n]
}

// countNotes counts the rows of a band that are too short to be its header.
func countNotes(band []Row) int {
	for i, row := range band {
		below := band[i+1 : min(i+1+lookahead, len(band))]
		if len(row) == 1 && !isHeaderOfValues(row, below) {
			continue
		}
		if len(row) == 1 || len(below) == 0 || 2*covered(row) > medianLength(below) || slices.ContainsFunc(below[0], isFigure) {
			return i
		}
	}
	return len(band)
}

// isHeaderOfValues finds the header of two columns whose first, the labels, has no name.
func isHeaderOfValues(row Row, below []Row) bool {
	return len(below) > 0 && len(below[0]) == 2 && below[0][1].Column == row[0].Column && isFigure(below[0][1])
}

func covered(row Row) int {
	columns := len(row)
	for _, cell := range row {
		columns += int(cell.merged)
	}
	return columns
}

func medianLength(rows []Row) int {
	lengths := make([]int, len(rows))
	for i, row := range rows {
		lengths[i] = len(row)
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// continues reports whether a band is more of the table above it. People leave
// blank rows inside tables, so it is, unless something marks it as another.
func continues(table, band []Row) bool {
	notes := countNotes(band)
	if notes == len(band) {
		return false
	}
	header, last, first := table[0], table[len(table)-1], band[notes]
	if len(table) == 1 {
		return !overhangs(first, header, last) && (notes == 0 && len(first) <= len(header) || slices.ContainsFunc(first, isFigure))
	}
	switch {
	case overhangs(first, header, last):
		return false
	case slices.ContainsFunc(first, isFigure):
		return notes == 0 || figuresAgree(first, last)
	case len(band) == notes+1:
		return notes == 0 // a header would have rows below it
	}
	return notes == 0 && figuresAgree(first, last) && (!isBold(first) || isBold(last)) &&
		!slices.ContainsFunc(band[1], func(cell Cell) bool { return isFigure(cell) && hasWords(first, cell.Column) }) &&
		slices.ContainsFunc(band, func(row Row) bool { return len(row) >= min(len(header), len(last)) })
}

// overhangs reports whether a row reaches past both of two others.
func overhangs(row, a, b Row) bool {
	return row[0].Column < min(a[0].Column, b[0].Column)-1 || row[len(row)-1].Column > max(a[len(a)-1].Column, b[len(b)-1].Column)
}

// figuresAgree reports whether a row has no words where another has figures.
func figuresAgree(row, other Row) bool {
	return !slices.ContainsFunc(other, func(cell Cell) bool { return isFigure(cell) && hasWords(row, cell.Column) })
}

func hasWords(row Row, column int32) bool {
	i, found := row.at(column)
	return found && !isFigure(row[i])
}

func isBold(row Row) bool {
	return !slices.ContainsFunc(row, func(cell Cell) bool { return !cell.bold })
}

// isFigure reports whether a cell is a value rather than a name.
func isFigure(cell Cell) bool {
	return cell.Kind != Text || strings.ContainsAny(cell.Text, "0123456789") && !strings.ContainsFunc(cell.Text, unicode.IsLetter)
}

// sideBySide splits rows at blank columns, if what lies between them is at least two
// columns wide and of unequal height. Otherwise the blank columns are only spacing.
func sideBySide(rows []Row) [][]Row {
	columns := columnsOf(rows)
	var starts []int32
	for i, column := range columns {
		if i == 0 || i > 1 && i+1 < len(columns) && columns[i-1] < column-1 && columns[i-2] == columns[i-1]-1 && columns[i+1] == column+1 {
			starts = append(starts, column)
		}
	}
	if len(starts) == 1 {
		return [][]Row{rows}
	}
	sides := make([][]Row, len(starts))
	for _, row := range rows {
		for len(row) > 0 {
			side, _ := slices.BinarySearch(starts, row[0].Column+1)
			end := len(row)
			if side < len(starts) {
				end, _ = row.at(starts[side])
			}
			sides[side-1], row = append(sides[side-1], row[:end]), row[end:]
		}
	}
	isSameHeight := func(side []Row) bool {
		return side[0][0].Row == rows[0][0].Row && side[len(side)-1][0].Row == rows[len(rows)-1][0].Row
	}
	if !slices.ContainsFunc(sides, func(side []Row) bool { return !isSameHeight(side) }) || slices.ContainsFunc(sides, func(side []Row) bool { return len(side) < 2 }) {
		return [][]Row{rows}
	}
	return sides
}

// Tables returns those among the sheet's [Sheet.Blocks].
func (s *Sheet) Tables() (tables []*Table) {
	for _, block := range s.Blocks() {
		if block.Table != nil {
			tables = append(tables, block.Table)
		}
	}
	return tables
}
