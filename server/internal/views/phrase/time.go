package phrase

import (
	"errors"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

func (r *reading) readTime() {
	for i := range len(r.pieces) {
		p, next := r.at(i), r.at(i+1)
		// In "closed last week" and "closed per day", closed is a time before it is a status.
		dates := next.is(timeRange, stepAdverb, stepNoun) || next.kind == by && r.at(i+2).kind == stepNoun
		if p.kind == valueName && dates && r.isVerbAt(i) && r.alsoNamesTime(p) {
			r.cost += partCost + rootCost + 1
		}
		if p.isField(schema.Time) && hasVerbEnding(r.word(p)) && !r.isVerbAt(i) {
			r.cost++
		}
		if p.isField(schema.Time) && dates && (r.at(i-1).kind != by || next.kind == stepNoun) {
			r.useTime(r.take(i))
		}
	}
	for i := r.find(timeRange); i >= 0; i = r.find(timeRange) {
		before, p := r.at(i-1), r.take(i)
		if step := r.stepOf(p); before.kind == by && p.lead == "of" && step != schema.AutoStep { // "each of the last 6 months"
			r.useStep(p, step)
			r.drop(i-1, i)
		}
		switch {
		case before.is(not, versus) || r.spec.When != "":
			r.refuse("A view has one time range, so it cannot compare, join or leave out %q. Ask for one range that covers all, by month or by year.", p.arg)
			if before.is(not, versus, and, or) {
				r.drop(i-1, i)
			}
		case r.has(compare) && slices.Contains(strings.Fields(p.arg), "to") && !naming.Among(r.tokens[p.from].word, "from since between year month quarter week"):
			r.doubt("A view cannot compare two time ranges, and %q may be two.", p.arg)
		}
		r.spec.When = p.arg
		_, err := when.Parse(p.arg, r.now)
		if both, ok := errors.AsType[*when.AmbiguousError](err); ok {
			r.spec.When = r.settleDates(p.arg, both)
		} else if err != nil {
			r.refuse("The time range %q ends before it starts.", p.arg)
		}
	}
}

// settleDates takes every date that could be either way round in the same way.
func (r *reading) settleDates(text string, first *when.AmbiguousError) string {
	way := r.choose(2)
	for both, ok := first, true; ok && strings.Contains(text, both.Date); {
		text = strings.ReplaceAll(text, both.Date, both.Readings[way])
		_, err := when.Parse(text, r.now)
		if both, ok = errors.AsType[*when.AmbiguousError](err); !ok && err != nil {
			r.fail("The time range %q ends before it starts.", text)
		}
	}
	return text
}

// isVerbAt is true of "were closed", and not of "in closed" or "status is closed".
func (r *reading) isVerbAt(i int) bool {
	before := r.at(i - 1)
	if before.kind == is {
		before = r.at(i - 2)
	}
	return hasVerbEnding(r.word(r.at(i))) && !before.is(not, or, versus) && (before.field == nil || before.field != r.at(i).field) &&
		!naming.Among(r.at(i).lead, "in for")
}

func (r *reading) alsoNamesTime(p piece) bool {
	v := vocabularyOf(r.table)
	return slices.ContainsFunc(slices.Concat(v.names[key(r.tokens[p.from:p.to])], v.roots[root(r.word(p))]), func(m meaning) bool {
		return m.kind == fieldName && m.field.Role == schema.Time
	})
}

func (r *reading) useTime(p piece) {
	if r.timeField != nil && r.timeField != p.field {
		r.refuse("A view uses one time field. Do you mean %s or %s?", r.timeField.Called(), p.field.Called())
	}
	r.timeField = p.field
}

func (r *reading) useStep(p piece, step string) {
	switch r.spec.Every {
	case "", schema.AutoStep:
		r.spec.Every, r.step = step, p
	case step:
	default:
		if step != schema.AutoStep {
			r.doubt("A view has one time step, and this names both %s and %s.", r.spec.Every, step)
		}
	}
}

func (r *reading) stepOf(p piece) string {
	for _, k := range keywords()[r.tokens[p.to-1].word] {
		if k.kind == stepNoun {
			return k.arg
		}
	}
	return schema.AutoStep
}

func (r *reading) finishTime() {
	times := r.table.With(schema.Time)
	if len(times) == 0 && (r.spec.When != "" || r.spec.Every != "") {
		r.refuse("%s has no time field, so it has no time range or trend.", r.table.Called())
		r.cost += partCost + 1
	}
	if r.timeField != nil && r.timeField != times[0] {
		r.spec.Time = r.timeField.Name
	}
}

// isShort reports whether the range is counted in minutes or hours.
func (r *reading) isShort() bool {
	return slices.ContainsFunc(tokenize(strings.ToLower(r.spec.When)), func(t token) bool {
		return naming.Among(t.word, "minute minutes min mins hour hours hr hrs") || t.word == "h" && t.from > 0 && isDigit(rune(r.spec.When[t.from-1]))
	})
}
