package when

import "time"

// Calendar arithmetic is done on the wall clock, held as UTC, where every day has
// 24 hours. Only the results are put in the user's zone.

type unit int

const (
	secondUnit unit = iota
	minuteUnit
	hourUnit
	dayUnit
	weekUnit
	monthUnit
	quarterUnit
	yearUnit
	never // the cycle of a period that comes once
)

func (u unit) duration() time.Duration {
	return [...]time.Duration{time.Second, time.Minute, time.Hour, 24 * time.Hour, 7 * 24 * time.Hour}[u]
}

func (u unit) months() int { return [...]int{1, 3, 12}[u-monthUnit] }

func (u unit) start(wall time.Time) time.Time {
	if u <= weekUnit {
		return wall.Truncate(u.duration()) // the zero time is a Monday
	}
	return date(wall.Year(), wall.Month()-(wall.Month()-1)%time.Month(u.months()), 1)
}

// add keeps to the month that it lands in: a month before 31 March is February's last day.
func (u unit) add(wall time.Time, n int) time.Time {
	switch {
	case u < dayUnit:
		return wall.Add(time.Duration(n) * u.duration())
	case u <= weekUnit:
		return wall.AddDate(0, 0, n*int(u.duration()/dayUnit.duration()))
	}
	moved := wall.AddDate(0, n*u.months(), 0)
	if moved.Day() != wall.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

func date(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// local gives the moment at which the user's clock shows wall, or jumps over it.
func (p *parser) local(wall time.Time) time.Time {
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), p.now.Location())
	start, end := t.ZoneBounds()
	switch shown := wallClock(t); {
	case shown.Before(wall):
		return end
	case shown.After(wall):
		return start
	}
	return t
}

// lasting is the n units from a time on the wall clock.
func (p *parser) lasting(wall time.Time, n int, u unit) Range {
	return Range{p.local(wall), p.local(u.add(wall, n))}
}

// calendar is the whole unit that is n after the present one.
func (p *parser) calendar(u unit, n int) Range {
	wall := wallClock(p.now)
	if u < dayUnit {
		from := u.add(p.now.Add(-wall.Sub(u.start(wall))), n)
		return Range{from, u.add(from, 1)}
	}
	return p.lasting(u.add(u.start(wall), n), 1, u)
}

// fromNow counts hours as time that passes, and days by the calendar.
func (p *parser) fromNow(u unit, n int) time.Time {
	if u < dayUnit {
		return u.add(p.now, n)
	}
	return p.local(u.add(wallClock(p.now), n))
}

// A period is a stretch of time that may come round again, as March does.
type period struct {
	cycle unit
	// in finds it in the cycle that starts at a time on the wall clock, if it is there.
	in func(start time.Time) (Range, bool)
	// instant means that, as the end of a range, only its start counts.
	instant bool
	// mark, if set, replaces it as the end of a range.
	mark                          *Range
	isDate, onlyAnEnd, bareNumber bool
}

func once(r Range) period {
	return period{cycle: never, in: func(time.Time) (Range, bool) { return r, true }}
}

func (one period) asEnd() period {
	if one.mark != nil {
		return once(*one.mark)
	}
	if in := one.in; one.instant {
		one.in = func(start time.Time) (Range, bool) {
			r, ok := in(start)
			return Range{r.From, r.From}, ok
		}
	}
	return one
}

// latest finds the last time that a period began, up to t.
func (p *parser) latest(one period, t time.Time) Range {
	return one.search(t, -1, func(r Range) bool { return !r.From.After(t) })
}

// earliest finds the first time that a period ends, after t.
func (p *parser) earliest(one period, t time.Time) Range {
	return one.search(t, 1, func(r Range) bool { return r.To.After(t) })
}

func (one period) search(t time.Time, step int, fits func(Range) bool) Range {
	if one.cycle == never {
		r, _ := one.in(t)
		return r
	}
	const longestWait = 9 // years, for 29 February
	var r Range
	for n := range longestWait {
		if found, ok := one.in(one.cycle.add(one.cycle.start(wallClock(t)), n*step)); ok {
			if r = found; fits(r) {
				break
			}
		}
	}
	return r
}
