package discover

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// maxSQLBytes keeps fields that each name the last one twice from doubling without end.
const maxSQLBytes = 64 << 10

// apply takes what a catalog says of a field. If isRepeat, its mistakes are told elsewhere.
func (t *table) apply(f *field, said *notes.Field, isRepeat bool) {
	rename(&f.Naming, said.Naming)
	if said.Unit != "" && f.Role == schema.Measure {
		f.Unit, f.Default = said.Unit, cmp.Or(f.Default, defaultOf("", said.Unit))
	}
	f.Default, f.hidden = cmp.Or(said.Default, f.Default), f.hidden || said.Hidden
	f.IsDefaultStated = said.Default != ""
	t.nameValues(f, said, isRepeat)
}

func (t *table) nameValues(f *field, said *notes.Field, isRepeat bool) {
	for _, value := range said.Values {
		i := slices.IndexFunc(f.Values, func(v schema.Value) bool { return v.Name == value.Name })
		if i < 0 {
			i = slices.IndexFunc(f.Values, func(v schema.Value) bool { return notes.Is(value.Name, v.Name) || notes.Is(value.Name, v.Label) })
		}
		if i >= 0 {
			rename(&f.Values[i], value.Naming)
		} else if !isRepeat {
			t.mistake(value.At, "spell it as the data does, or remove it", "%q is not among the values held for %q", value.Name, said.Name)
		}
	}
}

func (t *table) annotate(ctx context.Context) {
	for _, said := range t.said.Fields {
		f := t.first(func(f *field) bool { return f.said == said })
		if f == nil {
			if f = t.derive(ctx, said); f == nil {
				continue
			}
			t.apply(f, said, false)
		}
		for _, part := range []struct {
			key, sql string
			into     *string
		}{{"where", said.Where, &f.Where}, {"per", said.Per, &f.Per}} {
			if part.sql == "" {
				continue
			}
			// Without its condition, a measure would be another number under the same name.
			expression, _, ok := t.compile(ctx, said.Entry, part.key, part.sql, false)
			*part.into, f.Needs, f.hidden = expression.SQL, t.together(f.Needs, expression.Needs), f.hidden || !ok
		}
	}
	for _, said := range t.said.Conditions {
		if expression, _, ok := t.compile(ctx, said, "sql", said.SQL, false); ok {
			condition := schema.Condition{Naming: schema.Naming{Name: said.Name, Label: naming.Label(said.Name)}, Expression: expression}
			rename(&condition.Naming, said.Naming)
			t.Conditions = append(t.Conditions, condition)
		}
	}
}

// derive returns the field that a catalog's entry is about or makes, or nil.
func (t *table) derive(ctx context.Context, said *notes.Field) *field {
	existing := t.field(said.Name)
	if said.SQL == "" {
		if existing == nil {
			t.mistake(said.At, "use one of "+t.names()+", or derive it with `sql`", "the table %q has no field %q", t.Name, said.Name)
		}
		return existing
	}
	role := cmp.Or(said.Role, schema.Measure)
	expression, isFormula, ok := t.compile(ctx, said.Entry, "sql", said.SQL, role == schema.Measure)
	if existing != nil && existing.Name == naming.Name(said.Name) {
		existing.hidden, existing.Name = true, existing.Name+" replaced"
	}
	if !ok {
		return nil
	}
	f := &field{Field: &schema.Field{Naming: schema.Naming{Label: naming.Label(said.Name)}, Expression: expression, Role: role, IsFormula: isFormula}}
	switch role {
	case schema.Time:
		f.Scale = 1
	case schema.Category:
		f.Values = t.valuesOf(ctx, expression)
	case schema.Measure:
	}
	t.add(f, cmp.Or(naming.Name(said.Name), "field"))
	return f
}

// compile resolves the names in a catalog's SQL, and tries it.
func (t *table) compile(ctx context.Context, entry notes.Entry, key, sql string, mayAggregate bool) (e schema.Expression, isFormula, ok bool) {
	size, borrowed := 0, ""
	sql, err := engine.Fragment(sql, func(alias, name string, inSubquery bool) string {
		if alias != "" {
			e.Needs = t.together(e.Needs, t.needs[strings.ToLower(alias)])
			return ""
		}
		f := t.first(func(f *field) bool { return strings.EqualFold(f.Name, name) })
		f = cmp.Or(f, t.first(func(f *field) bool {
			return f.column != nil && (strings.EqualFold(f.column.Name, name) || strings.EqualFold(t.Hints[f.owner.Name][f.column.Name].Header, name))
		}))
		if f == nil || inSubquery || size > maxSQLBytes {
			return ""
		}
		if f.Problem != "" && f.Role == schema.Category && mayAggregate && t.Hints != nil {
			borrowed = f.Name
		}
		e.Needs, size = t.together(e.Needs, f.Needs), size+len(f.SQL)
		switch {
		case f.Where != "" && !f.IsFormula:
			return "(CASE WHEN " + f.Where + " THEN " + f.SQL + " END)"
		case f.Role == schema.Time && f.column != nil:
			return columnSQL(f.alias, f.column) // as it is stored, which is what the writer sees
		}
		return f.SQL
	})
	e.SQL = "(" + sql + ")"
	var rows [][]any
	switch {
	case err != nil:
	case size > maxSQLBytes:
		err = errors.New("it is too long once the fields in it are spelt out")
	case borrowed != "":
		err = errors.New("the column " + borrowed + " could not be read as numbers")
	default:
		// Of no rows, only an aggregate makes one.
		rows, err = t.query(ctx, "SELECT "+e.SQL, t.allJoins(), "WHERE 0")
	}
	if err == nil {
		err = mismatch(e.SQL, t.Profile.Tables)
	}
	if err == nil && len(rows) > 0 && !mayAggregate {
		err = errors.New("only a measure may be an aggregate")
	}
	if err != nil {
		t.mistake(at(entry, key), "write one SQLite expression over "+t.names(), "the %s of %q is wrong: %v", key, entry.Name, err)
	}
	return e, len(rows) > 0, err == nil
}

func (t *table) allJoins() (aliases []string) {
	for _, join := range t.Joins {
		aliases = append(aliases, join.Alias)
	}
	return aliases
}

// together returns the joins that either needs, in their order.
func (t *table) together(a, b []string) []string {
	return slices.DeleteFunc(t.allJoins(), func(alias string) bool { return !slices.Contains(a, alias) && !slices.Contains(b, alias) })
}

func (t *table) query(ctx context.Context, head string, needs []string, tail string) ([][]any, error) {
	parts := []string{head, "FROM", t.From}
	for _, join := range t.Joins {
		if slices.Contains(needs, join.Alias) {
			parts = append(parts, join.SQL)
		}
	}
	return t.DB.Query(ctx, strings.Join(append(parts, tail), " "), map[string]any{"now": time.Now().Unix()})
}

// valuesOf returns a derived category's, unless its table is too large to read at each change.
func (t *table) valuesOf(ctx context.Context, e schema.Expression) []schema.Value {
	const maxRows = 100_000
	if t.seen.Rows > maxRows {
		return nil
	}
	rows, err := t.query(ctx, "SELECT DISTINCT CAST("+e.SQL+" AS TEXT)", e.Needs, "ORDER BY 1")
	if err != nil {
		return nil
	}
	values := []schema.Value{}
	for _, row := range rows {
		if text, ok := row[0].(string); ok {
			values = append(values, schema.Value{Name: text, Label: text})
		}
	}
	return values
}
