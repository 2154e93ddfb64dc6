package load

import (
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// A grid is a table's header and its rows of data, which can be read many times.
type grid struct {
	name   string
	header []sheet.Cell
	rows   iter.Seq[[]sheet.Cell]
	// notes tell what looks like data but is left out, once the rows have been read.
	notes func() []string
}

// footRows is how many of the last rows may be totals or notes.
const footRows = 8

// gridOf leaves out the rows that are not data: repeated headers, totals and footnotes.
func gridOf(name string, table *sheet.Table) grid {
	header, hasUnits, startsWithValue := table.Header(), false, false
	var top [][]sheet.Cell
	for row := range table.Rows() {
		if top = append(top, slices.Clone(row)); len(top) == 2 {
			hasUnits, startsWithValue = isUnits(top[0], top[1]), isValue(row[0])
			break
		}
	}
	named := slices.Clone(header)
	for i := 0; hasUnits && i < len(named); i++ {
		if unit := strings.Trim(top[0][i].Text, "()[]-–— "); unit != "" && isValue(top[1][i]) {
			named[i].Text += " (" + unit + ")"
		}
	}
	totals := &totals{table: table}
	rows := func(yield func([]sheet.Cell) bool) {
		var foot [][]sheet.Cell // from the first row that may be no data
		count := 0
		for row := range table.Rows() {
			if count++; slices.EqualFunc(row, header, func(a, b sheet.Cell) bool { return a.Text == b.Text }) && len(row) > 1 || count == 1 && hasUnits {
				continue
			}
			if totals.has(row) || isSummary(row, header, len(foot) > 0) || isNote(row, startsWithValue || len(foot) > 0) || count == table.Len() && isBareTotal(row, table) {
				if foot = append(foot, slices.Clone(row)); len(foot) <= footRows {
					continue
				}
				row = nil
			}
			for _, held := range foot {
				if !totals.has(held) && !isSubtotal(held, header) && !yield(totals.keep(held)) {
					return
				}
			}
			if foot = nil; row != nil && !yield(totals.keep(row)) {
				return
			}
		}
	}
	return unpivot(grid{name, named, rows, totals.notes})
}

func isValue(cell sheet.Cell) bool { return figureOf(cell).isNumber() || momentOf(cell).isTime() }

// isUnits reports whether the row below the header has only short words, and those
// only above values. A row of data with a slip in it has other cells too.
func isUnits(row, next []sheet.Cell) bool {
	isSure, isMarked := false, true
	for i, cell := range row {
		if strings.Trim(cell.Text, "-–—") == "" {
			isSure = true
			continue
		}
		isBracketed := strings.IndexAny(cell.Text, "([") == 0
		if isValue(cell) || isNothing(cell.Text) || new(survey).isBlank(cell) || len(cell.Text) > 12 || !isValue(next[i]) && !isBracketed {
			return false
		}
		isMarked = isMarked && (isBracketed || len(cell.Text) <= 5)
	}
	return isSure || isMarked && len(row) > 1
}

const totalWords = "total totals subtotal subtotals sum gesamt summe gesamtsumme totale totaal suma 合計 合计 итого"

// soleLabel returns a row's first cell if it is words, and all the others are numbers.
func soleLabel(row []sheet.Cell) string {
	i := slices.IndexFunc(row, func(cell sheet.Cell) bool { return cell.Text != "" })
	if i < 0 || isDigit(rune(row[i].Text[0])) || len(row[i].Text) > 60 || !hasSummaryWord(row[i].Text) {
		return ""
	}
	for _, cell := range row[i+1:] {
		if strings.Trim(cell.Text, "-–—") != "" && cell.Text != row[i].Text && cell.Kind != sheet.Uncalculated && !figureOf(cell).isNumber() {
			return ""
		}
	}
	return row[i].Text
}

func hasSummaryWord(text string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if naming.Among(strings.Trim(word, ":*()"), totalWords+" sub-total average mean avg overall") {
			return true
		}
	}
	return false
}

// isSummary takes "Total" at its word. "Average" and "Total Care Ltd" may be data, unless
// they have a gap in their row or follow a total.
func isSummary(row, header []sheet.Cell, followsOne bool) bool {
	label := soleLabel(row)
	return label != "" && len(row) > 1 && (followsOne || hasGap(row, header) || naming.Among(naming.Name(label), totalWords+" grand_total sub_total overall_total"))
}

// isSubtotal is stricter, for rows that have data below them.
func isSubtotal(row, header []sheet.Cell) bool {
	label := soleLabel(row)
	return naming.Has(label, totalWords) && (hasGap(row, header) || naming.Has(label, "subtotal sub grand"))
}

func hasGap(row, header []sheet.Cell) bool {
	for i, cell := range row {
		if cell.Text == "" && header[i].Text != "" {
			return true
		}
	}
	return false
}

// isNote reports whether a row is a lone remark. Where words are expected, it must look like one.
func isNote(row []sheet.Cell, expectsNoWords bool) bool {
	if len(row) < 2 || slices.ContainsFunc(row[1:], func(cell sheet.Cell) bool { return cell.Text != "" }) {
		return false
	}
	text := row[0].Text
	return !isValue(row[0]) && (expectsNoWords || strings.Contains(text, ": ") || strings.HasPrefix(text, "*") || strings.HasPrefix(text, "# "))
}

// isBareTotal reports whether the last row has no label, and only sums of the rows above.
func isBareTotal(last []sheet.Cell, table *sheet.Table) bool {
	if last[0].Text != "" || table.Len() < 3 || slices.ContainsFunc(last, func(cell sheet.Cell) bool { return cell.Text != "" && !figureOf(cell).isNumber() }) {
		return false
	}
	sums := make([][2]float64, len(last))
	for row := range table.Rows() {
		for i, cell := range row {
			f := figureOf(cell)
			sums[i] = [2]float64{sums[i][point] + f.value[point], sums[i][comma] + f.value[comma]}
		}
	}
	for i, cell := range last {
		for mark, value := range figureOf(cell).value {
			if value != 0 && math.Abs(sums[i][mark]-2*value) <= 1e-9*math.Abs(value) {
				return true
			}
		}
	}
	return false
}

// encloses reports whether one header's period has another's, a shorter one, in it.
func encloses(outer, inner sheet.Cell) bool {
	start, months := periodOf(outer)
	at, shorter := periodOf(inner)
	return shorter < months && !at.Before(start) && at.Before(start.AddDate(0, months, 0))
}

// periodOf gives no months for a day.
func periodOf(header sheet.Cell) (start time.Time, months int) {
	if m := momentOf(header); m.isTime() {
		return m.time[slices.Index(m.valid[:], true)], [clocked + 1]int{quarterly: 3, monthly: 1}[m.fineness]
	}
	return time.Date(number(header.Text), time.January, 1, 0, 0, 0, 0, time.UTC), 12
}

// unpivot makes a row of each cell under a header that is a year, a quarter or a month.
func unpivot(g grid) grid {
	var kept, periods []int
	name := "year"
	for i, cell := range g.header {
		switch year := number(cell.Text); {
		case year >= 1900 && year <= 2100:
			periods = append(periods, i)
		case momentOf(cell).isTime():
			periods, name = append(periods, i), "date"
		case len(periods) == 0 || cell.Text != "" && !hasSummaryWord(cell.Text):
			kept = append(kept, i)
		}
	}
	if len(periods) < 2 || len(kept) == 0 {
		return g
	}
	// A quarter or a year beside its own months is their total.
	var totals []string
	periods = slices.DeleteFunc(slices.Clone(periods), func(i int) bool {
		isTotal := slices.ContainsFunc(periods, func(j int) bool { return encloses(g.header[i], g.header[j]) })
		if isTotal {
			totals = append(totals, g.header[i].Text)
		}
		return isTotal
	})
	notes := func() []string {
		if totals == nil {
			return g.notes()
		}
		return append(g.notes(), "A column is left out if shorter periods within it have columns too: "+strings.Join(totals, ", ")+".")
	}
	pick := func(into, row []sheet.Cell) []sheet.Cell {
		for _, i := range kept {
			into = append(into, row[i])
		}
		return into
	}
	return grid{g.name, append(pick(nil, g.header), sheet.Cell{Text: name}, sheet.Cell{Text: "value"}), func(yield func([]sheet.Cell) bool) {
		var cells []sheet.Cell
		for row := range g.rows {
			cells = pick(cells[:0], row)
			for _, i := range periods {
				if !yield(append(cells, g.header[i], row[i])) {
					return
				}
			}
		}
	}, notes}
}
