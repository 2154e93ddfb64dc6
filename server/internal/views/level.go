package views

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/okfwiki/okfwiki/server/internal/views/phrase"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A level, unlike an amount, stays much the same from one row to the next, and its sum
// is rarely what anyone wants. These say how one is told from a sample of its rows.
const (
	sampleRows     = 2000
	sampleSubjects = 8
	// leastRows is the fewest that show a narrow range, and leastChanges a slow drift.
	leastRows    = 12
	leastChanges = 4
	// narrowRange is a level's least value over its greatest, and slowDrift its usual change in one step.
	narrowRange = 0.6
	slowDrift   = 0.05
)

// checkSums is for a view whose instruction did not ask for sums. It asks about a
// measure that may be a level, unless its mean would give the same numbers.
func (b Builder) checkSums(ctx context.Context, view *View) (*View, error) {
	spec := view.Spec
	var levels []int
	var cause string
	for i, m := range spec.Measures {
		table := b.Schema.Table(cmp.Or(m.Table, spec.Table))
		field := table.Field(m.Field)
		if m.Aggregate != schema.Sum || field.IsDefaultStated {
			continue
		}
		if against, err := b.againstSum(ctx, table, field); err != nil {
			return nil, err
		} else if against != "" {
			levels, cause = append(levels, i), cmp.Or(cause, against)
		}
	}
	if levels == nil {
		return view, nil
	}
	as := func(aggregate schema.Aggregate) schema.Spec {
		changed := spec
		changed.Measures = slices.Clone(spec.Measures)
		for _, i := range levels {
			changed.Measures[i].Aggregate = aggregate
		}
		return changed
	}
	// The mean is the one to keep, since it stays true of a pinned view as rows are added.
	means, err := b.Build(ctx, as(schema.Mean))
	if err != nil || means.Widget == nil || reflect.DeepEqual(view.numbers(), means.numbers()) {
		return means, err
	}
	question := schema.Question{Text: sentence(cause) + " Which is meant?", Tables: []string{spec.Table}}
	for _, aggregate := range []schema.Aggregate{schema.Mean, schema.Latest, schema.Sum} {
		if _, err := b.plan(as(aggregate)); err == nil {
			question.Options = append(question.Options, schema.Option{Label: "the " + string(aggregate), Spec: new(as(aggregate))})
		}
	}
	return b.clarify(question), nil
}

// againstSum says why a measure may not add up, or "". Rows can show that it is a level
// but never that it is an amount, since a level may swing as widely. Only its name can.
func (b Builder) againstSum(ctx context.Context, table *schema.Table, field *schema.Field) (string, error) {
	label, isHolding := midSentence(field.Label), phrase.IsHolding(field)
	if isHolding && len(table.With(schema.Time)) > 0 {
		return label + " seems to be what is held at one time, so its sum over time may mean nothing", nil
	}
	if field.Default != "" {
		return "", nil
	}
	if !isHolding && !phrase.IsAmount(table, field) {
		return label + " may be an amount, which adds up, or a level such as a price or a reading, which does not", nil
	}
	if isLevel, err := b.looksLikeLevel(ctx, table, field); err != nil || !isLevel {
		return "", err
	}
	return "the values of " + label + " change little from row to row, so their sum may mean nothing", nil
}

func (w *Widget) numbers() [][]*float64 {
	return each(w.Series, func(s Series) []*float64 { return each(s.Points, func(p Point) *float64 { return p.Y }) })
}

func (b Builder) looksLikeLevel(ctx context.Context, table *schema.Table, field *schema.Field) (bool, error) {
	q := newQuery(table, b.Now)
	value, time := q.use(field.Expression), "NULL"
	if field.Where != "" {
		q.keep(field.Where, field.Needs)
	}
	if times := table.With(schema.Time); len(times) > 0 {
		time = q.use(times[0].Expression)
	}
	// A subject is what each row may be a reading of. The first is the table as a whole.
	subjects := []string{"NULL"}
	for _, category := range table.With(schema.Category) {
		if !category.Joined && len(subjects) < sampleSubjects {
			subjects = append(subjects, q.use(category.Expression))
		}
	}
	q.keep(value+" IS NOT NULL", nil)
	sample := "SELECT " + commas([]string{value, time}, subjects) + q.from() + " LIMIT " + strconv.Itoa(sampleRows)
	rows, err := b.Querier.Query(ctx, table, "SELECT * FROM ("+sample+") ORDER BY 2", q.arguments)
	if err != nil {
		return false, err
	}
	values := each(rows, func(row []any) float64 { number, _ := numberOf(row[0]); return number })
	if len(values) >= leastRows && slices.Min(values) > max(1, narrowRange*slices.Max(values)) {
		return true, nil
	}
	for i := range subjects {
		if driftsSlowly(rows, values, 2+i) {
			return true, nil
		}
	}
	return false, nil
}

// driftsSlowly reports whether rows in order of time are series, one for each value
// of a column, that mostly change by little. Rows of events are no such series: a
// subject has two at one time, or the same few values over and over.
func driftsSlowly(rows [][]any, values []float64, column int) bool {
	previous := map[any]int{}
	changes, slow := 0, 0
	for i, row := range rows {
		if before, ok := previous[row[column]]; ok {
			if rows[before][1] == row[1] {
				return false
			}
			if change := math.Abs(values[i] - values[before]); change > 0 {
				if changes++; change < slowDrift*math.Abs(values[i]) {
					slow++
				}
			}
		}
		previous[row[column]] = i
	}
	return changes >= leastChanges && 2*slow > changes
}
