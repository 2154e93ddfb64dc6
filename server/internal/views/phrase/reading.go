package phrase

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A reading turns one path into a spec. Each pass takes out the pieces that it understands.
type reading struct {
	*sentence
	table  *schema.Table
	pieces []piece
	cost   int
	spec   schema.Spec

	// choices answer the calls to choose, and untried are the other answers.
	choices []int
	chosen  int
	untried [][]int

	// problem is why it must be asked about. isOffered means that spec is still worth offering.
	problem   string
	isOffered bool
	isBroken  bool

	all        []piece // as they were before any pass
	measures   []measure
	groups     []*schema.Field
	columns    []piece
	rank       *ranking
	thresholds []piece // the fields of comparisons that may be meant for a group's total
	step       piece
	isPerStep  bool
	timeField  *schema.Field
	compared   *piece
}

// brokenCost puts a reading that makes no sense behind all that do.
const brokenCost = 400

func (r *reading) read() {
	r.all = slices.Clone(r.pieces)
	r.spec.Table = r.table.Name
	for _, pass := range []func(){
		r.readTime, r.readSettings, r.readComparisons, r.readValues, r.dropModifiers,
		r.readRanking, r.readGroups, r.readMeasures, r.readRest, r.finish,
	} {
		if pass(); r.isBroken {
			r.cost += brokenCost + len(r.pieces)
			return
		}
	}
}

// choose picks one of n. The reading is run again for each of the others.
func (r *reading) choose(n int) int {
	if r.chosen == len(r.choices) {
		for other := 1; other < min(n, mostOptions); other++ {
			r.untried = append(r.untried, append(slices.Clone(r.choices), other))
		}
		r.choices = append(slices.Clone(r.choices), 0)
	}
	r.chosen++
	return r.choices[r.chosen-1]
}

// fail marks the reading as nonsense.
func (r *reading) fail(format string, args ...any) {
	if r.problem == "" {
		r.problem = fmt.Sprintf(format, args...)
	} else if !r.isBroken {
		r.cost -= unsupportedCost // what it cannot do is the better thing to say
	}
	r.isBroken, r.isOffered = true, false
}

// doubt marks the reading as sense that a spec cannot say. The spec is the nearest that it can.
func (r *reading) doubt(format string, args ...any) {
	if r.problem == "" {
		r.problem, r.isOffered = fmt.Sprintf(format, args...), true
	}
}

// refuse is like doubt, where nothing is near.
func (r *reading) refuse(format string, args ...any) {
	r.doubt(format, args...)
	r.isOffered = false
}

func (r *reading) misplaced(p piece) {
	r.fail("I cannot tell what %q does here. Say it another way.", r.text(p))
}

func (r *reading) text(p piece) string { return r.said(p.from, p.to) }

func (r *reading) word(p piece) string { return spelling(r.tokens[p.from:p.to]) }

func (r *reading) isPlural(p piece) bool { return isPlural(r.tokens[p.from:p.to]) }

// at is safe past either end.
func (r *reading) at(i int) piece {
	if i < 0 || i >= len(r.pieces) {
		return piece{}
	}
	return r.pieces[i]
}

func (r *reading) find(kinds ...kind) int {
	return slices.IndexFunc(r.pieces, func(p piece) bool { return p.is(kinds...) })
}

// has looks at the whole instruction, whatever has been taken.
func (r *reading) has(kinds ...kind) bool {
	return slices.ContainsFunc(r.all, func(p piece) bool { return p.is(kinds...) })
}

func (r *reading) drop(from, to int) { r.pieces = slices.Delete(r.pieces, from, to) }

func (r *reading) take(i int) piece {
	p := r.pieces[i]
	r.drop(i, i+1)
	return p
}

func (p piece) is(kinds ...kind) bool { return slices.Contains(kinds, p.kind) }

func (p piece) isField(role schema.Role) bool { return p.kind == fieldName && p.field.Role == role }

// touches reports whether nothing at all stands between two pieces.
func (p piece) touches(next piece) bool {
	return p.kind != nothing && next.kind != nothing && p.to == next.from && !next.comma
}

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
		case r.has(compare) && slices.Contains(strings.Fields(p.arg), "to") && !isOneOf(r.tokens[p.from].word, "from since between year month quarter week"):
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
		!isOneOf(r.at(i).lead, "in for")
}

func (r *reading) alsoNamesTime(p piece) bool {
	v := vocabularyOf(r.table)
	return slices.ContainsFunc(slices.Concat(v.names[key(r.tokens[p.from:p.to])], v.roots[root(r.word(p))]), func(m meaning) bool {
		return m.kind == fieldName && m.field.Role == schema.Time
	})
}

func (r *reading) useTime(p piece) {
	if r.timeField != nil && r.timeField != p.field {
		r.refuse("A view uses one time field. Do you mean %s or %s?", labelOf(r.timeField.Naming), labelOf(p.field.Naming))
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

// readSettings takes the pieces that mean the same wherever they stand.
func (r *reading) readSettings() {
	for i := 0; i < len(r.pieces); i++ {
		switch p := r.at(i); p.kind {
		case unsupported:
			r.doubt("A view cannot give %s (%q). It can give sums, means, counts, minimums, maximums and latest values, as a line, bar, stat, table or flow.", p.arg, r.text(p))
		case conditionName:
			if r.at(i-1).is(not, or, versus) || r.at(i+1).is(or, versus) {
				r.fail("%q can only narrow a view. It cannot be left out, compared or used with \"or\".", r.text(p))
			}
			if !slices.Contains(r.spec.Conditions, p.arg) {
				r.spec.Conditions = append(r.spec.Conditions, p.arg)
			}
		case chart:
			if p.arg == schema.FlowChart && r.table.Flow[0] == nil || r.spec.Chart != "" && r.spec.Chart != p.arg {
				r.misplaced(p)
			}
			r.spec.Chart = p.arg
		case stepAdverb:
			r.useStep(p, p.arg)
			// "Average daily cost" is a mean of sums, where "daily average cost" is not.
			r.isPerStep = r.isPerStep || p.arg != schema.AutoStep && r.at(i-1).is(aggregate, most) && r.at(i-1).touches(p)
		case compare:
			r.compared = &p
		case listWord, nowWord, howMuch:
		default:
			continue
		}
		r.drop(i, i+1)
		i--
	}
}
