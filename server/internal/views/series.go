package views

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// measure fills in a widget's series. The first dimension gives the points, and any
// second one a series for each of its values.
func (p *plan) measure(ctx context.Context, widget *Widget) error {
	var dimensions []dimension
	if p.spec.Every != "" {
		dimensions = append(dimensions, byTime)
		if err := p.chooseStep(ctx); err != nil {
			return err
		}
	}
	for i := range p.spec.GroupBy {
		dimensions = append(dimensions, dimension(i))
	}
	results, err := p.narrow(ctx, dimensions)
	if err == nil {
		results, err = p.runRest(ctx, dimensions, results)
	}
	if err == nil && p.spec.Every == schema.AutoStep && !p.ranksSteps() && p.widenToData(results) {
		results, err = p.runRest(ctx, dimensions, nil)
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(slices.Concat(results...), func(c cell) bool { return c.values[0] != nil }) {
		p.note("No rows match.")
	}
	if err := p.layOut(widget, dimensions, results); err != nil {
		return err
	}
	if p.chart == schema.TableChart {
		widget.Columns, widget.Rows = widget.grid()
	}
	return nil
}

// runRest adds the cells of the batches that have none yet.
func (p *plan) runRest(ctx context.Context, dimensions []dimension, results [][]cell) ([][]cell, error) {
	for _, b := range p.batches[len(results):] {
		cells, err := p.cells(ctx, b, dimensions, 0)
		if err != nil {
			return nil, err
		}
		results = append(results, cells)
	}
	return results, nil
}

// widenToData widens the step if no two neighbouring steps have rows, as with a reading
// each hour in steps of a minute. Such a line would be all gaps.
func (p *plan) widenToData(results [][]cell) bool {
	const leastPoints = 4
	var starts []time.Time
	for i, b := range p.batches {
		for _, c := range results[i] {
			if start, ok := b.clock.bucketStart(c.keys[0], p.step); ok {
				starts = append(starts, start)
			}
		}
	}
	slices.SortFunc(starts, time.Time.Compare)
	if starts = slices.CompactFunc(starts, time.Time.Equal); len(starts) < leastPoints {
		return false
	}
	closest := starts[1].Sub(starts[0])
	for i := range starts[1:] {
		closest = min(closest, starts[i+1].Sub(starts[i]))
	}
	// A tenth less allows for long days and months.
	before := p.step
	p.step = before.widen(starts[0], starts[0].Add(closest/10*9), 1)
	return p.step != before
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

// chooseStep takes the step that was asked for, unless it would give too many points.
func (p *plan) chooseStep(ctx context.Context) error {
	isAuto := p.spec.Every == schema.AutoStep
	p.step = stepNamed(p.spec.Every)
	for _, b := range p.batches {
		if grain := b.clock.grain(); isAuto && grain.span() > p.step.span() {
			p.step = grain
		} else if grain.span() > p.step.span() {
			return wrong("every", "%s tells only the %s, so it has no steps of a %s", b.clock.field.Label, grain.name, p.step.name)
		}
	}
	if p.ranksSteps() && !isAuto {
		return nil
	}
	from, to, err := p.extent(ctx)
	if err != nil {
		return err
	}
	series := len(p.measures)
	if len(p.spec.GroupBy) > 0 {
		most, _ := p.mostOf([]dimension{byTime}, 0)
		series *= max(1, min(most, p.scope.possible(0), maxSeries/series))
	}
	most := maxPoints / series
	if isAuto {
		most = min(most, autoPoints)
	}
	asked := p.step
	if p.step = asked.widen(from, to, most); !isAuto && p.step != asked {
		p.note("A point for each %s would make over %d, so there is one for each %s. Ask for a shorter time to see more.", asked.name, maxPoints, p.step.name)
	}
	return nil
}

// extent returns the times that a series runs between. Where the spec leaves an end
// open, the rows give it.
func (p *plan) extent(ctx context.Context) (from, to time.Time, err error) {
	if period := p.scope.period; !period.From.IsZero() && !period.To.IsZero() {
		return period.From, period.To, nil
	}
	var times []time.Time
	for _, b := range p.batches {
		q := b.fork()
		value := q.use(b.clock.field.Expression)
		rows, err := p.run(ctx, q, "SELECT min("+value+"), max("+value+")"+q.from())
		if err != nil {
			return from, to, err
		}
		for _, end := range rows[0] {
			if t, ok := b.clock.time(end); ok {
				times = append(times, t)
			}
		}
	}
	if len(times) == 0 {
		return from, to, nil
	}
	return slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare), nil
}
