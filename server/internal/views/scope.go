package views

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A scope is the rows of one table that a spec is about, and what splits them.
type scope struct {
	query
	groups []*schema.Field
	// clock is nil if the spec has no use for a time.
	clock *clock
	// period is the spec's, moved to whole steps of the data.
	period when.Range
	// narrowing says each filter in words.
	narrowing []string
	// named has the only values that a filter leaves of a field.
	named map[*schema.Field][]schema.Value
}

func (p *plan) newScope(table *schema.Table, needsTime bool) (*scope, error) {
	s := &scope{query: newQuery(table, p.Now), named: map[*schema.Field][]schema.Value{}}
	for _, name := range p.spec.GroupBy {
		field, err := fieldOf(table, "group_by", name)
		if err != nil {
			return nil, err
		}
		if field.IsFormula || field.Where != "" || field.Role == schema.Time || slices.Contains(s.groups, field) {
			return nil, notAmong("group_by", name, "a field to group by", fieldNames(table.With(schema.Category)))
		}
		s.groups = append(s.groups, field)
	}
	for _, filter := range p.spec.Filters {
		if err := s.filter(filter); err != nil {
			return nil, err
		}
	}
	for _, name := range p.spec.Conditions {
		at := slices.IndexFunc(table.Conditions, func(c schema.Condition) bool { return strings.EqualFold(c.Name, name) })
		if at < 0 {
			return nil, notAmong("conditions", name, "a condition of "+table.Name, each(table.Conditions, func(c schema.Condition) string { return c.Name }))
		}
		s.keep(table.Conditions[at].SQL, table.Conditions[at].Needs)
		s.narrowing = append(s.narrowing, table.Conditions[at].Label)
	}
	if !needsTime && p.spec.Time+p.spec.When+p.spec.Every == "" {
		return s, nil
	}
	return s, s.limitTime(p)
}

func (s *scope) limitTime(p *plan) (err error) {
	times := s.table.With(schema.Time)
	if len(times) == 0 {
		return wrong("time", "%s has no dates or times, so it has no time range, trend or latest value", s.table.Label)
	}
	field := s.table.Field(cmp.Or(p.spec.Time, times[0].Name))
	if !slices.Contains(times, field) {
		return notAmong("time", p.spec.Time, "a time of "+s.table.Name, fieldNames(times))
	}
	s.clock = &clock{field, p.Now.Location()}
	if s.period, err = s.clock.fit(p.period, p.Now); err != nil {
		return err
	}
	if from := s.period.From; !from.IsZero() {
		s.keep(s.use(field.Expression)+" >= "+s.bind(s.clock.value(from)), nil)
	}
	if to := s.period.To; !to.IsZero() {
		s.keep(s.use(field.Expression)+" < "+s.bind(s.clock.value(to)), nil)
	}
	return nil
}

func (s *scope) filter(filter schema.Filter) error {
	field, err := fieldOf(s.table, "filters.field", filter.Field)
	if err = cmp.Or(err, checkChoice("filters.op", filter.Op, "an operator", schema.Operators())); err != nil {
		return err
	}
	op := cmp.Or(filter.Op, "in")
	isSet := op == "in" || op == "not_in"
	switch {
	case field.Role == schema.Time:
		return wrong("filters.field", "%s is a time; give its range as when, and its name as time", field.Label)
	case field.IsFormula:
		return wrong("filters.field", "%s is worked out from many rows, and a filter tests one row", field.Label)
	case len(filter.Values) == 0 || len(filter.Values) > maxValues || !isSet && len(filter.Values) > 1:
		return wrong("filters.values", "%s has %d values; give one, or up to %d for in and not_in", field.Label, len(filter.Values), maxValues)
	}
	if field.Where != "" {
		s.keep(field.Where, field.Needs)
	}
	if isSet {
		return s.keepValues(field, filter.Values, op == "not_in")
	}
	number, isNumber := parseNumber(filter.Values[0])
	if !isNumber {
		return wrong("filters.values", "%.100q is not a number", filter.Values[0])
	}
	value := s.use(field.Expression)
	if field.Role != schema.Measure {
		if field.Values == nil || slices.ContainsFunc(field.Values, func(v schema.Value) bool { _, ok := parseNumber(v.Name); return !ok }) {
			return wrong("filters.op", "%s is not a number, so it takes only in and not_in", field.Label)
		}
		value = "CAST(" + value + " AS REAL)"
	}
	s.keep(value+" "+op+" "+s.bind(number), nil)
	s.narrowing = append(s.narrowing, midSentence(field.Label)+" "+op+" "+formatNumber(number))
	return nil
}

func (s *scope) keepValues(field *schema.Field, texts []string, isNegated bool) error {
	var values []schema.Value
	var bound []string
	for _, text := range texts {
		matches, err := valuesNamed(field, text)
		if err != nil {
			return err
		}
		for _, value := range matches {
			values, bound = append(values, value), append(bound, s.bind(value.Name))
			// SQLite tells 5 from '5', and a value's name is text either way.
			if whole, err := strconv.ParseInt(value.Name, 10, 64); err == nil && strconv.FormatInt(whole, 10) == value.Name {
				bound = append(bound, s.bind(whole))
			} else if number, ok := parseNumber(value.Name); ok && (field.Role == schema.Measure || strings.Contains(value.Name, ".")) {
				bound = append(bound, s.bind(number))
			}
		}
	}
	list := " IN (" + strings.Join(bound, ", ") + ")"
	test := s.use(field.Expression) + list
	if field.Values == nil && field.Role == schema.Category {
		if test = s.use(field.Expression) + " COLLATE NOCASE" + list; field.LabelSQL != "" {
			test += " OR (" + field.LabelSQL + ") COLLATE NOCASE" + list
		}
	}
	labels := each(values, schema.Value.Called)
	if isNegated {
		s.keep("("+test+") IS NOT TRUE", nil)
		s.narrowing = append(s.narrowing, midSentence(field.Label)+" is not "+strings.Join(labels, " or "))
		return nil
	}
	s.keep(test, nil)
	s.narrowing, s.named[field] = append(s.narrowing, midSentence(field.Label)+" is "+strings.Join(labels, " or ")), values
	return nil
}

// valuesNamed returns the value with an id, or else all that have the label or synonym.
func valuesNamed(field *schema.Field, text string) ([]schema.Value, error) {
	if _, isNumber := parseNumber(text); field.Role == schema.Measure && !isNumber {
		return nil, wrong("filters.values", "%.100q is not a number", text)
	}
	if field.Values == nil {
		return []schema.Value{{Name: text}}, nil
	}
	var matches []schema.Value
	folded := okf.Fold(text)
	for _, value := range field.Values {
		if value.Name == text {
			return []schema.Value{value}, nil
		}
		if slices.ContainsFunc(append([]string{value.Name, value.Label}, value.Synonyms...), func(name string) bool { return okf.Fold(name) == folded }) {
			matches = append(matches, value)
		}
	}
	if matches == nil {
		return nil, notAmong("filters.values", text, "a value of "+field.Label, each(field.Values, schema.Value.Called))
	}
	return matches, nil
}

func parseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}
