package load

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// The decimal marks, as indexes.
const (
	point = iota
	comma
)

// A figure is a cell's number, as it reads with each decimal mark.
type figure struct {
	value [2]float64
	valid [2]bool
	unit  string
	// isPlain is true of digits alone.
	isPlain bool
}

func (f figure) isNumber() bool { return f.valid[point] || f.valid[comma] }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(rune(text[i])) {
			return false
		}
	}
	return text != ""
}

// parseFigure reads text such as "-1,234.50", "(€ 12,5)" or "7 %".
func parseFigure(text string) (f figure) {
	const longest = 48
	if len(text) > longest {
		return f
	}
	if isDigits(text) {
		value, _ := strconv.ParseFloat(text, 64)
		return figure{value: [2]float64{value, value}, valid: [2]bool{true, true}, isPlain: true}
	}
	if strings.IndexByte(text, 0xEF) >= 0 { // which starts each full-width character
		text = width.Fold.String(text)
	}
	start, end := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)+1
	if start < 0 {
		return f
	}
	if start > 0 && (text[start-1] == '.' || text[start-1] == ',') {
		if before, _ := utf8.DecodeLastRuneInString(text[:start-1]); !unicode.IsLetter(before) {
			start--
		}
	}
	sign, unit, ok := readAffixes(text[:start], text[end:])
	if !ok {
		return f
	}
	f.unit = unit
	for mark, marks := range [...]string{point: ".,", comma: ",."} {
		value, valid := readDigits(text[start:end], rune(marks[0]), rune(marks[1]))
		f.value[mark], f.valid[mark] = sign*value, valid
	}
	return f
}

// readAffixes reads what stands before and after the digits.
func readAffixes(before, after string) (sign float64, unit string, ok bool) {
	if before == "" && after == "" {
		return 1, "", true
	}
	isSpaced := strings.TrimRightFunc(before, unicode.IsSpace) != before || strings.TrimLeftFunc(after, unicode.IsSpace) != after
	if before == "" && strings.HasPrefix(after, "-") && len(after) > 1 {
		return 0, "", false
	}
	minuses, brackets := 0, 0
	strip := func(r rune) rune {
		switch r {
		case '-', '−', '–':
			minuses++
		case '(', ')':
			brackets++
		case '+', '\'', '\u200e', '\u200f':
		default:
			return r
		}
		return -1
	}
	isOpenEnded := strings.Contains(after, "+") // "65+" is a class
	before, after = strings.TrimSpace(strings.Map(strip, before)), strings.TrimSpace(strings.Map(strip, after))
	if isOpenEnded || brackets != 0 && brackets != 2 || minuses+brackets/2 > 1 || before != "" && after != "" {
		return 0, "", false
	}
	unit, sign = before+after, float64(1-2*(minuses+brackets/2))
	isSign := unit == "%" || len(unit) <= 6 && strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '°' })
	isWord := isSpaced && len(after) <= 5 && !strings.ContainsFunc(after, func(r rune) bool { return !unicode.IsLetter(r) && r != '/' }) &&
		monthNamed(after) == 0 && !strings.EqualFold(after, "am") && !strings.EqualFold(after, "pm")
	return sign, unit, unit == "" || isSign || after != "" && isWord || isCurrencyCode(before)
}

func isCurrencyCode(text string) bool {
	return len(text) == 3 && naming.Among(text, "USD EUR GBP JPY CHF CAD AUD NZD INR CNY SEK NOK DKK PLN BRL MXN ZAR")
}

// readDigits takes digits in groups of three, or of two before the last as in India.
func readDigits(text string, mark, separator rune) (float64, bool) {
	var room [48]byte
	plain, run, groups, inFraction := room[:0], 0, 0, false
	endsWell := func() bool { return inFraction || groups == 0 || run == 3 }
	for i, r := range text {
		switch {
		case isDigit(r):
			plain, run = append(plain, byte(r)), run+1
		case r == mark && !inFraction && endsWell():
			plain, inFraction = append(plain, '.'), true
		case (r == 'e' || r == 'E') && groups == 0 && (inFraction || strings.ContainsAny(text[i:], "+-")):
			value, err := strconv.ParseFloat(string(plain)+text[i:], 64)
			return value, err == nil
		case (r == separator || r == '\'' || r == '’' || unicode.IsSpace(r)) && !inFraction && run > 0 && run <= 3 && plain[0] != '0' && (groups == 0 || run > 1):
			run, groups = 0, groups+1
		default:
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	return value, err == nil && endsWell()
}

// roundOff drops the last digits, in which 0.07 * 100 is not 7.
func roundOff(value float64) float64 {
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64); err == nil && !math.IsInf(rounded, 0) {
		return rounded
	}
	return value
}
