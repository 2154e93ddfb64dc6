package views

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/okfwiki/okfwiki/pipeline/okf"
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

// axis orders a dimension's ticks, with those that no row has.
func (p *plan) axis(d dimension, found ticks) []*tick {
	isSeries := d == byTime && !p.ranksSteps()
	if isSeries {
		p.addMissingSteps(found)
	} else if p.spec.Top == 0 {
		p.addMissingValues(p.scope.groups[d], found)
	}
	var axis []*tick
	isNumbered := true
	for _, t := range found {
		axis, isNumbered = append(axis, t), isNumbered && (t.id == "" || strings.ContainsAny(t.label, "0123456789"))
	}
	// Labels such as "Line 2" and "SEV1" have an order of their own.
	byLabel := collate.New(language.Und, collate.Numeric)
	isRanked := p.spec.Top > 0 || p.spec.Ascending || p.spec.SortBy != "" || !isNumbered
	slices.SortFunc(axis, func(a, b *tick) int {
		order := 0
		if isRanked && p.spec.Ascending {
			order = cmp.Compare(-b.weight, -a.weight) // NaN is less than any number, so gaps come last
		} else if isRanked {
			order = cmp.Compare(b.weight, a.weight)
		}
		if isSeries {
			order = 0
		}
		return cmp.Or(order, a.at.Compare(b.at), byLabel.CompareString(a.label, b.label), cmp.Compare(a.id, b.id))
	})
	tellApart(axis)
	return axis
}

// tellApart adds their ids to the labels that two groups share, such as namesakes.
func tellApart(axis []*tick) {
	uses := map[string]int{}
	for _, t := range axis {
		uses[t.label]++
	}
	for _, t := range axis {
		if uses[t.label] > 1 && t.at.IsZero() && t.id != t.label {
			t.label += " (" + shorten(t.id) + ")"
		}
	}
}

// addMissingSteps fills the period, up to now or to the last step with data.
func (p *plan) addMissingSteps(found ticks) {
	var ends []time.Time
	for _, t := range found {
		ends = append(ends, t.at)
	}
	if period := p.scope.period; !period.From.IsZero() && !period.To.IsZero() && period.From.Before(p.Now) {
		// A step that the period only cuts into is no gap in the data.
		first := p.step.next(p.step.start(period.From.Add(-time.Second)))
		if !first.Before(period.To) {
			first = period.From
		}
		ends = append(ends, first, slices.MinFunc([]time.Time{period.To.Add(-time.Second), p.Now}, time.Time.Compare))
	}
	if len(ends) == 0 {
		return
	}
	first, last := slices.MinFunc(ends, time.Time.Compare), slices.MaxFunc(ends, time.Time.Compare)
	for t := p.step.start(first); !t.After(last) && len(found) <= 2*maxPoints; t = p.step.next(t) {
		found.add(p.timeTick(t))
	}
}

// addMissingValues adds those that were asked for by name or, where no filter could
// explain an absence, all of a few.
func (p *plan) addMissingValues(field *schema.Field, found ticks) {
	values := p.scope.named[field]
	if len(p.spec.Filters) == 0 && len(field.Values) <= maxSeries && p.spec.Every == "" && p.measures[0].where() == "" {
		values = field.Values
	}
	if field.Values != nil {
		for _, value := range values {
			found.add(tick{id: value.Name, label: shorten(labelOf(value))})
		}
	}
}

func (p *plan) describeAxis(d dimension) Axis {
	if d != byTime {
		return Axis{Type: categoryAxis, Label: p.labelOf(d)}
	}
	axis := Axis{Type: timeAxis, Label: p.labelOf(d), Step: p.step.name, TimeZone: p.zoneName()}
	if p.ranksSteps() {
		axis.Type = categoryAxis
	}
	return axis
}

func (p *plan) labelOf(d dimension) string {
	if d == byTime {
		return p.step.name
	}
	return p.scope.groups[d].Label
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

func shorten(text string) string {
	if len(text) > maxTextBytes {
		text = okf.Truncate(text, maxTextBytes) + "…"
	}
	return okf.OneLine(text)
}
