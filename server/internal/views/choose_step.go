package views

import (
	"context"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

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
		ends, err := p.endsOf(ctx, b)
		if err != nil {
			return from, to, err
		}
		for _, end := range ends {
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

// endsOf returns a batch's first and last time. To scan for them adds half to the cost
// of a series, so they come from the schema where they can.
func (p *plan) endsOf(ctx context.Context, b *batch) ([]any, error) {
	if known := b.clock.field.Extent; known != nil && len(b.tests) == 0 {
		return known, nil
	}
	q := b.fork()
	value := q.use(b.clock.field.Expression)
	rows, err := p.run(ctx, q, "SELECT min("+value+"), max("+value+")"+q.from())
	if err != nil {
		return nil, err
	}
	return rows[0], nil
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
