// Package discover turns a database's profile and its catalog into tables that can be
// asked about: with roles, units, joins and derived measures.
package discover

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/load"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A Source is all that is known of one file.
type Source struct {
	Path    string
	DB      *engine.DB
	Profile *profile.Database
	// Hints is by table and column, if the file is a sheet.
	Hints map[string]map[string]load.Hint
	// Notes is by table.
	Notes   map[string][]string
	Catalog *notes.Catalog
}

type discovery struct {
	Source
	problems []okf.Diagnostic
}

// A table is one that is being put together.
type table struct {
	*schema.Table
	*discovery
	seen *profile.Table
	said *notes.Table
	// fields has the hidden ones too, which a catalog's SQL can still name.
	fields []*field
	// needs has the joins that each join takes, itself last.
	needs map[string][]string
}

type field struct {
	*schema.Field
	// A field that is a column has these. alias is what its table is called in the query.
	owner  *profile.Table
	column *profile.Column
	alias  string
	// via is the table's own key through which a joined field is reached.
	via            *field
	isLink, hidden bool
	said           *notes.Field
}

// Derived returns the tables that a catalog makes by a query, and its mistakes in them.
func Derived(catalog *notes.Catalog) (derived []profile.Derived, problems []okf.Diagnostic) {
	for _, t := range catalog.Tables {
		if t.SQL == "" || t.Name == "" {
			continue
		}
		if sql, err := engine.Fragment(t.SQL, nil); err != nil {
			problems = append(problems, catalog.Mistake(at(t.Entry, "sql"), "write one SELECT", "the SQL of %q is wrong: %v", t.Name, err))
		} else {
			derived = append(derived, profile.Derived{Name: t.Name, SQL: sql})
		}
	}
	return derived, problems
}

// Tables returns a source's tables, and what is wrong with it and its catalog.
func Tables(ctx context.Context, source Source) (tables []*schema.Table, problems []okf.Diagnostic) {
	ctx, cancel := context.WithTimeout(ctx, engine.MaxTime)
	defer cancel()
	d := &discovery{Source: source}
	for _, seen := range source.Profile.Tables {
		t := &table{discovery: d, seen: seen, said: d.saidOf(seen), needs: map[string][]string{}}
		if t.said.Hidden || !t.hasSoundSQL() {
			continue
		}
		t.Table = &schema.Table{Naming: schema.Naming{Name: cmp.Or(naming.Name(seen.Name), "table"), Label: naming.Label(seen.Name)}, Source: source.Path, From: seen.From}
		t.Notes = source.Notes[seen.Name]
		rename(&t.Naming, t.said.Naming)
		t.addColumns()
		t.addKinds()
		t.annotate(ctx)
		t.finish()
		tables = append(tables, t.Table)
	}
	d.checkTables()
	return tables, d.problems
}

// hasSoundSQL checks the query of a derived table.
func (t *table) hasSoundSQL() bool {
	if t.said.SQL == "" || !strings.HasPrefix(t.seen.From, "(") {
		return true
	}
	others := slices.DeleteFunc(slices.Clone(t.Profile.Tables), func(other *profile.Table) bool { return other == t.seen })
	err := mismatch(t.seen.Definition, others)
	if err != nil {
		t.mistake(at(t.said.Entry, "sql"), "correct the query", "the SQL of %q is wrong: %v", t.said.Name, err)
	}
	return err == nil
}

func (d *discovery) saidOf(seen *profile.Table) *notes.Table {
	stored := slices.DeleteFunc(slices.Clone(d.Profile.Tables), func(t *profile.Table) bool { return strings.HasPrefix(t.From, "(") })
	return d.Catalog.Table(seen.Name, len(stored) == 1 && stored[0] == seen)
}

func (d *discovery) mistake(at []any, remedy, format string, arguments ...any) {
	d.problems = append(d.problems, d.Catalog.Mistake(at, remedy, format, arguments...))
}

func at(entry notes.Entry, key string) []any { return append(slices.Clip(entry.At), key) }

func (d *discovery) checkTables() {
	var names []string
	for _, t := range d.Profile.Tables {
		names = append(names, t.Name)
	}
	for _, failure := range d.Profile.Failures {
		if said := d.Catalog.Table(failure.Table, false); said.SQL != "" {
			d.mistake(at(said.Entry, "sql"), "write one SELECT on this file's tables", "the SQL of %q is wrong: %s", said.Name, failure.Cause)
		} else {
			d.problems = append(d.problems, okf.Diagnostic{
				Severity: okf.SeverityWarning, Code: "unreadable-table", Path: d.Path, Remedy: "repair or drop it",
				Message: fmt.Sprintf("the table %q is left out: %s", failure.Table, failure.Cause),
			})
		}
	}
	for _, said := range d.Catalog.Tables {
		switch {
		case said.Name != "" && said.SQL != "" || slices.ContainsFunc(d.Profile.Tables, func(t *profile.Table) bool { return d.saidOf(t) == said }):
		case said.Name == "":
			d.mistake([]any{"fields"}, "put it under `tables:` and one of "+some(names), "what is said at the top is for a file with one table")
		default:
			d.mistake(said.At, "use one of "+some(names)+", or derive it with `sql`", "there is no table %q", said.Name)
		}
	}
}

func some(names []string) string { return okf.Truncate(strings.Join(names, ", "), 300) }

// rename keeps the label that it replaces as a synonym.
func rename(n *schema.Naming, said schema.Naming) {
	n.Synonyms = slices.Concat(n.Synonyms, said.Synonyms)
	if said.Label != "" && !strings.EqualFold(said.Label, n.Label) && n.Label != "" {
		n.Synonyms = append(n.Synonyms, n.Label)
	}
	n.Label = cmp.Or(said.Label, n.Label)
}

func (t *table) field(name string) *field {
	for _, matches := range []func(*field) bool{
		func(f *field) bool { return notes.Is(name, f.Name) },
		func(f *field) bool { return f.column != nil && notes.Is(name, f.column.Name) },
		func(f *field) bool { return notes.Is(name, f.Label) },
	} {
		if f := t.first(matches); f != nil {
			return f
		}
	}
	return nil
}

func (t *table) add(f *field, names ...string) {
	f.Name = naming.Free(func(name string) bool {
		return slices.ContainsFunc(t.fields, func(other *field) bool { return other.Name == name })
	}, names...)
	t.fields = append(t.fields, f)
}

func (t *table) names() string {
	var names []string
	for _, f := range t.fields {
		names = append(names, f.Name)
	}
	return some(names)
}

func (t *table) first(wanted func(*field) bool) *field {
	if i := slices.IndexFunc(t.fields, wanted); i >= 0 {
		return t.fields[i]
	}
	return nil
}
