package when

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d{4}[-/.]\d\d?[-/.]\d\d?t?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?(?:/\d\d)?\b|\d{4}-\d\d\b|` +
		`\d\d?(?::\d\d){1,2}|\d+(?:st|nd|rd|th)\b|[qh]\d\b|\d+(?:\.\d+)?|\pL+|\.\.|[^\s\pZ,.]`)
})

var spellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("–", "-", "—", "-", "a.m.", "am", "p.m.", "pm", "'s", "", "’s", "", "-to-date", " to date")
})

func split(text string) words {
	found := wordPattern().FindAllString(spellings().Replace(strings.ToLower(text)), -1)
	for i, word := range found {
		if word == ".." {
			found[i] = "-"
		} else if len(word) > 8 && word[0] <= '9' {
			found[i] = strings.TrimSuffix(word, "t") // as in 2025-03-01T09:00
		}
	}
	return found
}

// Count reads a whole number from 1 to 99999, in digits or as one English word. It is 0 for anything else.
func Count(word string) int {
	if n, err := strconv.Atoi(word); err == nil && len(word) <= 5 && word[0] >= '0' {
		return n
	}
	small := []string{
		"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}
	if i := slices.Index([]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"}, word); i >= 0 {
		return (i + 2) * 10
	}
	return slices.Index(small, word) + 1
}

// count takes a number from the front of w, and is 0 if there is none.
func count(w words) (int, words) {
	if rest, ok := w.after("a couple of", "couple of"); ok {
		return 2, rest
	}
	if rest, ok := w.after("a", "an"); ok {
		return 1, rest
	}
	n := Count(w.first())
	if n == 0 {
		return 0, w
	}
	if rest, _ := w[1:].after("-"); n >= 20 && n%10 == 0 && rest.first() >= "a" {
		if ones := Count(rest[0]); ones > 0 && ones < 10 {
			return n + ones, rest[1:]
		}
	}
	return n, w[1:]
}

func unitNamed(word string) (unit, bool) {
	for u, names := range [...]string{
		secondUnit: "second seconds sec secs", minuteUnit: "minute minutes min mins", hourUnit: "hour hours hr hrs h",
		dayUnit: "day days d", weekUnit: "week weeks wk wks w", monthUnit: "month months mo",
		quarterUnit: "quarter quarters qtr", yearUnit: "year years yr yrs y",
	} {
		if slices.Contains(strings.Fields(names), word) {
			return unit(u), true
		}
	}
	return 0, false
}

func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] || word == "sept" && month == time.September {
			return month
		}
	}
	return 0
}

// weekdayNamed counts from Monday.
func weekdayNamed(word string) (int, bool) {
	for day, names := range []string{"monday mon", "tuesday tue tues", "wednesday wed", "thursday thu thur thurs", "friday fri", "saturday sat", "sunday sun"} {
		if slices.Contains(strings.Fields(names), word) {
			return day, true
		}
	}
	return 0, false
}

// ordinal reads "third" or "3rd".
func ordinal(word string) int {
	if i := slices.Index([]string{"first", "second", "third", "fourth"}, word); i >= 0 {
		return i + 1
	}
	for _, suffix := range []string{"st", "nd", "rd", "th"} {
		if digits, ok := strings.CutSuffix(word, suffix); ok && digits < ":" {
			return Count(digits)
		}
	}
	return 0
}

func dayNumber(word string) int {
	n := ordinal(word)
	if n == 0 && len(word) <= 2 {
		n = Count(word)
	}
	if n > 31 {
		return 0
	}
	return n
}

// yearNumber is narrow, so that other numbers are not taken for years.
func yearNumber(word string) int {
	if n := Count(word); len(word) == 4 && n >= 1800 && n < 2200 {
		return n
	}
	return 0
}
