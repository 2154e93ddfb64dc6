package load

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// totals has the sets of rows that look like data but are totals of it, such as
// "Total,2023,210" or "All regions". A label is not enough, since a firm may be called
// Total: the rows that have it must add up to the rest.
type totals struct {
	table *sheet.Table
	// claims is nil until a row has such a label. Most tables have none, and are spared the pass.
	claims map[string]*tally
}

func (t *totals) has(row []sheet.Cell) bool {
	claim := claimOf(row)
	if claim != "" && t.claims == nil {
		t.claims = weighClaims(t.table)
	}
	return t.claims[claim] != nil && t.claims[claim].isProven
}

// keep returns a row that is taken as data, and notes that.
func (t *totals) keep(row []sheet.Cell) []sheet.Cell {
	if t.claims != nil {
		if set := t.claims[claimOf(row)]; set != nil {
			set.isKept = true
		}
	}
	return row
}

// notes name the rows, since those that add up by chance are left out too, and a total
// with a slip in it is not.
func (t *totals) notes() (notes []string) {
	for _, set := range slices.SortedFunc(maps.Values(t.claims), func(a, b *tally) int { return lineOf(a.first) - lineOf(b.first) }) {
		label := set.first[slices.IndexFunc(set.first, func(cell sheet.Cell) bool { return claimOf([]sheet.Cell{cell}) != "" })]
		note := fmt.Sprintf("Row %d, %q, is left out as a total of the other rows.", label.Row, okf.Truncate(label.Text, 60))
		if !set.isProven {
			if !set.isKept || !isTotalWord(label.Text) {
				continue
			}
			note = fmt.Sprintf("Row %d, %q, does not add up to the other rows, so it is counted with them.", label.Row, label.Text)
		}
		if set.rows > 1 {
			note += fmt.Sprintf(" So are the rows like it, %d in all.", set.rows)
		}
		notes = append(notes, note)
	}
	return notes
}

var totalWordList = sync.OnceValue(func() []string { return strings.Fields(totalWords) })

func isTotalWord(text string) bool {
	return slices.ContainsFunc(totalWordList(), func(word string) bool { return strings.EqualFold(word, text) })
}

// claimOf is the same for all the rows that would be one set of totals, and "" for any other.
func claimOf(row []sheet.Cell) (claim string) {
	for i, cell := range row {
		if cell.Text == "" || isDigit(rune(cell.Text[len(cell.Text)-1])) {
			continue
		}
		first, _, _ := strings.Cut(cell.Text, " ")
		last := cell.Text[strings.LastIndexByte(cell.Text, ' ')+1:]
		switch isTotal := isTotalWord(last); {
		case isTotal && first != last && !strings.EqualFold(first, "grand"): // "North total" and "South total" make one set
			claim += fmt.Sprintf("%d part,", i)
		case isTotal || strings.EqualFold(first, "all"):
			claim += fmt.Sprintf("%d %q,", i, strings.ToLower(cell.Text))
		}
	}
	return claim
}

// A tally has each column's sum, with each decimal mark.
type tally struct {
	rows  int
	first []sheet.Cell
	sums  [][2]float64
	// isProven is set if the rows add up to those with no such label, and isKept if one is data.
	isProven, isKept bool
}

func weighClaims(table *sheet.Table) map[string]*tally {
	const mostClaims = 100
	tallies := map[string]*tally{"": {sums: make([][2]float64, table.Width())}}
	for row := range table.Rows() {
		claim := claimOf(row)
		if claim != "" && hasGap(row, table.Header()) && isSubtotal(row, table.Header()) {
			continue // it needs no proof, and may be a total of the rows that share its label
		}
		if tallies[claim] == nil && len(tallies) < mostClaims {
			tallies[claim] = &tally{first: slices.Clone(row), sums: make([][2]float64, table.Width())}
		}
		if t := tallies[claim]; t != nil && (claim != "" || !isSummary(row, table.Header(), false)) {
			t.add(row)
		}
	}
	data := tallies[""]
	delete(tallies, "")
	for _, t := range tallies {
		t.isProven = t.isTotalOf(data, table.Header())
	}
	return tallies
}

func (t *tally) add(row []sheet.Cell) {
	t.rows++
	for i, cell := range row {
		f := figureOf(cell)
		for mark, isValid := range f.valid {
			if isValid {
				t.sums[i][mark] += f.value[mark]
			}
		}
	}
}

// isTotalOf lets some columns differ, since they may be rates. Small counts often add up
// by chance, so those are proof only if no column differs.
func (t *tally) isTotalOf(data *tally, header []sheet.Cell) bool {
	const rounding, small = 1e-4, 100
	var agrees, differs, isSure bool
	for i, sums := range t.sums {
		if name := header[i].Text; sums == [2]float64{} || naming.IsCode(name) || naming.IsYear(name) || naming.Among(naming.Name(name), "rank date month quarter week") {
			continue
		}
		addsUp := false
		for mark, sum := range sums {
			if sum != 0 && math.Abs(sum-data.sums[i][mark]) <= rounding*math.Abs(sum) {
				addsUp, isSure = true, isSure || math.Abs(sum) >= small || sum != math.Round(sum)
			}
		}
		agrees, differs = agrees || addsUp, differs || !addsUp
	}
	return t.rows < data.rows && (isSure || agrees && !differs)
}
