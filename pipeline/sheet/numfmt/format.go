// Package numfmt shows a number as a spreadsheet's format code says to, such as
// "#,##0.00" or "d mmm yyyy". Names and separators are those of US English.
package numfmt

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// A Format is a parsed format code. The zero Format is General.
type Format struct{ sections []section }

// A section is the part of a code for some numbers: positive, negative or zero.
type section struct {
	tokens []token
	// comparison and bound are those of a condition such as [>=1000].
	comparison string
	bound      float64
	// What its tokens show.
	hasDate, hasTime, hasText bool
}

// maxCodeBytes leaves room for Excel's limit of 255 characters.
const maxCodeBytes = 512

// Parse reads a format code. What it does not know is shown as it stands.
func Parse(code string) Format {
	if code == "" || len(code) > maxCodeBytes {
		return Format{}
	}
	var format Format
	for more := true; more; {
		var s section
		code, more = s.parse(code)
		if !s.hasText && len(format.sections) < 3 {
			format.sections = append(format.sections, s)
		}
	}
	return format
}

// Builtin returns the format that a workbook means by a number alone. The dates that
// would follow the reader's region are shown in ISO order, which no reader mistakes.
func Builtin(id int) Format {
	switch {
	case id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58: // East Asian dates
		id = 14
	case id >= 32 && id <= 35:
		id = 21
	case id >= 5 && id <= 8: // the currency is the reader's, and so unknown
		id += 32
	case id >= 41 && id <= 44:
		id = 37 + (id-41)/2*2
	}
	codes := [...]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
		14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
		37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
		45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	}
	if id < 0 || id >= len(codes) {
		return Format{}
	}
	return Parse(codes[id])
}

// IsDate reports whether the format shows a day, a month or a year.
func (f Format) IsDate() bool { return len(f.sections) > 0 && f.sections[0].hasDate }

// IsTime reports whether the format shows hours, minutes or seconds.
func (f Format) IsTime() bool { return len(f.sections) > 0 && f.sections[0].hasTime }

// Show returns the text for a finite number.
func (f Format) Show(number float64, epoch Epoch) string {
	s, isSigned := f.sectionFor(number)
	var text string
	switch {
	case s == nil:
		return general(number)
	case !s.hasDate && !s.hasTime:
		text = s.showNumber(math.Abs(number))
	case math.Abs(number) >= maxSerial || number < 0 && s.hasDate:
		return general(number)
	default:
		text = s.showTime(math.Abs(number), epoch)
	}
	if text = strings.TrimSpace(text); isSigned && number < 0 && strings.ContainsAny(text, "123456789") {
		return "-" + text
	}
	return text
}

// sectionFor also reports whether the section leaves the minus sign to its caller.
func (f Format) sectionFor(number float64) (s *section, isSigned bool) {
	for i := range f.sections {
		s := &f.sections[i]
		comparison := s.comparison
		switch {
		case comparison != "":
		case i == len(f.sections)-1:
			return s, i != 1 || f.sections[0].comparison != ""
		case i == 1:
			comparison = "<"
		case len(f.sections) == 2:
			comparison = ">="
		default:
			comparison = ">"
		}
		if strings.Contains(comparison, "<=>"[cmp.Compare(number, s.bound)+1:][:1]) {
			return s, comparison != "<" || s.bound > 0
		}
	}
	return nil, true
}

// general keeps the 15 digits that a spreadsheet does, which hides binary rounding.
func general(number float64) string {
	if size := math.Abs(number); size < 1e15 && number == math.Trunc(number) {
		return strconv.FormatInt(int64(number), 10)
	} else if size >= 1e-9 && size < 1e-4 {
		return strings.TrimRight(strconv.FormatFloat(number, 'f', 18, 64), "0")
	}
	return strconv.FormatFloat(number, 'G', 15, 64)
}
