package views

import (
	"context"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// rank returns a dimension's first cells, and one more if there is one.
func (p *plan) rank(ctx context.Context, d dimension, most int, isAsked bool) ([]cell, error) {
	if !isAsked {
		return p.cells(ctx, p.batches[0], []dimension{d}, most+1)
	}
	var known []schema.Value
	if d != byTime && p.spec.Ascending {
		known = p.rankable(p.scope.groups[d])
	}
	ranked, err := p.cells(ctx, p.batches[0], []dimension{d}, max(most, len(known))+2)
	if err != nil {
		return nil, err
	}
	p.noteUnranked(known, ranked)
	// "Which region" is never answered by the rows that have none.
	if at := slices.IndexFunc(ranked, func(c cell) bool { return c.keys[0] == nil }); at >= 0 {
		if ranked = slices.Delete(ranked, at, at+1); at < most {
			p.note("Rows with no %s are left out.", midSentence(p.fieldOf(d).Label))
			for _, b := range p.batches {
				key, _ := p.keySQL(&b.query, b.scope, d)
				b.keep("("+key+") IS NOT NULL", nil)
			}
		}
	}
	return ranked, nil
}

func (p *plan) fieldOf(d dimension) *schema.Field {
	if d == byTime {
		return p.scope.clock.field
	}
	return p.scope.groups[d]
}

// rankable returns the values that a ranking of a field is expected to hold, if they are known.
func (p *plan) rankable(field *schema.Field) []schema.Value {
	if slices.ContainsFunc(p.spec.Filters, func(f schema.Filter) bool { return p.scope.table.Field(f.Field) == field }) {
		return p.scope.named[field]
	}
	return field.Values
}

// noteUnranked names the values with no rows, which may be the true answer to "which has the fewest".
func (p *plan) noteUnranked(known []schema.Value, ranked []cell) {
	const shown = 5
	isRanked := map[string]bool{}
	for _, c := range ranked {
		isRanked[textOf(c.keys[0])] = true
	}
	absent := each(slices.DeleteFunc(slices.Clone(known), func(v schema.Value) bool { return isRanked[v.Name] }), schema.Value.Called)
	if len(absent) > shown {
		absent = append(absent[:shown], "others")
	}
	if len(absent) > 0 {
		p.note("These have no matching rows at all, and are not ranked: %s.", shorten(strings.Join(absent, ", ")))
	}
}

// mostOf is how many values of a dimension are shown, and top is true if the spec asked so.
func (p *plan) mostOf(dimensions []dimension, d dimension) (most int, top bool) {
	if most = maxGroups; d != dimensions[0] {
		most = max(1, maxSeries/len(p.measures))
	}
	if p.spec.Top > 0 && p.spec.Top <= most && (d == 0 || p.ranksSteps()) {
		return p.spec.Top, true
	}
	return most, false
}

// narrow keeps only the best values of each dimension that has too many. With one
// dimension, ranking them gives the first batch's cells, which it returns.
func (p *plan) narrow(ctx context.Context, dimensions []dimension) (results [][]cell, err error) {
	for _, d := range dimensions {
		most, top := p.mostOf(dimensions, d)
		if !top && !p.ranksSteps() && (d == byTime || p.scope.possible(d) <= most) {
			continue
		}
		ranked, err := p.rank(ctx, d, most, top)
		if err != nil {
			return nil, err
		}
		if len(ranked) > most {
			p.noteCut(d, top, ranked[most-1], ranked[most], most)
			ranked = ranked[:most]
			for _, b := range p.batches {
				key, _ := p.keySQL(&b.query, b.scope, d)
				tests := each(ranked, func(c cell) string { return key + " IS " + b.bind(c.keys[0]) })
				b.keep(strings.Join(tests, " OR "), nil)
			}
		}
		if len(dimensions) == 1 {
			results = append(results, ranked)
		}
	}
	return results, nil
}

func (p *plan) noteCut(d dimension, top bool, last, next cell, shown int) {
	switch {
	case !top:
		p.note("Only the first %d values of %s by %s are shown. Filter to see others.", shown, p.labelOf(d), p.measures[0].name())
	case last.values[0] == next.values[0]:
		p.note("At least one more %s ties with the last that is shown.", p.labelOf(d))
	}
}

// possible returns the most values that a group can have here.
func (s *scope) possible(d dimension) int {
	field := s.groups[d]
	if values := s.named[field]; values != nil {
		return len(values)
	}
	if field.Values == nil {
		return maxGroups + 1
	}
	return len(field.Values)
}
