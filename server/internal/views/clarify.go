package views

import (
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
	add := func(kind string, names []string) {
		if len(names) > 0 {
			parts = append(parts, kind+": "+strings.Join(names, ", "))
		}
	}
	add("times", t.Times)
	add("measures", t.Measures)
	add("categories", t.Categories)
	add("conditions", t.Conditions)
	return okf.OneLine(t.Name + " (" + strings.Join(parts, "; ") + ")")
}

func fieldNames(fields []*schema.Field) []string {
	return each(fields, func(f *schema.Field) string { return f.Name })
}
