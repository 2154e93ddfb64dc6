package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// These bound the names that go with a question.
const (
	summaryBytes  = 8000
	maxTableNames = 100
)

// A TableSummary has the names that a spec can use of one table.
type TableSummary struct {
	Name       string   `json:"name"`
	Times      []string `json:"times,omitempty"`
	Measures   []string `json:"measures,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Conditions []string `json:"conditions,omitempty"`
}

func (b Builder) clarify(question schema.Question) *View {
	about := slices.DeleteFunc(slices.Clone(b.Schema.Tables), func(t *schema.Table) bool {
		return len(question.Tables) > 0 && !slices.Contains(question.Tables, t.Name)
	})
	asked := &Clarification{Options: append([]schema.Option{}, question.Options...), Tables: summarize(about, summaryBytes)}
	for _, table := range b.Schema.Tables {
		if !slices.ContainsFunc(asked.Tables, func(t TableSummary) bool { return t.Name == table.Name }) {
			asked.OtherTables = append(asked.OtherTables, table.Name)
		}
	}
	asked.OtherTables = firstNames(asked.OtherTables, maxTableNames)
	// The word that could not be placed may belong to a file that could not be read.
	for _, problem := range b.Schema.Problems[:min(3, len(b.Schema.Problems))] {
		question.Text += "\n" + sentence("note that "+problem.Error())
	}
	asked.Question = question.Text
	return &View{Status: NeedsClarification, Clarification: asked}
}

// summarize names what there is in as many tables as fit, and holds no value of the data.
func summarize(all []*schema.Table, room int) []TableSummary {
	tables := []TableSummary{}
	for _, table := range all {
		summary := TableSummary{
			Name:       table.Name,
			Times:      fieldNames(table.With(schema.Time)),
			Measures:   fieldNames(table.With(schema.Measure)),
			Categories: fieldNames(table.With(schema.Category)),
			Conditions: each(table.Conditions, func(c schema.Condition) string { return c.Name }),
		}
		if size := len(summary.String()); size <= room {
			tables, room = append(tables, summary), room-size
		}
	}
	return tables
}

func (t TableSummary) String() string {
	var parts []string
	for i, names := range [][]string{t.Times, t.Measures, t.Categories, t.Conditions} {
		if len(names) > 0 {
			parts = append(parts, []string{"times", "measures", "categories", "conditions"}[i]+": "+strings.Join(names, ", "))
		}
	}
	return okf.OneLine(t.Name + " (" + strings.Join(parts, "; ") + ")")
}

func fieldNames(fields []*schema.Field) []string {
	return each(fields, func(f *schema.Field) string { return f.Name })
}

// notAmong refuses a name, and lists the first of those that would do.
func notAmong[T ~string](key, name, kind string, allowed []T) error {
	const shown = 40
	names := firstNames(allowed, shown)
	if len(names) == 0 {
		return wrong(key, "%.100q is not %s, and there is none", name, kind)
	}
	return wrong(key, "%.100q is not %s; allowed: %s", name, kind, strings.Join(names, ", "))
}

func firstNames[T ~string](all []T, most int) []string {
	names := each(all[:min(most, len(all))], func(name T) string { return okf.Truncate(string(name), maxTextBytes) })
	if len(all) > most {
		names = append(names, fmt.Sprintf("and %d more", len(all)-most))
	}
	return names
}

// checkChoice accepts "" too.
func checkChoice[T ~string](key string, name T, kind string, allowed []T) error {
	if name == "" || slices.Contains(allowed, name) {
		return nil
	}
	return notAmong(key, string(name), kind, allowed)
}

func each[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
