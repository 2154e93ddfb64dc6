package views

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A dimension splits rows: by one of the spec's groups, given by its place, or by time.
type dimension int

const byTime dimension = -1

// A cell is a batch's numbers for one value of each dimension.
type cell struct {
	keys, labels []any
	values       []any
	// latest is the time of a latest value.
	latest any
}

func (p *plan) keySQL(q *query, s *scope, d dimension) (key, label string) {
	if d == byTime {
		return s.clock.bucket(q, p.step, s.period), "NULL"
	}
	return q.use(s.groups[d].Expression), "(" + cmp.Or(s.groups[d].LabelSQL, "NULL") + ")"
}

// cells runs a batch. With a limit, it returns only so many, best first.
func (p *plan) cells(ctx context.Context, b *batch, dimensions []dimension, limit int) ([]cell, error) {
	q := b.fork()
	var keys, labels []string
	for _, d := range dimensions {
		key, label := p.keySQL(q, b.scope, d)
		keys, labels = append(keys, key), append(labels, label)
	}
	var sql string
	first := b.measures[0]
	if first.aggregate == schema.Latest {
		sql = latestSQL(q, first.field, q.use(b.clock.field.Expression), keys, labels)
	} else {
		values := each(b.measures, func(m *measure) string { return m.sql(q) })
		sql = "SELECT " + commas(keys, labels, values) + q.from() + groupBy(len(keys))
	}
	n := len(dimensions)
	if limit > 0 {
		sql += " ORDER BY " + strconv.Itoa(2*n+1) + direction(p.spec.Ascending) + ", 1 LIMIT " + strconv.Itoa(limit)
	}
	rows, err := p.run(ctx, q, sql)
	if err != nil {
		return nil, err
	}
	cells := each(rows, func(row []any) cell { return cell{keys: row[:n], labels: row[n : 2*n], values: row[2*n:]} })
	if first.aggregate == schema.Latest {
		err = p.settleTies(b, cells)
	}
	return cells, err
}

// latestSQL selects the keys, the labels, the latest value, its time, and the number of
// rows that have that time and no way to tell which of them is meant.
func latestSQL(q *query, field *schema.Field, time string, keys, labels []string) string {
	value := q.use(field.Expression)
	q.keep(value+" IS NOT NULL AND "+time+" IS NOT NULL", nil)
	keyColumns, keyNames := aliased("k", keys)
	labelColumns, labelNames := aliased("l", labels)
	if field.Per != "" {
		// Beside max, SQLite takes the other columns from the row that has it.
		lastOfEach := "SELECT " + commas(keyColumns, []string{"(" + field.Per + ")"}, labelColumns, []string{value + " AS v", "max(" + time + ") AS t"}) + q.from() + groupBy(len(keys)+1)
		return "SELECT " + commas(keyNames, labelNames, []string{"avg(v), max(t), 1"}) + " FROM (" + lastOfEach + ")" + groupBy(len(keys))
	}
	combined := "avg(v)"
	if field.Default == schema.Sum {
		combined = "sum(v)"
	}
	isLast := each(keyNames, func(key string) string { return "found." + key + " IS last." + key })
	found := each(keyNames, func(key string) string { return "found." + key })
	return "WITH found AS NOT MATERIALIZED (SELECT " + commas(keyColumns, labelColumns, []string{value + " AS v", time + " AS t"}) + q.from() + ")," +
		" last AS MATERIALIZED (SELECT " + commas(keyNames, []string{"max(t) AS t"}) + " FROM found" + groupBy(len(keys)) + ")" +
		" SELECT " + commas(found, labelNames, []string{combined, "max(found.t), count(*)"}) +
		" FROM found CROSS JOIN last WHERE " + strings.Join(append(isLast, "found.t IN (SELECT t FROM last)", "found.t = last.t"), " AND ") + groupBy(len(keys))
}

// settleTies asks what is meant where several rows share the latest time, unless
// the field says how its values combine.
func (p *plan) settleTies(b *batch, cells []cell) error {
	m := b.measures[0]
	for i, c := range cells {
		cells[i].values, cells[i].latest = c.values[:1], c.values[1]
		tied, _ := c.values[2].(int64)
		if tied <= 1 {
			continue
		}
		if m.field.Default == schema.Sum || m.field.Default == schema.Mean {
			p.note("Where several rows have the latest %s, %s is their %s.", b.clock.field.Label, m.field.Label, m.field.Default)
			continue
		}
		at, _ := b.clock.time(c.values[1])
		question := &doubt{Text: fmt.Sprintf("%d rows have the latest %s, %s. Which %s is meant?", tied, b.clock.field.Label, b.clock.describe(at), m.field.Label)}
		for _, aggregate := range []schema.Aggregate{schema.Sum, schema.Mean} {
			spec := p.spec
			spec.Measures, spec.When = slices.Clone(spec.Measures), "since "+b.clock.describe(at)
			spec.Measures[slices.Index(p.measures, m)].Aggregate = aggregate
			question.Options = append(question.Options, schema.Option{Label: "their " + string(aggregate), Spec: &spec})
		}
		for _, field := range b.table.With(schema.Category) {
			if spec := p.spec; p.dimensions() < 2 && len(question.Options) < 6 && len(field.Values) >= int(tied) && !slices.Contains(b.groups, field) {
				spec.GroupBy, spec.Chart = append(slices.Clip(spec.GroupBy), field.Name), ""
				question.Options = append(question.Options, schema.Option{Label: "the latest for each " + field.Label, Spec: &spec})
			}
		}
		return question
	}
	return nil
}
