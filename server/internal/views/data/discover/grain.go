package discover

import (
	"strings"
	"time"
)

// grainOf returns the longest step that wall-clock times all begin, or all end, or ""
// if they have times of day or are too few or too many to tell.
func grainOf(values map[string]bool) string {
	const fewest = 3
	if len(values) < fewest {
		return ""
	}
	// Each is the greatest number of months of which all the days are the first, or the last.
	begin, end := 12, 12
	for value := range values {
		date := value[:min(len(value), len(time.DateOnly))]
		day, err := time.Parse(time.DateOnly, date)
		if err != nil || strings.Trim(value[len(date):], " T0:.") != "" {
			return ""
		}
		begin, end = min(begin, monthsBegun(day)), min(end, monthsBegun(day.AddDate(0, 0, 1)))
	}
	return map[int]string{0: "day", 1: "month", 3: "quarter", 12: "year"}[max(begin, end)]
}

func monthsBegun(day time.Time) int {
	switch {
	case day.Day() != 1:
		return 0
	case day.Month() == time.January:
		return 12
	case day.Month()%3 == 1:
		return 3
	}
	return 1
}
