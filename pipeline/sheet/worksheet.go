package sheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

func (w *workbook) readSheet(sheet *Sheet, part string) {
	if !w.Has(part) {
		w.Fail(w.Damaged("its sheet %q is missing", sheet.Name))
	}
	sheet.Links = map[Ref]string{}
	var at Ref // a row or a cell that does not say where it is follows the last
	var row Row
	root := w.Each(part, "sheetData", func(node *ooxml.Node) {
		at, row = Ref{Row: int32(node.Int("r", int(at.Row)+1))}, row[:0]
		for c := range node.All("c") {
			if at.Column = cmp.Or(parseRef(c.Attr("r")).Column, at.Column+1); at.Column > maxColumns {
				w.Fail(w.Damaged("its sheet %q has a cell beyond the last column", sheet.Name))
			} else if cell := w.cell(c); cell.Text != "" {
				cell.Ref = at
				row = append(row, cell)
				if address := formulaLink(c.Child("f").Text()); address != "" {
					sheet.Links[at] = address
				}
			}
		}
		if w.Fail(w.cells.spend(len(row))); len(row) > 0 {
			slices.SortStableFunc(row, func(a, b Cell) int { return cmp.Compare(a.Column, b.Column) })
			sheet.Rows = append(sheet.Rows, slices.Clone(slices.CompactFunc(row, func(a, b Cell) bool { return a.Column == b.Column })))
		}
	})
	slices.SortStableFunc(sheet.Rows, func(a, b Row) int { return cmp.Compare(a[0].Row, b[0].Row) })
	w.readAnnotations(sheet, root, w.Relations(part))
}

// parseRef reads a name such as "B7". It gives zeros for anything else.
func parseRef(name string) (ref Ref) {
	letters := 0
	for ; letters < min(3, len(name)) && name[letters] >= 'A' && name[letters] <= 'Z'; letters++ {
		ref.Column = ref.Column*26 + int32(name[letters]-'A') + 1
	}
	if letters == 0 {
		return Ref{}
	}
	row, err := strconv.ParseUint(name[letters:], 10, 31)
	if err != nil {
		return Ref{}
	}
	return Ref{int32(row), ref.Column}
}

func (w *workbook) cell(c *ooxml.Node) Cell {
	style := element(w.styles, c.Int("s", 0))
	cell, kind, value, formula := Cell{bold: style.bold}, c.Attr("t"), strings.TrimSpace(c.Child("v").Text()), c.Child("f")
	switch {
	case c.Child("is") != nil:
		cell.Text = richText(c.Child("is"))
	case formula != nil && (c.Child("v") == nil || value == "" && kind != "str" || value == "0" && w.awaitsCalculation):
		// A cell that shares another's formula does not spell it out.
		cell.Kind, cell.Text = Uncalculated, "="+cmp.Or(strings.TrimPrefix(formula.Text(), "="), "…")
	case value == "":
	case kind == "s":
		if index, err := strconv.Atoi(value); err == nil && index >= 0 && index < len(w.strings) {
			cell.Text = w.strings[index]
		} else {
			w.Fail(w.Damaged("the text of cell %s is missing", c.Attr("r")))
		}
	case kind == "b" && (value == "0" || value == "false"):
		cell.Kind, cell.Text = Boolean, "FALSE"
	case kind == "b":
		cell.Kind, cell.Text, cell.Number = Boolean, "TRUE", 1
	case kind == "e":
		cell.Kind, cell.Text = Error, value
	default:
		if number, isNumber := w.number(kind, value); isNumber {
			return w.numberCell(number, style)
		}
		cell.Text = shown(value)
	}
	return cell
}

func (w *workbook) number(kind, value string) (number float64, isNumber bool) {
	switch kind {
	case "", "n":
		number, err := strconv.ParseFloat(value, 64)
		return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	case "d": // Strict files spell their dates out
		for _, layout := range [...]string{"2006-01-02T15:04:05", time.DateOnly, time.TimeOnly} {
			if t, err := time.Parse(layout, strings.Trim(value, "TZ")); err == nil && layout == time.TimeOnly {
				return t.Sub(t.Truncate(24*time.Hour)).Hours() / 24, true
			} else if err == nil {
				return w.epoch.Serial(t), true
			}
		}
	}
	return 0, false
}

func (w *workbook) numberCell(number float64, style style) Cell {
	cell := Cell{Kind: Number, Number: number, Text: style.format.Show(number, w.epoch), bold: style.bold}
	if style.format.IsDate() {
		if t, isDate := w.epoch.Time(number); isDate {
			cell.Kind, cell.Number = Date, float64(t.UnixMilli())
		}
	} else if style.format.IsTime() {
		cell.Kind = Duration
	}
	return cell
}

// formulaLink returns the address in a formula such as HYPERLINK("https://example.com","Home").
func formulaLink(formula string) string {
	if arguments, found := strings.CutPrefix(formula, `HYPERLINK("`); found {
		if address, rest, _ := strings.Cut(arguments, `"`); strings.IndexAny(rest, ",)") == 0 && !strings.HasPrefix(address, "#") {
			return address
		}
	}
	return ""
}
