package when

import (
	"slices"
	"strings"
	"time"
)

// dated reads what the calendar names: a year, a part of one, a date or a weekday.
func (p *parser) dated(w words) (period, bool) {
	w, _ = w.after("the")
	w, _ = w.after("month of", "all of")
	if rest, ok := w.after("calendar year", "year"); ok && len(rest) == 1 && yearNumber(rest[0]) != 0 {
		w = rest
	}
	if rest, ok := w.after("week of", "week starting", "week beginning"); ok {
		day, ok := p.period(rest)
		if !ok || !day.isDate {
			return period{}, false
		}
		return once(p.lasting(weekUnit.start(wallClock(p.latest(day, p.now).From)), 1, weekUnit)), true
	}
	if len(w) == 1 {
		if year := yearNumber(w[0]); year != 0 {
			return once(p.lasting(date(year, 1, 1), 1, yearUnit)), true
		}
		if day := dayNumber(w[0]); day != 0 && w[0] < "a" {
			return period{cycle: monthUnit, bareNumber: ordinal(w[0]) == 0, onlyAnEnd: ordinal(w[0]) == 0, in: func(month time.Time) (Range, bool) {
				wall := dayUnit.add(month, day-1)
				return p.lasting(wall, 1, dayUnit), wall.Day() == day
			}}, true
		}
		if one, ok := p.inDigits(w[0]); ok {
			return one, true
		}
	}
	if year, rest := p.takeYear(w); year != 0 {
		one, ok := p.yearly(rest)
		if !ok {
			return period{}, false
		}
		return one.within(date(year, 1, 1))
	}
	if one, ok := p.recurring(w); ok {
		return one, true
	}
	return p.particular(w)
}

// particular reads "last March", "this Friday" and "Monday last week".
func (p *parser) particular(w words) (period, bool) {
	rest, last := w.after("last", "this past")
	if !last {
		rest, _ = w.after("this")
	}
	if one, ok := p.recurring(rest); ok {
		if !last {
			return one.within(one.cycle.start(p.today))
		}
		r := p.latest(one, p.now)
		if r.To.After(p.now) {
			r = p.latest(one, r.From.Add(-time.Second))
		}
		return one.within(one.cycle.start(wallClock(r.From)))
	}
	for back, phrase := range []string{"this week", "last week"} {
		if rest, ok := w.before("of "+phrase, phrase); ok {
			if one, ok := p.recurring(rest); ok && one.cycle == weekUnit {
				return one.within(weekUnit.add(weekUnit.start(p.today), -back))
			}
		}
	}
	return period{}, false
}

// within fixes a period in the cycle that starts at a time on the wall clock.
func (one period) within(start time.Time) (period, bool) {
	r, ok := one.in(start)
	fixed := once(r)
	fixed.isDate = one.isDate
	return fixed, ok
}

func (p *parser) takeYear(w words) (int, words) {
	for back, phrase := range []string{"this year", "last year"} {
		if rest, ok := w.before("of the "+phrase, "of "+phrase, phrase); ok {
			return p.today.Year() - back, rest
		}
	}
	if len(w) < 2 {
		return 0, w
	}
	if year := yearNumber(w[len(w)-1]); year != 0 {
		rest, _ := w[:len(w)-1].before("of", "in", "-", "/")
		return year, rest
	}
	if rest, ok := w[:len(w)-1].before("'", "’"); ok && len(w[len(w)-1]) == 2 {
		return yearNumber("20" + w[len(w)-1]), rest
	}
	rest, _ := w[1:].after("-")
	return yearNumber(w[0]), rest
}

func (p *parser) recurring(w words) (period, bool) {
	if day, ok := weekdayNamed(w.first()); ok && len(w) == 1 {
		return period{cycle: weekUnit, isDate: true, in: func(monday time.Time) (Range, bool) {
			return p.lasting(dayUnit.add(monday, day), 1, dayUnit), true
		}}, true
	}
	return p.yearly(w)
}

func (p *parser) yearly(w words) (period, bool) {
	w = slices.DeleteFunc(slices.Clone(w), func(word string) bool { return word == "the" || word == "of" })
	if len(w) == 3 && w[1] == "-" && monthNamed(w[2]) != 0 && dayNumber(w[0]) != 0 {
		w = words{w[0], w[2]}
	}
	var nth, months int
	switch {
	case len(w) == 1 && monthNamed(w[0]) != 0:
		nth, months = int(monthNamed(w[0])), 1
	case len(w) == 1 && len(w[0]) == 2 && w[0][0] == 'q':
		nth, months = Count(w[0][1:]), 3
	case len(w) == 1 && len(w[0]) == 2 && w[0][0] == 'h':
		nth, months = Count(w[0][1:]), 6
	case len(w) != 2:
	case w[1] == "quarter":
		nth, months = ordinal(w[0]), 3
	case w[0] == "quarter":
		nth, months = Count(w[1]), 3
	case w[1] == "half":
		nth, months = ordinal(w[0]), 6
	case monthNamed(w[0]) != 0:
		return p.anniversary(monthNamed(w[0]), dayNumber(w[1]))
	default:
		return p.anniversary(monthNamed(w[1]), dayNumber(w[0]))
	}
	return period{cycle: yearUnit, in: func(year time.Time) (Range, bool) {
		return p.lasting(monthUnit.add(year, (nth-1)*months), months, monthUnit), true
	}}, nth > 0 && nth*months <= 12
}

func (p *parser) anniversary(month time.Month, day int) (period, bool) {
	const leapYear = 2000
	return period{cycle: yearUnit, isDate: true, in: func(year time.Time) (Range, bool) {
		return p.lasting(date(year.Year(), month, day), 1, dayUnit), exists(year.Year(), month, day)
	}}, exists(leapYear, month, day)
}

func exists(year int, month time.Month, day int) bool {
	d := date(year, month, day)
	return d.Month() == month && d.Day() == day
}

// inDigits reads 2025-03-09, 2025-03, and 25/12/2025 or 12/25/2025.
func (p *parser) inDigits(word string) (period, bool) {
	parts := strings.FieldsFunc(word, func(r rune) bool { return r == '-' || r == '/' || r == '.' })
	if len(parts) < 2 {
		return period{}, false
	}
	year, month, day := yearNumber(parts[0]), Count(parts[1]), Count(parts[len(parts)-1])
	switch {
	case year != 0 && len(parts) == 2:
		return once(p.lasting(date(year, time.Month(month), 1), 1, monthUnit)), month >= 1 && month <= 12 && word[4] == '-'
	case len(parts) != 3:
		return period{}, false
	case year == 0:
		if year, day = yearNumber(parts[2]), Count(parts[0]); year == 0 {
			return period{}, false
		}
		if month > 12 {
			month, day = day, month
		} else if day <= 12 && day != month {
			p.ambiguous = &AmbiguousError{word, [2]string{
				date(year, time.Month(day), month).Format(time.DateOnly), date(year, time.Month(month), day).Format(time.DateOnly),
			}}
		}
	}
	one, _ := p.anniversary(time.Month(month), day)
	return one.within(date(year, 1, 1))
}
