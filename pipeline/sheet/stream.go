package sheet

import "slices"

// DelimitedTables returns the tables of CSV or TSV text, as [ReadDelimited] and
// [Sheet.Blocks] find them, with its separator. Text of over heldCells cells takes no
// more memory than that: its last table is taken to run to the end, and is split
// into cells as its rows are asked for.
func DelimitedTables(text string, usual byte, heldCells int) (tables []*Table, separator byte, err error) {
	rest := recordsOf(text, usual)
	head, number, err := rest.read(heldCells)
	if err != nil {
		return nil, 0, err
	}
	if tables = head.Tables(); rest.rest == "" || len(tables) == 0 {
		return tables, rest.separator, nil
	}
	last := tables[len(tables)-1]
	start := slices.IndexFunc(head.Rows, func(row Row) bool { return row[0].Row > last.header[0].Row })
	if start >= 0 {
		last.body = head.Rows[start:]
	}
	// One more column catches the rows that overflow.
	last.columns = append(last.columns, last.columns[len(last.columns)-1]+1)
	last.more = func(yield func(Row) bool) {
		r := records{rest: rest.rest, separator: rest.separator}
		for n := number; r.rest != ""; n++ {
			if row, _ := r.next(n); len(row) > 0 && !yield(row) {
				return
			}
		}
	}
	return tables, rest.separator, nil
}
