package views

import (
	"fmt"
	"math"
	"strconv"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// numberOf reads a value of a query. JSON has no infinity, so that is no number.
func numberOf(value any) (float64, bool) {
	switch number := value.(type) {
	case int64:
		return float64(number), true
	case float64:
		return number, !math.IsInf(number, 0) && !math.IsNaN(number)
	}
	return 0, false
}

func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return formatNumber(value)
	}
	return fmt.Sprint(value)
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// round drops the noise of binary fractions, as in 0.30000000000000004.
func round(number float64) float64 { return roundTo(number, 14) }

// roundTo keeps so many significant digits, and all of a whole number.
func roundTo(number float64, digits int) float64 {
	if number == math.Trunc(number) {
		return number
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	return rounded
}

// readable gives a number to two decimals, or to four digits if it is small.
func readable(number float64) string {
	if math.Abs(number) < 10 {
		return formatNumber(roundTo(number, 4))
	}
	return formatNumber(math.Round(number*100) / 100)
}

func shorten(text string) string {
	if len(text) > maxTextBytes {
		text = okf.Truncate(text, maxTextBytes) + "…"
	}
	return okf.OneLine(text)
}

func each[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
