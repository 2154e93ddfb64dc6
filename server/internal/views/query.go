package views

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A query gathers the joins, tests and arguments of a SELECT. Its SQL comes from the
// schema alone: what a user wrote is always bound.
type query struct {
	table     *schema.Table
	needs     map[string]bool
	tests     []string
	arguments map[string]any
}

func newQuery(table *schema.Table, now time.Time) query {
	return query{table: table, needs: map[string]bool{}, arguments: map[string]any{"now": now.Unix()}}
}

// fork returns a query that can be added to without changing q.
func (q *query) fork() *query {
	return &query{q.table, maps.Clone(q.needs), slices.Clone(q.tests), maps.Clone(q.arguments)}
}

func (q *query) use(expression schema.Expression) string {
	for _, alias := range expression.Needs {
		q.needs[alias] = true
	}
	return "(" + expression.SQL + ")"
}

func (q *query) bind(value any) string {
	name := "v" + strconv.Itoa(len(q.arguments))
	q.arguments[name] = value
	return ":" + name
}

func (q *query) keep(test string, needs []string) {
	q.tests = append(q.tests, q.use(schema.Expression{SQL: test, Needs: needs}))
}

// from is called last, since it has only the joins that were needed by then.
func (q *query) from() string {
	sql := " FROM " + q.table.From
	for _, join := range q.table.Joins {
		if q.needs[join.Alias] {
			sql += " " + join.SQL
		}
	}
	if len(q.tests) > 0 {
		sql += " WHERE " + strings.Join(q.tests, " AND ")
	}
	return sql
}

func (p *plan) run(ctx context.Context, q *query, sql string) ([][]any, error) {
	return p.Querier.Query(ctx, q.table, sql, q.arguments)
}

// aliased names each expression with a letter and its place, as in k0 and k1.
func aliased(letter string, expressions []string) (columns, names []string) {
	for i, expression := range expressions {
		name := letter + strconv.Itoa(i)
		columns, names = append(columns, expression+" AS "+name), append(names, name)
	}
	return columns, names
}

func commas(lists ...[]string) string { return strings.Join(slices.Concat(lists...), ", ") }

// groupBy groups by the first columns. It goes by place, since a table may have a
// column of the same name as an alias.
func groupBy(columns int) string {
	if columns == 0 {
		return ""
	}
	places := make([]string, columns)
	for i := range places {
		places[i] = strconv.Itoa(i + 1)
	}
	return " GROUP BY " + commas(places)
}

func direction(isAscending bool) string {
	if isAscending {
		return " ASC NULLS LAST"
	}
	return " DESC"
}
