package when

import (
	"strings"
	"time"
)

// A clockTime is a part of a day.
type clockTime struct {
	start, length time.Duration
	instant       bool
}

// timeOfDay reads a clock time or a part of the day, with or without its day on either side.
func (p *parser) timeOfDay(w words) (period, bool) {
	if clock, ok := readClock(w); ok && clock.instant {
		return p.onDay(clock, period{cycle: dayUnit, in: func(day time.Time) (Range, bool) { return p.lasting(day, 1, dayUnit), true }}), true
	}
	for i := 1; i < len(w); i++ {
		for _, sides := range [][2]words{{w[:i], w[i:]}, {w[i:], w[:i]}} {
			clock, ok := readClock(sides[0])
			if !ok {
				continue
			}
			dayWords, _ := sides[1].after("on")
			if dayWords.is("this") && !clock.instant || clock.instant && dayWords.is(clock.partOfToday()) {
				dayWords = words{"today"}
			}
			for _, form := range []func(words) (period, bool){p.named, p.ago, p.dated} {
				if day, ok := form(dayWords); ok && day.isDate {
					return p.onDay(clock, day), true
				}
			}
		}
	}
	return period{}, false
}

func (c clockTime) partOfToday() string {
	return [...]string{"this morning", "this morning", "this afternoon", "this evening"}[c.start/(6*time.Hour)]
}

func (p *parser) onDay(clock clockTime, day period) period {
	return period{cycle: day.cycle, instant: clock.instant, in: func(start time.Time) (Range, bool) {
		r, ok := day.in(start)
		from := dayUnit.start(wallClock(r.From)).Add(clock.start)
		return Range{p.local(from), p.local(from.Add(clock.length))}, ok
	}}
}

func readClock(w words) (clockTime, bool) {
	switch w, _ = w.after("at"); {
	case w.is("morning"):
		return clockTime{0, 12 * time.Hour, false}, true
	case w.is("afternoon"):
		return clockTime{12 * time.Hour, 6 * time.Hour, false}, true
	case w.is("evening"):
		return clockTime{18 * time.Hour, 6 * time.Hour, false}, true
	case w.is("noon", "midday"):
		return clockTime{12 * time.Hour, time.Hour, true}, true
	case w.is("midnight"):
		return clockTime{0, time.Hour, true}, true
	case len(w) == 0 || len(w) > 2 || w[0] > ":":
		return clockTime{}, false
	}
	for layout, length := range map[string]time.Duration{
		"3 pm": time.Hour, "3:04 pm": time.Minute, "3:04:05 pm": time.Second, "15:04": time.Minute, "15:04:05": time.Second,
	} {
		if t, err := time.Parse(layout, strings.Join(w, " ")); err == nil {
			return clockTime{t.Sub(date(0, 1, 1)), length, true}, true
		}
	}
	return clockTime{}, false
}
