package views

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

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
			found.add(tick{id: value.Name, label: shorten(value.Called())})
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
