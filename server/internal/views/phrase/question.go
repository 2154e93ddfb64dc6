package phrase

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// settle gives the spec of the best readings if they agree, and else the question.
func settle(best []*reading) (schema.Spec, *schema.Question) {
	question := &schema.Question{}
	var sound []*reading
	for _, r := range best {
		if r.table != nil {
			question.Tables = append(question.Tables, r.table.Name)
		}
		if question.Text == "" {
			question.Text = r.problem
		}
		isNew := !slices.ContainsFunc(sound, func(other *reading) bool { return reflect.DeepEqual(other.spec, r.spec) })
		if (r.problem == "" || r.isOffered) && len(sound) < mostOptions && isNew {
			sound = append(sound, r)
		}
	}
	if question.Text == "" {
		if len(sound) == 1 {
			return sound[0].spec, nil
		}
		question.Text = "That can be read in more than one way. Which do you mean?"
	}
	for _, r := range sound {
		question.Options = append(question.Options, option(r.spec, r.table))
		if totals, ok := r.asTotals(); ok {
			question.Options = append(question.Options, option(totals, r.table))
		}
	}
	question.Options = question.Options[:min(len(question.Options), mostOptions)]
	return schema.Spec{}, question
}

// asTotals gives the sums, of which "average daily cost" is the mean.
func (r *reading) asTotals() (schema.Spec, bool) {
	spec := r.spec
	if !r.isPerStep || r.problem == "" || len(spec.Measures) != 1 || r.measures[0].field == nil || r.measures[0].field.IsFormula ||
		!slices.Contains([]schema.Aggregate{schema.Mean, schema.Min, schema.Max}, spec.Measures[0].Aggregate) {
		return spec, false
	}
	spec.Measures = []schema.MeasureSpec{{Field: spec.Measures[0].Field, Aggregate: schema.Sum}}
	return spec, true
}

func option(spec schema.Spec, table *schema.Table) schema.Option {
	return schema.Option{Label: describe(spec, table), Spec: &spec}
}

// describe says enough of a spec to tell it from any other.
func describe(spec schema.Spec, table *schema.Table) string {
	var measures []string
	for _, m := range spec.Measures {
		text := cmp.Or(m.Field, "rows")
		if field := table.Field(m.Field); m.Aggregate == "" && m.Table == "" && field != nil && !field.IsFormula {
			m.Aggregate = field.Default
		}
		if m.Aggregate != "" {
			text = string(m.Aggregate) + " of " + text
		}
		if m.Table != "" {
			text += " in " + m.Table
		}
		measures = append(measures, text)
	}
	parts := []string{spec.Table + ": " + cmp.Or(strings.Join(measures, " and "), strings.Join(spec.Columns, " and "), "rows")}
	add := func(prefix, text string) {
		if text != "" {
			parts = append(parts, prefix+text)
		}
	}
	add("by ", strings.Join(spec.GroupBy, " and "))
	if spec.Every == schema.AutoStep {
		add("", "over time")
	} else {
		add("every ", spec.Every)
	}
	for _, filter := range spec.Filters {
		op := cmp.Or(map[string]string{"": "is", "not_in": "is not"}[filter.Op], filter.Op)
		add("where ", filter.Field+" "+op+" "+strings.Join(filter.Values, " or "))
	}
	add("for ", strings.Join(spec.Conditions, " and "))
	add("", spec.When)
	add("going by ", spec.Time)
	if spec.Top > 0 {
		add("", fmt.Sprint("first ", spec.Top))
	}
	add("sorted by ", spec.SortBy)
	if spec.Ascending {
		add("", "lowest first")
	}
	add("as a ", spec.Chart)
	return strings.Join(parts, ", ")
}
