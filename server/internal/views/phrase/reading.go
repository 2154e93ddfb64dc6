package phrase

import (
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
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
