// Package sheet reads CSV, TSV and xlsx files into cells, and finds the tables
// among them. Only cells that hold something take up memory, so the distance
// between them costs nothing.
//
// What is wrong with a file is reported as an okf.Diagnostic.
package sheet

import (
	"strconv"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

// A Sheet is a worksheet, or all of a CSV file.
type Sheet struct {
	Name string
	// A Hidden sheet is not read.
	Hidden bool
	// Rows are in order, and none is empty.
	Rows []Row
	// Links has the address that a cell links to.
	Links    map[Ref]string
	Comments []Comment
	Drawings []Drawing
}

// A Row is the cells of one row that are not blank, from left to right.
type Row []Cell

// A Cell is one value. The zero Cell is blank.
type Cell struct {
	// Text is what the cell shows, without the space around it.
	Text string
	// Number is the value behind the text, as Kind describes it.
	Number float64
	Ref
	Kind Kind

	bold bool
	// merged counts the columns to its right that it covers.
	merged uint16
}

// A Kind is the type of a cell's value. All cells of a CSV file are Text.
type Kind uint8

// The kinds of cell.
const (
	Text         Kind = iota
	Number            // 0.25 for 25%
	Date              // a date, with or without a time; see [Cell.Time]
	Duration          // a time of day or a length of time, in days
	Boolean           // 0 or 1
	Error             // such as #DIV/0!
	Uncalculated      // a formula that was saved without its value; Text is the formula
)

// Time returns a Date's value. A workbook has no time zone, so it is given as UTC.
func (c Cell) Time() time.Time { return time.UnixMilli(int64(c.Number)).UTC() }

// A Ref is where a cell is. Both numbers count from 1.
type Ref struct{ Row, Column int32 }

// String returns a name such as "B7".
func (r Ref) String() string {
	letters := ""
	for n := r.Column; n > 0; n = (n - 1) / 26 {
		letters = string('A'+(n-1)%26) + letters
	}
	return letters + strconv.Itoa(int(r.Row))
}

// A Comment is a note on a cell, or a reply to one.
type Comment struct {
	Ref          Ref
	Author, Text string
}

// A Drawing floats above the cells. It is an image, a text box or a chart.
type Drawing struct {
	// Text describes the image, is what the box says, or names the chart.
	Text string
	// Name is the image's path in the workbook.
	Name string
	Data []byte
}

// maxColumns is Excel's own limit.
const maxColumns = 16384

// A budget is how many more cells a file may have.
type budget struct{ left, limit int }

func (b *budget) spend(cells int) error {
	if b.left -= cells; b.left < 0 {
		return ooxml.TooLarge("it has over %d cells", b.limit)
	}
	return nil
}
