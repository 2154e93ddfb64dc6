package views

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// tableBytes bounds the text of a table's rows.
const tableBytes = 30_000

// list fills in a widget with rows as they are.
func (p *plan) list(ctx context.Context, widget *Widget) error {
	q := p.scope.fork()
	fields, err := p.columns()
	if err != nil {
		return err
	}
	order, err := p.order(q)
	if err != nil {
		return err
	}
	var selected []string
	for _, field := range fields {
		if field.Where != "" {
			q.keep(field.Where, field.Needs)
		}
		selected = append(selected, q.use(field.Expression), "("+cmp.Or(field.LabelSQL, "NULL")+")")
		kind := map[schema.Role]string{schema.Time: timeColumn, schema.Measure: numberColumn, schema.Category: textColumn}[field.Role]
		widget.Columns = append(widget.Columns, Column{field.Name, field.Label, kind, field.Unit})
	}
	most := min(cmp.Or(p.spec.Top, maxRows), maxRows)
	rows, err := p.run(ctx, q, "SELECT "+commas(selected)+q.from()+order+" LIMIT "+strconv.Itoa(most+1))
	if err != nil {
		return err
	}
	widget.Rows = []map[string]any{}
	for room := tableBytes; len(widget.Rows) < min(most, len(rows)) && room > 0; {
		row := map[string]any{}
		for i, field := range fields {
			values := rows[len(widget.Rows)][2*i:]
			row[field.Name] = p.shown(field, values[0], values[1])
			room -= len(field.Name) + len(textOf(row[field.Name]))
		}
		widget.Rows = append(widget.Rows, row)
	}
	if shown := len(widget.Rows); shown == 0 {
		p.note("No rows match.")
	} else if shown < len(rows) && shown != p.spec.Top {
		p.note("Only the first %d rows are shown. Filter or sort to see others.", shown)
	}
	return nil
}

func (p *plan) columns() (fields []*schema.Field, err error) {
	table := p.scope.table
	for _, name := range p.spec.Columns {
		field, err := fieldOf(table, "columns", name)
		if err != nil {
			return nil, err
		} else if field.IsFormula {
			return nil, wrong("columns", "%s is worked out from many rows; give it as a measure", field.Label)
		}
		fields = append(fields, field)
	}
	if fields != nil {
		return fields, nil
	}
	fields = slices.DeleteFunc(slices.Clone(table.Fields), func(f *schema.Field) bool {
		return f.IsFormula || (f.Joined || f.Where != "") && f != table.Field(p.spec.SortBy)
	})
	if len(fields) > maxColumns {
		p.note("Only the first %d of %d columns are shown. Name the ones that you want.", maxColumns, len(fields))
	}
	return fields[:min(len(fields), maxColumns)], nil
}

// order sorts by the field that was asked for, or else by time, so that the rows that
// fit are the newest.
func (p *plan) order(q *query) (string, error) {
	if times := q.table.With(schema.Time); p.spec.SortBy == "" && len(times) > 0 {
		p.spec.SortBy = cmp.Or(p.spec.Time, times[0].Name)
	}
	if p.spec.SortBy == "" {
		return "", nil
	}
	field, err := fieldOf(q.table, "sort_by", p.spec.SortBy)
	switch {
	case err != nil:
		return "", err
	case field.IsFormula:
		return "", wrong("sort_by", "%s is worked out from many rows; give it as a measure, with something to group by", field.Label)
	case field.Where != "":
		q.keep(field.Where, field.Needs)
	}
	return " ORDER BY " + q.use(schema.Expression{SQL: cmp.Or(field.LabelSQL, field.SQL), Needs: field.Needs}) + direction(p.spec.Ascending), nil
}

func (p *plan) shown(field *schema.Field, value, label any) any {
	if value == nil {
		return nil
	}
	if c := (&clock{field, p.Now.Location()}); field.Role == schema.Time {
		if t, ok := c.time(value); ok {
			return c.describe(t)
		}
	}
	if number, ok := numberOf(value); ok && field.Role == schema.Measure {
		return round(number)
	}
	return shorten(cmp.Or(textOf(label), textOf(value)))
}
