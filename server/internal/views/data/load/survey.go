package load

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// maxSpellings is how many distinct texts of a column are compared for letter case.
const maxSpellings = 20_000

// A survey is what a first reading finds in a column. Each of its cells is the first of its kind.
type survey struct {
	header string
	notes.Spelling
	role schema.Role

	filled, numbers, plain, times, months, clocks int
	notNumber, notTime                            sheet.Cell

	notMark           [2]sheet.Cell
	twoNumbers        sheet.Cell
	unit              string
	otherUnit, noUnit sheet.Cell
	least, most       float64
	// isPadded is true if digits such as 007, or too many for a number, must stay text.
	isPadded bool

	notOrder     [3]sheet.Cell
	twoTimes     sheet.Cell
	fineness     int
	zoned, wall  sheet.Cell
	pastMidnight bool
	spellings    map[string]int
}

func keep(first *sheet.Cell, cell sheet.Cell, when bool) {
	if when && first.Text == "" {
		*first = cell
	}
}

// isBlank reports whether a cell stands for no value, whatever its column holds.
func (s *survey) isBlank(cell sheet.Cell) bool {
	text := cell.Text
	if text == "" || cell.Kind == sheet.Error || slices.ContainsFunc(s.Missing, func(word string) bool { return strings.EqualFold(word, text) }) {
		return true
	}
	return len(text) <= 8 && !isDigit(rune(text[0])) && text != "NA" && cell.Kind == sheet.Text &&
		naming.Among(strings.ToLower(text), `na n/a n.a. #n/a #na null nan \n - -- --- – — #div/0! #value! #ref! #num! #name? #null!`)
}

// isNothing reports whether a cell stands for no value where a number or a time should be.
func isNothing(text string) bool {
	return len(text) <= 8 && naming.Among(strings.ToLower(text), "na none nil missing unknown ? . .. ... …")
}

func figureOf(cell sheet.Cell) figure {
	f := parseFigure(cell.Text)
	if cell.Kind != sheet.Number {
		return f
	}
	value := cell.Number
	if strings.Contains(cell.Text, "%") {
		value, f.unit = roundOff(value*100), "%"
	}
	return figure{[2]float64{value, value}, [2]bool{true, true}, f.unit, f.isPlain && f.value[point] == value}
}

func momentOf(cell sheet.Cell) moment {
	if cell.Kind == sheet.Date {
		return certain(cell.Time().Round(1e9), clocked)
	}
	return parseMoment(cell.Text)
}

func (s *survey) add(cell sheet.Cell) {
	if s.isBlank(cell) {
		return
	}
	if _, found := s.spellings[cell.Text]; found || len(s.spellings) < maxSpellings {
		s.spellings[cell.Text]++
	}
	if !isDigit(rune(cell.Text[0])) && isNothing(cell.Text) {
		return
	}
	s.filled++
	// A long column of words is not tried for ever.
	const patience = 1000
	isNumber := (cell.Kind == sheet.Text || cell.Kind == sheet.Number) && s.filled-s.numbers < patience+s.numbers && s.addFigure(cell)
	keep(&s.notNumber, cell, !isNumber)
	keep(&s.notTime, cell, isNumber || s.filled-s.times >= patience+s.times || !s.addMoment(cell))
	if s.months == s.filled-1 && (monthNamed(cell.Text) > 0 || isDigits(cell.Text) && number(cell.Text) >= 1 && number(cell.Text) <= 12) {
		s.months++
	}
	if s.clocks == s.filled-1 && strings.Contains(cell.Text, ":") && parseMoment("2000-01-01 "+cell.Text).isTime() {
		s.clocks++
	}
}

func (s *survey) addFigure(cell sheet.Cell) bool {
	f := figureOf(cell)
	if !f.isNumber() {
		return false
	}
	value := f.value[slices.Index(f.valid[:], true)]
	if s.numbers++; s.numbers == 1 {
		s.least, s.most = value, value
	}
	s.least, s.most = min(s.least, value), max(s.most, value)
	if f.isPlain {
		s.plain++
		s.isPadded = s.isPadded || len(cell.Text) > 1 && cell.Text[0] == '0' || len(cell.Text) > 15
	}
	keep(&s.notMark[point], cell, !f.valid[point])
	keep(&s.notMark[comma], cell, !f.valid[comma])
	keep(&s.twoNumbers, cell, f.valid[point] && f.valid[comma] && f.value[point] != f.value[comma])
	if s.unit == "" {
		s.unit = f.unit
	}
	keep(&s.otherUnit, cell, f.unit != "" && !strings.EqualFold(f.unit, s.unit))
	keep(&s.noUnit, cell, f.unit == "" && value != 0)
	return true
}

func (s *survey) addMoment(cell sheet.Cell) bool {
	m := momentOf(cell)
	if !m.isTime() {
		return false
	}
	// Only with hyphens do people put a short year first.
	if m.valid[ymd] && (m.valid[dmy] || m.valid[mdy]) && m.time[ymd] != m.time[dmy] && !strings.Contains(cell.Text, "-") && s.DateOrder != "ymd" {
		m.valid[ymd] = false
	}
	first := m.time[slices.Index(m.valid[:], true)]
	for order, valid := range m.valid {
		keep(&s.notOrder[order], cell, !valid)
		keep(&s.twoTimes, cell, valid && m.time[order] != first)
	}
	s.times, s.fineness = s.times+1, max(s.fineness, m.fineness)
	s.pastMidnight = s.pastMidnight || first.Add(m.offset).Unix()%86400 != 0
	keep(&s.zoned, cell, m.hasZone)
	keep(&s.wall, cell, !m.hasZone)
	return true
}

// usualSpellings maps each text to the commonest that differs from it only in letter
// case and spacing, where that is another.
func (s *survey) usualSpellings() map[string]string {
	fold := func(text string) string { return okf.Fold(strings.TrimSuffix(tidy(width.Fold.String(text)), ".")) }
	best := map[string]string{}
	for text, count := range s.spellings {
		key := fold(text)
		other, found := best[key]
		if !found || count > s.spellings[other] || count == s.spellings[other] && isNeater(text, other) {
			best[key] = text
		}
	}
	usual := map[string]string{}
	for text := range s.spellings {
		if wanted := tidy(best[fold(text)]); wanted != text {
			usual[text] = wanted
		}
	}
	return usual
}

func tidy(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }

// isNeater prefers "North" to "NORTH" and "north".
func isNeater(a, b string) bool {
	isMixed := func(text string) bool { return text != strings.ToLower(text) && text != strings.ToUpper(text) }
	if isMixed(a) != isMixed(b) {
		return isMixed(a)
	}
	return len(a) < len(b) || len(a) == len(b) && a < b
}

// isOfCodes reports whether all texts are short and in capitals, so that NA may be one of them.
func (s *survey) isOfCodes() bool {
	for text := range s.spellings {
		if len(text) > 5 || text != strings.ToUpper(text) || strings.ContainsFunc(text, isDigit) {
			return false
		}
	}
	return true
}
