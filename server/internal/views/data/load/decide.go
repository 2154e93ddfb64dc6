package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A Hint is what a sheet said of a column that its copy in SQLite does not show.
type Hint struct {
	// Header is as it was written.
	Header string
	// Role is "" for numbers that may be anything.
	Role        schema.Role
	Unit, Grain string
	// HasClock is true of instants that were not all written as midnight, whatever they are in UTC.
	HasClock bool
	// Problem says why it is only text, though it seems to be numbers or times.
	Problem *okf.Diagnostic
}

// A reading is how a column's cells become values.
type reading struct {
	Hint
	affinity string
	value    func(sheet.Cell) any
}

// evidence is what a file's columns show of its decimal mark and its order of dates.
type evidence struct {
	marks     [2]bool
	orders    [3]bool
	separator byte
	// catalog is the name of the file in which a person can settle the rest.
	catalog string
}

func (e *evidence) add(s *survey) {
	if mark := only(s.notMark[:]); mark >= 0 && s.numbers == s.filled && !naming.IsCode(s.header) {
		e.marks[mark] = true
	}
	if order := only(s.notOrder[:]); order >= 0 && s.times == s.filled {
		e.orders[order] = true
	}
}

// only returns the one reading that no cell speaks against, or -1.
func only(against []sheet.Cell) int {
	possible := make([]bool, len(against))
	for i, cell := range against {
		possible[i] = cell.Text == ""
	}
	return sole(possible)
}

func sole(flags []bool) int {
	if i := slices.Index(flags, true); i >= 0 && !slices.Contains(flags[i+1:], true) {
		return i
	}
	return -1
}

func (s *survey) decide(e evidence) reading {
	name, _ := naming.SplitUnit(s.header)
	isWhole := s.plain == s.filled && s.filled > 0
	within := func(least, most float64) bool { return s.numbers == s.filled && s.least >= least && s.most <= most }
	isDated := s.role == schema.Time || s.role == "" && (naming.Has(name, "date datum timestamp") && !naming.Has(name, "to") || naming.Ends(name, "at"))
	switch {
	case s.role == schema.Category || s.filled == 0:
	case isWhole && within(1000, 2999) && (s.role == schema.Time || s.role == "" && naming.IsYear(name)):
		return reading{Hint{Role: schema.Time, Grain: "year"}, "TEXT", func(cell sheet.Cell) any { return cell.Text }}
	case isWhole && isDated && within(1900_01_01, 2200_12_31):
		return s.asCompactDates(e)
	case isDated && within(20_000, 80_000) && s.unit == "":
		return s.asSerialDates()
	case s.role != schema.Measure && (2*s.times > s.filled || s.role == schema.Time && s.numbers < s.filled):
		return s.asTimes(e)
	case s.role == schema.Measure:
		return s.asNumbers(e)
	case s.isPadded || naming.IsCode(name) && !isWhole:
	case s.numbers == s.filled || 2*s.numbers >= s.filled && !s.isOfClasses():
		return s.asNumbers(e)
	}
	return s.asText()
}

// isOfClasses tells sizes such as 8, 10 and XL, whose words recur, from amounts with a slip among them.
func (s *survey) isOfClasses() bool {
	return 5*s.numbers < 4*s.filled && 3*len(s.spellings) < s.filled
}

func (s *survey) asText() reading {
	var usual map[string]string
	if !naming.Ends(s.header, "id key uuid") { // these may differ by letter case alone
		usual = s.usualSpellings()
	}
	hasNA := s.isOfCodes()
	return reading{Hint{Role: schema.Category}, "TEXT", func(cell sheet.Cell) any {
		if cell.Text == "NA" && !hasNA {
			return nil
		}
		return cmp.Or(usual[cell.Text], cell.Text)
	}}
}

// refuse keeps a column as text, so that no row is dropped and no value is guessed.
func (s *survey) refuse(code string, cell sheet.Cell, fault, remedy string) reading {
	r := s.asText()
	r.Problem = &okf.Diagnostic{
		Severity: okf.SeverityWarning, Code: code, Line: int(cell.Row), Remedy: remedy,
		Message: fmt.Sprintf("the column %q is read as text, because %q %s", s.header, okf.Truncate(cell.Text, 60), fault),
	}
	return r
}

func (s *survey) stray(e evidence, cell sheet.Cell, wanted string) reading {
	if cell.Kind == sheet.Uncalculated {
		return s.refuse("stray-value", cell, "was saved without its value", "open the workbook in a spreadsheet program, and save it")
	}
	return s.refuse("stray-value", cell, "is not "+wanted,
		fmt.Sprintf("correct or clear the cell, or put `missing: [%q]` in %s", okf.Truncate(cell.Text, 60), e.catalog))
}

func (s *survey) asNumbers(e evidence) reading {
	mark := s.decimalMark(e)
	switch {
	case s.numbers < s.filled:
		return s.stray(e, s.notNumber, "a number")
	case s.otherUnit.Text != "":
		return s.refuse("mixed-units", s.otherUnit, "is not in "+s.unit+" as the cells above are", "use one unit, or give the unit a column of its own")
	case s.unit == "%" && s.noUnit.Text != "":
		return s.refuse("mixed-units", s.noUnit, "has no % as others have", "write every cell as a percentage")
	case mark < 0:
		return s.refuse("ambiguous-number", s.twoNumbers, "may have a decimal mark or a thousands separator",
			fmt.Sprintf("put `decimal: \".\"` or `decimal: \",\"` in %s", e.catalog))
	case s.notMark[mark].Text != "":
		return s.refuse("ambiguous-number", s.notMark[mark], "has another decimal mark than the rest", "use one decimal mark in the column")
	}
	return reading{Hint{Unit: s.unit}, "NUMERIC", func(cell sheet.Cell) any {
		if f := figureOf(cell); f.valid[mark] {
			return f.value[mark]
		}
		return nil
	}}
}

func (s *survey) decimalMark(e evidence) int {
	switch {
	case s.Decimal != "":
		return strings.Index(".,", s.Decimal)
	case s.notMark[point].Text != "":
		return comma
	case s.notMark[comma].Text != "" || s.twoNumbers.Text == "":
		return point
	case sole(e.marks[:]) >= 0:
		return sole(e.marks[:])
	case strings.Contains(s.twoNumbers.Text, ",") && (s.unit == "$" || s.unit == "£" || e.separator == ',' && s.plain > 0):
		return point
	}
	return -1
}
