package views

import (
	"cmp"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A measure is one number to work out for each group.
type measure struct {
	table *schema.Table
	// field is nil for a count of rows.
	field *schema.Field
	// aggregate is "" for a formula.
	aggregate schema.Aggregate
}

func newMeasure(table *schema.Table, asked schema.MeasureSpec) (*measure, error) {
	const key = "measures.aggregate"
	if err := checkChoice(key, asked.Aggregate, "an aggregate", schema.Aggregates()); err != nil {
		return nil, err
	}
	if asked.Field == "" {
		if asked.Aggregate != "" && asked.Aggregate != schema.Count {
			return nil, wrong("measures.field", "%s needs a field", asked.Aggregate)
		}
		return &measure{table: table, aggregate: schema.Count}, nil
	}
	field, err := fieldOf(table, "measures.field", asked.Field)
	if err != nil {
		return nil, err
	}
	m := &measure{table, field, cmp.Or(asked.Aggregate, field.Default)}
	switch {
	case field.IsFormula && asked.Aggregate != "" && asked.Aggregate != field.Default:
		return nil, wrong(key, "%s is worked out by its own formula, and has no %s", field.Label, asked.Aggregate)
	case field.IsFormula:
		m.aggregate = ""
	case m.isCount():
	case field.Role != schema.Measure:
		return nil, notAmong("measures.field", field.Name, "a number", fieldNames(table.With(schema.Measure)))
	case m.aggregate == "":
		return nil, wrong(key, "say how to combine %s: by sum, mean, min, max or latest", field.Label)
	case field.Joined && (m.aggregate == schema.Sum || m.aggregate == schema.Mean):
		return nil, wrong(key, "%s repeats for each row of %s, so its %s would mislead; ask its own table", field.Label, table.Label, m.aggregate)
	}
	return m, nil
}

func fieldOf(table *schema.Table, key, name string) (*schema.Field, error) {
	if field := table.Field(name); field != nil {
		return field, nil
	}
	return nil, notAmong(key, name, "a field of "+table.Name, fieldNames(table.Fields))
}

func (m *measure) isCount() bool {
	return m.aggregate == schema.Count || m.aggregate == schema.Distinct
}

// where picks the rows that the measure is in, and is "" if it is in all.
func (m *measure) where() string {
	if m.field == nil {
		return ""
	}
	return m.field.Where
}

func (m *measure) sharesRowsWith(other *measure) bool {
	return m.table == other.table && m.where() == other.where() && m.aggregate != schema.Latest && other.aggregate != schema.Latest
}

// sql is for any aggregate but the latest, which takes a query of its own.
func (m *measure) sql(q *query) string {
	if m.field == nil {
		return "count(*)"
	}
	value := q.use(m.field.Expression)
	switch m.aggregate {
	case "":
		return value
	case schema.Distinct:
		return "count(DISTINCT " + value + ")"
	case schema.Mean:
		return "avg(" + value + ")"
	}
	return string(m.aggregate) + "(" + value + ")"
}

func (m *measure) name() string {
	if m.field == nil {
		return "number of " + midSentence(m.table.Label)
	}
	return map[schema.Aggregate]string{
		schema.Sum: "total ", schema.Mean: "mean ", schema.Min: "lowest ", schema.Max: "highest ", schema.Latest: "latest ",
		schema.Count: "count of ", schema.Distinct: "number of distinct ",
	}[m.aggregate] + midSentence(m.field.Label)
}

func (m *measure) unit() string {
	if m.isCount() {
		return ""
	}
	return m.field.Unit
}
