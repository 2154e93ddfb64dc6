package views

import (
	"fmt"
	"slices"
	"time"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// A step is the width of a time series' buckets: a length, or else some months.
type step struct {
	name   string
	length time.Duration
	months int
}

func steps() []step {
	return []step{
		{name: "second", length: time.Second}, {name: "minute", length: time.Minute},
		{name: "5 minutes", length: 5 * time.Minute}, {name: "15 minutes", length: 15 * time.Minute},
		{name: "hour", length: time.Hour}, {name: "day", length: day}, {name: "week", length: week},
		{name: "month", months: 1}, {name: "quarter", months: 3}, {name: "year", months: 12},
	}
}

// stepNamed returns the finest step for any other name.
func stepNamed(name string) step {
	all := steps()
	return all[max(0, slices.IndexFunc(all, func(s step) bool { return s.name == name }))]
}

// span is about how long the step is.
func (s step) span() time.Duration { return s.length + time.Duration(s.months)*730*time.Hour }

// widen returns the first step from s on of which a period has at most so many.
func (s step) widen(from, to time.Time, most int) step {
	for _, wider := range steps() {
		if wider.span() >= s.span() {
			if s = wider; to.Unix()-from.Unix() <= int64(most)*int64(s.span()/time.Second) {
				break
			}
		}
	}
	return s
}

// isCalendar is true for the steps that follow the wall clock through a change of offset.
func (s step) isCalendar() bool { return s.span() >= day }

func (s step) start(t time.Time) time.Time {
	year, month, date := t.Date()
	switch {
	case s.months > 0:
		return midnight(year, month-(month-1)%time.Month(s.months), 1, t.Location())
	case s.length == week:
		return midnight(year, month, date-(int(t.Weekday())+6)%7, t.Location())
	case s.length == day:
		return midnight(year, month, date, t.Location())
	}
	_, seconds := t.Zone()
	offset := time.Duration(seconds) * time.Second
	return t.Add(offset).Truncate(s.length).Add(-offset)
}

// midnight is the first moment of a day, even where daylight saving skips 00:00.
func midnight(year int, month time.Month, date int, zone *time.Location) time.Time {
	t := time.Date(year, month, date, 0, 0, 0, 0, zone)
	if t.Hour() == 23 {
		return t.Add(time.Hour)
	}
	return t
}

// next returns the start of the step after the one that starts at t.
func (s step) next(t time.Time) time.Time { return s.start(t.Add(s.span() * 3 / 2)) }

func (s step) id(t time.Time) string {
	if s.isCalendar() {
		return t.Format(time.DateOnly)
	}
	return t.Format(time.RFC3339)
}

func (s step) label(t time.Time) string {
	switch s.name {
	case "year":
		return t.Format("2006")
	case "quarter":
		return fmt.Sprintf("Q%d %d", (t.Month()+2)/3, t.Year())
	case "month":
		return t.Format("Jan 2006")
	case "week", "day":
		return t.Format("2 Jan 2006")
	case "second":
		return t.Format("2 Jan 15:04:05")
	}
	return t.Format("2 Jan 15:04")
}
