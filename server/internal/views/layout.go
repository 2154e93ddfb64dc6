package views

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// blankLabel stands for the rows that have no value to group by.
const blankLabel = "(blank)"

// A tick is one value of a dimension.
type tick struct {
	id, label string
	at        time.Time
	// weight, which orders ticks, is the sum of the first measure, or NaN without one.
	weight float64
}

// ticks has each dimension's, by id.
type ticks map[string]*tick

func (t ticks) add(found tick) *tick {
	if t[found.id] == nil {
		found.weight = math.NaN()
		t[found.id] = &found
	}
	return t[found.id]
}

type place struct {
	measure *measure
	ticks   [2]*tick
}

// layOut puts the cells in a full grid, in which a missing one is a gap.
func (p *plan) layOut(widget *Widget, dimensions []dimension, results [][]cell) error {
	found := [2]ticks{{}, {}}
	numbers := map[place]*float64{}
	for i, b := range p.batches {
		for _, c := range results[i] {
			at, ok := p.placeOf(b, c, dimensions, found)
			for j, m := range b.measures {
				if y, isNumber := numberOf(c.values[j]); ok && isNumber {
					numbers[place{m, at}] = new(round(y))
					weigh(at, y, m == p.measures[0])
				}
			}
			if t, ok := timeOfLatest(b, c); ok && len(dimensions) == 0 {
				p.note("The %s is from %s.", b.measures[0].name(), b.clock.describe(t))
			}
		}
	}
	axes := [2][]*tick{{nil}, {nil}}
	for i, d := range dimensions {
		if axes[i] = p.axis(d, found[i]); i == 0 {
			widget.XAxis = p.describeAxis(d)
		}
	}
	if len(axes[0]) > 2*maxPoints {
		return wrong("when", "the times in %s span too long to draw; give a time range", p.scope.clock.field.Label)
	}
	for _, m := range p.measures {
		for _, group := range axes[1] {
			series := Series{Name: p.seriesName(m, group), Unit: m.unit(), Points: []Point{}}
			for _, x := range axes[0] {
				named := cmp.Or(x, &tick{id: series.Name, label: series.Name})
				series.Points = append(series.Points, Point{named.id, named.label, numbers[place{m, [2]*tick{x, group}}]})
			}
			widget.Series = append(widget.Series, series)
		}
	}
	return nil
}

func timeOfLatest(b *batch, c cell) (time.Time, bool) {
	if c.latest == nil {
		return time.Time{}, false
	}
	return b.clock.time(c.latest)
}

func weigh(at [2]*tick, y float64, counts bool) {
	for _, t := range at {
		if t != nil && counts {
			if math.IsNaN(t.weight) {
				t.weight = 0
			}
			t.weight += y
		}
	}
}

func (p *plan) placeOf(b *batch, c cell, dimensions []dimension, found [2]ticks) (at [2]*tick, ok bool) {
	for i, d := range dimensions {
		if d != byTime {
			at[i] = found[i].add(groupTick(b.groups[d], c.keys[i], c.labels[i]))
		} else if start, ok := b.clock.bucketStart(c.keys[i], p.step); ok {
			at[i] = found[i].add(p.timeTick(start))
		} else {
			p.note("Rows with no %s are left out.", b.clock.field.Label)
			return at, false
		}
	}
	return at, true
}

func (p *plan) timeTick(start time.Time) tick {
	return tick{id: p.step.id(start), label: p.step.label(start), at: start}
}

func groupTick(field *schema.Field, key, label any) tick {
	id := textOf(key)
	if at := slices.IndexFunc(field.Values, func(v schema.Value) bool { return v.Name == id }); label == nil && at >= 0 {
		label = field.Values[at].Label
	}
	if key == "" {
		// It is a group apart from the rows that have no value at all.
		return tick{id: " ", label: "(empty)"}
	}
	return tick{id: id, label: shorten(cmp.Or(textOf(label), id, blankLabel))}
}

func (p *plan) seriesName(m *measure, group *tick) string {
	switch {
	case group == nil:
		return p.nameOf(m)
	case len(p.measures) == 1:
		return group.label
	}
	return p.nameOf(m) + ", " + group.label
}
