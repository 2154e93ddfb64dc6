// Package when reads a time range from English words, such as "last month",
// "since 9am" or "between March and May 2025". docs/instructions.md lists the forms.
package when

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Range holds From and not To. A zero end is open.
type Range struct{ From, To time.Time }

// An AmbiguousError is for a date whose day and month could be either way round.
type AmbiguousError struct {
	Date string
	// Readings are what it may mean, as ISO dates.
	Readings [2]string
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("the date %q could be %s or %s: write one of those", e.Date, e.Readings[0], e.Readings[1])
}

// ErrBackwards is for a range whose ends can be read, but are in the wrong order.
var ErrBackwards = errors.New("it ends before it starts")

const maxLength = 200

// Parse reads the whole of text as a range, in now's location.
func Parse(text string, now time.Time) (Range, error) {
	if len(text) > maxLength {
		return Range{}, fmt.Errorf("a time range can have at most %d characters, and this has %d", maxLength, len(text))
	}
	p := parser{now: now, today: dayUnit.start(wallClock(now))}
	found, ok := p.whole(split(text))
	switch {
	case p.ambiguous != nil && ok:
		return Range{}, p.ambiguous
	case !ok:
		return Range{}, fmt.Errorf("cannot read %q as a time range: write it like \"last 30 days\", \"March 2025\" or \"2025-03-01 to 2025-03-09\"", text)
	case !found.From.IsZero() && !found.To.IsZero() && found.To.Before(found.From):
		return Range{}, fmt.Errorf("cannot use the time range %q: %w", text, ErrBackwards)
	}
	return found, nil
}

type parser struct {
	now       time.Time
	today     time.Time // on the wall clock
	ambiguous *AmbiguousError
}

func (p *parser) whole(w words) (Range, bool) {
	w, _ = w.after("in", "on", "at", "during", "for", "over", "within", "throughout")
	if w.is("all time", "ever", "all times") {
		return Range{}, true
	}
	if one, ok := p.period(w); ok && !one.onlyAnEnd {
		return p.latest(one, p.now), true
	}
	if found, ok := p.twoEnded(w); ok {
		return found, true
	}
	return p.openEnded(w)
}

func (p *parser) openEnded(w words) (Range, bool) {
	rest, onwards := w.before("onwards", "onward", "on", "or later", "and later", "or after")
	if onwards {
		rest, _ = rest.after("from")
		found, ok := p.end(rest)
		return Range{From: found.From}, ok
	}
	if rest, ok := w.before("or earlier", "and earlier", "or before"); ok {
		found, ok := p.end(rest)
		return Range{To: found.To}, ok
	}
	if rest, ok := w.after("since", "starting from", "starting in", "starting on", "starting", "on or after"); ok {
		found, ok := p.end(rest)
		return Range{From: found.From}, ok
	}
	if rest, ok := w.after("after", "later than"); ok {
		found, ok := p.end(rest)
		return Range{From: found.To}, ok
	}
	if rest, ok := w.after("before", "prior to", "earlier than"); ok {
		found, ok := p.end(rest)
		return Range{To: found.From}, ok
	}
	if rest, ok := w.after("until", "till", "through", "up to", "up until", "on or before"); ok {
		found, ok := p.end(rest)
		return Range{To: found.To}, ok
	}
	// "Orders from March" are March's, but nobody means one hour by "from 9am".
	if rest, ok := w.after("from"); ok {
		if one, ok := p.period(rest); ok && !one.onlyAnEnd {
			found := p.latest(one, p.now)
			if one.instant {
				found.To = time.Time{}
			}
			return found, true
		}
	}
	return Range{}, false
}

// end reads the only end of an open range.
func (p *parser) end(w words) (Range, bool) {
	one, ok := p.period(w)
	if !ok || one.bareNumber {
		return Range{}, false
	}
	return p.latest(one.asEnd(), p.now), true
}

func (p *parser) twoEnded(w words) (Range, bool) {
	w, _ = w.before("inclusive")
	// The day may come first, as in "yesterday from 9am to 5pm".
	var day words
	if i := slices.IndexFunc(w, func(word string) bool { return word == "from" || word == "between" }); i > 0 {
		day, w = w[:i], w[i:]
		if one, ok := p.period(day); !ok || !one.isDate {
			return Range{}, false
		}
	}
	links := []string{"to", "until", "till", "through", "thru", "up to", "-"}
	if w.first() == "between" {
		links = append(links, "and")
	}
	w, _ = w.after("from", "between", "since")
	for i := 1; i < len(w); i++ {
		right, linked := w[i:].after(links...)
		if !linked {
			continue
		}
		left := slices.Concat(day, w[:i])
		// "March 3 to 9, 2025" has its month on one side and its year on the other.
		if month := monthNamed(left.first()); month != 0 && len(right) == 2 && dayNumber(right[0]) != 0 && yearNumber(right[1]) != 0 {
			right = slices.Concat(left[:1], right)
		}
		first, firstOK := p.period(left)
		last, lastOK := p.period(right)
		if firstOK && lastOK && (!first.bareNumber || last.isDate) && (!last.bareNumber || first.isDate) {
			return p.span(first.asEnd(), last.asEnd()), true
		}
	}
	return Range{}, false
}

// span places the end that says more, and then the other one next to it.
func (p *parser) span(first, last period) Range {
	fromFirst := first.cycle > last.cycle || first.cycle == dayUnit && last.cycle == dayUnit
	if fromFirst {
		from := p.latest(first, p.now).From
		return Range{from, p.earliest(last, from).To}
	}
	end := p.latest(last, p.now)
	within := end.To.Add(-time.Nanosecond)
	return Range{p.latest(first, within).From, end.To}
}

// words are the lower-case parts of a text.
type words []string

func (w words) first() string {
	if len(w) == 0 {
		return ""
	}
	return w[0]
}

func (w words) is(phrases ...string) bool { return slices.Contains(phrases, strings.Join(w, " ")) }

// after drops the first of the phrases that w starts with.
func (w words) after(phrases ...string) (words, bool) {
	for _, phrase := range phrases {
		if n := strings.Count(phrase, " ") + 1; n <= len(w) && w[:n].is(phrase) {
			return w[n:], true
		}
	}
	return w, false
}

// before drops the first of the phrases that w ends with.
func (w words) before(phrases ...string) (words, bool) {
	for _, phrase := range phrases {
		if n := len(w) - strings.Count(phrase, " ") - 1; n >= 0 && w[n:].is(phrase) {
			return w[:n], true
		}
	}
	return w, false
}
