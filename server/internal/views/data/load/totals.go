package load

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/sheet"
)

// totalsOf returns a test for the rows that look like data but are totals of it, such as
// "Total,2023,210" or "All regions". A label is not enough, since a firm may be called
// Total: the rows that have it must add up to the rest.
func totalsOf(table *sheet.Table) func(row []sheet.Cell) bool {
	// Most tables have no such label, and are spared the pass.
	proven := sync.OnceValue(func() map[string]bool { return provenClaims(table) })
	return func(row []sheet.Cell) bool {
		claim := claimOf(row)
		return claim != "" && proven()[claim]
	}
}

var totalWordList = sync.OnceValue(func() []string { return strings.Fields(totalWords) })

// claimOf is the same for all the rows that would be one set of totals, and "" for any other.
func claimOf(row []sheet.Cell) (claim string) {
	for i, cell := range row {
		if cell.Text == "" || isDigit(rune(cell.Text[len(cell.Text)-1])) {
			continue
		}
		first, _, _ := strings.Cut(cell.Text, " ")
		last := cell.Text[strings.LastIndexByte(cell.Text, ' ')+1:]
		switch isTotal := slices.ContainsFunc(totalWordList(), func(word string) bool { return strings.EqualFold(word, last) }); {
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
	rows int
	sums [][2]float64
}

func provenClaims(table *sheet.Table) map[string]bool {
	const mostClaims = 100
	tallies := map[string]*tally{"": {sums: make([][2]float64, table.Width())}}
	for row := range table.Rows() {
		claim := claimOf(row)
		if tallies[claim] == nil && len(tallies) < mostClaims {
			tallies[claim] = &tally{sums: make([][2]float64, table.Width())}
		}
		if t := tallies[claim]; t != nil && (claim != "" || !isSummary(row, table.Header(), false)) {
			t.add(row)
		}
	}
	proven := map[string]bool{}
	for claim, t := range tallies {
		proven[claim] = t.isTotalOf(tallies[""])
	}
	return proven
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

// isTotalOf needs only one column to agree, since others may be years or rates.
func (t *tally) isTotalOf(data *tally) bool {
	const rounding = 1e-4
	for i, sums := range t.sums {
		for mark, sum := range sums {
			if t.rows < data.rows && sum != 0 && math.Abs(sum-data.sums[i][mark]) <= rounding*math.Abs(sum) {
				return true
			}
		}
	}
	return false
}
