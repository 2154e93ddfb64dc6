package discover

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/data/load"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
)

// becomeTime reports whether the column can be one. Instants that are all midnight are
// days, which are the same in every zone.
func (f *field) becomeTime(hint load.Hint) bool {
	c := f.column
	isText, isOfDays := c.Times > 0 && c.Times == c.Filled(), c.Filled() > 0 && !c.HasClock && !hint.HasClock
	isZoned := isText && (c.HasZone || c.IsUTC && c.Layout != time.DateOnly)
	switch {
	case isZoned && isOfDays:
		f.becomeDays("substr("+f.SQL+", 1, 10)", c.First, c.Last, func(text string) string { return text[:min(len(text), len(time.DateOnly))] })
	case isZoned:
		f.SQL, f.Scale = "unixepoch("+f.SQL+")", 1
	case isText && c.Layout == "":
		f.SQL, f.Layout, f.Grain = "datetime("+f.SQL+")", time.DateTime, grainOf(c.Values)
	case isText:
		f.Layout, f.Extent = c.Layout, []any{c.First, c.Last}
		f.Grain = cmp.Or(hint.Grain, grainOf(c.Values), map[string]string{time.DateOnly: "day", "2006-01": "month"}[c.Layout])
	case c.Numbers() < c.Filled():
		return false
	case c.Filled() > 0 && c.Least >= 1000 && c.Most < 3000:
		if f.Layout, f.Grain = "2006", "year"; c.Numerals < c.Filled() {
			f.SQL = "CAST(CAST(" + f.SQL + " AS INTEGER) AS TEXT)"
		}
	default:
		f.becomeUnixTime(isOfDays)
	}
	return true
}

func (f *field) becomeUnixTime(isOfDays bool) {
	c := f.column
	scale := max(profile.ScaleOf(c.Most), 1)
	if c.Numerals+c.Reals > 0 {
		f.SQL = "CAST(" + f.SQL + " AS INTEGER)"
	}
	if isOfDays {
		f.becomeDays(fmt.Sprintf("date(%s / %d, 'unixepoch')", f.SQL, scale), fmt.Sprint(c.Least), fmt.Sprint(c.Most), func(text string) string {
			number, _ := strconv.ParseFloat(text, 64) // the profile has found it to be one
			return time.Unix(int64(number)/scale, 0).UTC().Format(time.DateOnly)
		})
	} else if f.Scale = scale; c.Filled() > 0 {
		f.Extent = []any{c.Least, c.Most}
	}
}

// becomeDays takes SQL that gives a row's date, and a function that does so for a stored value.
func (f *field) becomeDays(sql, first, last string, dateOf func(stored string) string) {
	dates := map[string]bool{}
	for value := range f.column.Values {
		dates[dateOf(value)] = true
	}
	f.SQL, f.Layout, f.Grain, f.Extent = sql, time.DateOnly, cmp.Or(grainOf(dates), "day"), []any{dateOf(first), dateOf(last)}
}
