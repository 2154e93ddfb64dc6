package when

import (
	"slices"
	"time"
)

// period reads one stretch of time, with no "from" or "to".
func (p *parser) period(w words) (period, bool) {
	if len(w) == 0 {
		return period{}, false
	}
	for _, form := range []func(words) (period, bool){p.named, p.toDate, p.counted, p.ago, p.edge, p.dated, p.timeOfDay} {
		if one, ok := form(w); ok {
			return one, true
		}
	}
	return period{}, false
}

func (p *parser) named(w words) (period, bool) {
	day := func(n int) (period, bool) {
		one := once(p.calendar(dayUnit, n))
		one.isDate = true
		return one, true
	}
	switch w, _ = w.after("the"); {
	case w.is("now", "date", "present"):
		one := once(Range{p.now, p.now})
		one.onlyAnEnd = true
		return one, true
	case w.is("today", "earlier today"):
		return day(0)
	case w.is("yesterday"):
		return day(-1)
	case w.is("tomorrow"):
		return day(1)
	case w.is("day before yesterday"):
		return day(-2)
	case w.is("last night", "overnight"):
		return once(p.lasting(hourUnit.add(p.today, -6), 12, hourUnit)), true
	case w.is("tonight"):
		return once(p.lasting(hourUnit.add(p.today, 18), 12, hourUnit)), true
	case w.is("this weekend"):
		return once(p.lasting(dayUnit.add(weekUnit.start(p.today), 5), 2, dayUnit)), true
	case w.is("last weekend"):
		return once(p.lasting(dayUnit.add(weekUnit.start(p.today), -2), 2, dayUnit)), true
	}
	if rest, ok := w.before("before last"); ok && len(rest) == 1 {
		if u, ok := unitNamed(rest[0]); ok {
			return once(p.calendar(u, -2)), true
		}
	}
	return period{}, false
}

func (p *parser) toDate(w words) (period, bool) {
	w, _ = w.after("the")
	if i := slices.Index([]string{"wtd", "mtd", "qtd", "ytd"}, w.first()); i >= 0 && len(w) == 1 {
		return once(Range{p.calendar(weekUnit+unit(i), 0).From, p.now}), true
	}
	rest, ok := w.before("to date", "so far")
	if !ok {
		rest, ok = w.after("so far in", "so far")
	}
	if !ok {
		return period{}, false
	}
	if u, ok := unitNamed(rest.first()); ok && len(rest) == 1 {
		return once(Range{p.calendar(u, 0).From, p.now}), true
	}
	one, ok := p.period(rest)
	if !ok || one.bareNumber {
		return period{}, false
	}
	return once(Range{p.latest(one, p.now).From, p.now}), true
}

// counted reads "this week", "last month", "the past hour" and "last 3 full months".
func (p *parser) counted(w words) (period, bool) {
	w, definite := w.after("the")
	w, _ = w.after("most")
	if len(w) > 1 && w[:2].is("this past") {
		w = w[1:]
	}
	which := w.first()
	w, ok := w.after("this", "current", "last", "past", "previous", "prior", "preceding", "trailing", "rolling", "recent", "latest", "next", "coming")
	if !ok {
		return period{}, false
	}
	n, w := count(w)
	w, whole := w.after("full calendar", "full", "whole", "complete", "completed", "calendar")
	switch {
	case n == 0 && w.is("fortnight"):
		n, w = 2, words{"weeks"}
	case n == 0 && w.is("half hour", "half an hour"):
		n, w = 30, words{"minutes"}
	case n == 0 && w.is("decade"):
		n, w = 10, words{"years"}
	}
	u, ok := unitNamed(w.first())
	if !ok || len(w) != 1 || n == 0 && w[0][len(w[0])-1] == 's' || u >= monthUnit && n*u.months() > 12000 {
		return period{}, false
	}
	rolling := n > 0 || u <= dayUnit && which == "last" || definite && which == "last" ||
		which == "past" || which == "trailing" || which == "rolling"
	switch which {
	case "this", "current":
		return once(p.calendar(u, 0)), n == 0
	case "next", "coming":
		if whole || n == 0 && !definite {
			return once(Range{p.calendar(u, 1).From, p.calendar(u, max(n, 1)).To}), true
		}
		return once(Range{p.now, p.fromNow(u, max(n, 1))}), true
	case "recent", "latest":
		if n == 0 { // it could be this one, the last, or the last that has data
			return period{}, false
		}
	}
	if n = max(n, 1); rolling && !whole {
		return once(Range{p.fromNow(u, -n), p.now}), true
	}
	return once(Range{p.calendar(u, -n).From, p.calendar(u, 0).From}), true
}

// ago reads "3 weeks ago": alone that calendar week, and as an end that day.
func (p *parser) ago(w words) (period, bool) {
	w, isAgo := w.before("ago")
	n, w := count(w)
	u, ok := unitNamed(w.first())
	if !isAgo || !ok || n == 0 || len(w) != 1 || u >= monthUnit && n*u.months() > 12000 {
		return period{}, false
	}
	one, then := once(p.calendar(u, -n)), p.fromNow(u, -n)
	one.mark, one.isDate = &Range{then, then}, u == dayUnit
	if u >= dayUnit {
		*one.mark = p.lasting(dayUnit.start(wallClock(then)), 1, dayUnit)
	}
	return one, true
}

// edge reads "the start of the month" and "the end of 2025".
func (p *parser) edge(w words) (period, bool) {
	w, _ = w.after("the")
	rest, ok := w.after("start of", "beginning of", "end of")
	if !ok {
		return period{}, false
	}
	if len(rest) == 2 && rest[0] == "the" {
		rest = words{"this", rest[1]}
	}
	whole, ok := p.period(rest)
	return period{cycle: whole.cycle, onlyAnEnd: true, in: func(start time.Time) (Range, bool) {
		r, ok := whole.in(start)
		if w[0] == "end" {
			return Range{r.To, r.To}, ok
		}
		return Range{r.From, r.From}, ok
	}}, ok && !whole.bareNumber
}
