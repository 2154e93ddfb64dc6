package views

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A plan is a spec with each name checked and resolved.
type plan struct {
	Builder
	spec   schema.Spec
	chart  string
	period when.Range
	// scope is the rows of the spec's table, or of its first measure's.
	scope    *scope
	measures []*measure
	batches  []*batch
	// step is that of a time series, once it is chosen.
	step  step
	notes []string
}

// A batch is the measures that one pass over some rows gives.
type batch struct {
	*scope
	measures []*measure
}

func (p *plan) note(format string, arguments ...any) {
	if note := fmt.Sprintf(format, arguments...); !slices.Contains(p.notes, note) {
		p.notes = append(p.notes, note)
	}
}

func (b Builder) plan(spec schema.Spec) (p *plan, err error) {
	if err := checkShape(spec); err != nil {
		return nil, err
	}
	p = &plan{Builder: b, spec: spec}
	table, err := p.table("table", spec.Table)
	if err != nil {
		return nil, err
	}
	p.spec.Table = table.Name
	p.takeTimeOutOfGroups(table)
	if spec.When != "" {
		if p.period, err = when.Parse(spec.When, b.Now); err != nil {
			return nil, wrong("when", "%v", err)
		}
	}
	isDrawn := spec.Chart == schema.LineChart || spec.Chart == schema.BarChart || spec.Chart == schema.StatChart
	if len(spec.Measures) == 0 && spec.Chart != schema.FlowChart && (isDrawn || p.dimensions() > 0) {
		p.spec.Measures = []schema.MeasureSpec{{Aggregate: schema.Count}}
	}
	if err := errors.Join(p.chooseChart(table), p.addMeasures()); err != nil {
		return nil, err
	}
	if len(p.batches) > 0 {
		p.scope = p.batches[0].scope
		return p, nil
	}
	p.scope, err = p.newScope(table, false)
	return p, err
}

func checkShape(spec schema.Spec) error {
	switch {
	case len(spec.Measures) > maxMeasures:
		return wrong("measures", "there are %d measures, and the limit is %d", len(spec.Measures), maxMeasures)
	case len(spec.Filters)+len(spec.Conditions) > maxFilters:
		return wrong("filters", "there are over %d filters", maxFilters)
	case len(spec.Columns) > maxColumns:
		return wrong("columns", "there are %d columns, and the limit is %d", len(spec.Columns), maxColumns)
	case spec.Top < 0:
		return wrong("top", "top is %d, and must be 1 or more", spec.Top)
	}
	return cmp.Or(
		checkChoice("chart_type", spec.Chart, "a chart", schema.Charts()),
		checkChoice("every", spec.Every, "a step", append(schema.Steps(), schema.AutoStep)),
	)
}

func (p *plan) table(key, name string) (*schema.Table, error) {
	if table := p.Schema.Table(name); table != nil {
		return table, nil
	}
	return nil, notAmong(key, name, "a table", each(p.Schema.Tables, func(t *schema.Table) string { return t.Name }))
}

// takeTimeOutOfGroups reads a grouping by a time as a time series.
func (p *plan) takeTimeOutOfGroups(table *schema.Table) {
	p.spec.GroupBy = slices.DeleteFunc(slices.Clone(p.spec.GroupBy), func(name string) bool {
		field := table.Field(name)
		if field == nil || field.Role != schema.Time || p.spec.Time != "" && table.Field(p.spec.Time) != field {
			return false
		}
		p.spec.Time, p.spec.Every = field.Name, cmp.Or(p.spec.Every, field.Grain, schema.AutoStep)
		return true
	})
}

// dimensions counts the ways in which the rows are split.
func (p *plan) dimensions() int {
	if p.spec.Every != "" {
		return len(p.spec.GroupBy) + 1
	}
	return len(p.spec.GroupBy)
}

// ranksSteps reports whether the question is which days or months come first.
func (p *plan) ranksSteps() bool {
	return p.spec.Every != "" && len(p.spec.GroupBy) == 0 && p.spec.Top > 0
}

func (p *plan) chooseChart(table *schema.Table) error {
	if p.chart = p.spec.Chart; p.chart == schema.LineChart && p.spec.Every == "" {
		p.spec.Every = schema.AutoStep
	}
	isMeasured := len(p.spec.Measures) > 0
	switch {
	case p.dimensions() > 2:
		return wrong("group_by", "a view splits by at most two things, time included; filter by the third")
	case p.chart == schema.FlowChart && (isMeasured || p.spec.Every != ""):
		return wrong("chart_type", "a flow shows connections, and takes no measure or step")
	case p.chart == schema.StatChart && p.dimensions() > 0:
		return wrong("chart_type", "a stat is one number for each measure, and takes no grouping or step")
	case isMeasured && p.dimensions() == 0 && p.spec.Top > 0:
		return wrong("top", "top takes something to group by, or no measure and sort_by to rank rows")
	case isMeasured && len(p.spec.Columns) > 0:
		return wrong("columns", "columns are for a list of rows, which has no measures")
	case isMeasured && p.spec.SortBy != "" && p.spec.SortBy != p.spec.Measures[0].Field:
		return wrong("sort_by", "groups are ranked by the first measure; sort_by is for a list of rows")
	case p.chart != "":
	case !isMeasured && table.Flow[0] != nil && p.spec.Top == 0 && p.spec.SortBy == "" && len(p.spec.Columns) == 0:
		p.chart = schema.FlowChart
	case !isMeasured:
		p.chart = schema.TableChart
	case p.spec.Every != "" && !p.ranksSteps():
		p.chart = schema.LineChart
	case p.dimensions() > 0:
		p.chart = schema.BarChart
	default:
		p.chart = schema.StatChart
	}
	return nil
}

func (p *plan) addMeasures() error {
	p.spec.Measures = slices.Clone(p.spec.Measures)
	for i := range p.spec.Measures {
		asked := &p.spec.Measures[i]
		table, err := p.table("measures.table", cmp.Or(asked.Table, p.spec.Table))
		if err != nil {
			return err
		}
		m, err := newMeasure(table, *asked)
		if err != nil {
			return err
		}
		asked.Aggregate, p.measures = m.aggregate, append(p.measures, m)
		if at := slices.IndexFunc(p.batches, func(b *batch) bool { return b.measures[0].sharesRowsWith(m) }); at >= 0 {
			p.batches[at].measures = append(p.batches[at].measures, m)
			continue
		}
		s, err := p.newScope(table, m.aggregate == schema.Latest)
		if err != nil {
			return err
		}
		if m.where() != "" {
			for _, filter := range p.spec.Filters {
				if other := table.Field(filter.Field); other.Where != "" && other.Where != m.where() {
					return wrong("filters.field", "%s and %s are in different rows, so one cannot filter the other", other.Label, m.field.Label)
				}
			}
			s.keep(m.field.Where, m.field.Needs)
		}
		p.batches = append(p.batches, &batch{s, []*measure{m}})
	}
	return nil
}

// warnings has what is wrong with the files that the view reads, and what is left out of them.
func (p *plan) warnings() (found []string) {
	const shown = 3
	for _, problem := range p.Schema.Problems {
		if len(found) < shown && problem.Path == p.scope.table.Source {
			found = append(found, problem.Error())
		}
	}
	return append(found, p.scope.table.Notes...)
}
