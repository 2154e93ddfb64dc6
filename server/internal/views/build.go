package views

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/phrase"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A Builder makes views of the data as it is at one moment.
type Builder struct {
	Schema  *schema.Schema
	Querier schema.Querier
	// Now is in the user's time zone.
	Now time.Time
	// Model, unless nil, is asked about an instruction that the grammar cannot settle.
	Model *Model
}

// A doubt ends a build whose rows show that the spec has two readings.
type doubt schema.Question

func (d *doubt) Error() string { return d.Text }

// Ask answers an instruction, or asks what it means.
func (b Builder) Ask(ctx context.Context, instruction string) (*View, error) {
	spec, question := phrase.Read(instruction, b.Schema, b.Now)
	if question == nil {
		if question := b.doubtAboutColumns(spec); question != nil {
			return b.clarify(*question), nil
		}
		view, err := b.Build(ctx, spec)
		if problem, ok := errors.AsType[*SpecError](err); ok {
			return b.clarify(schema.Question{Text: sentence(problem.Problem), Tables: []string{spec.Table}}), nil
		}
		if err == nil && view.Widget != nil && !phrase.AsksForSums(instruction) {
			return b.checkSums(ctx, view)
		}
		return view, err
	}
	if b.Model != nil {
		view, err := b.consult(ctx, instruction)
		if err == nil || ctx.Err() != nil {
			return view, err
		}
		question.Text += fmt.Sprintf(" The model %s did not settle it: %v.", b.Model.Name(), err)
	}
	return b.clarify(*question), nil
}

// doubtAboutColumns stops a reading that took a column of numbers or times for a
// category, as one bad cell makes it.
func (b Builder) doubtAboutColumns(spec schema.Spec) *schema.Question {
	used := slices.Clone(spec.Measures)
	for _, name := range slices.Concat(spec.GroupBy, each(spec.Filters, func(f schema.Filter) string { return f.Field }), []string{spec.SortBy}) {
		used = append(used, schema.MeasureSpec{Field: name})
	}
	for _, one := range used {
		table := b.Schema.Table(cmp.Or(one.Table, spec.Table))
		if field := table.Field(one.Field); field != nil && field.Problem != "" {
			question := &schema.Question{Text: field.Label + " can be read only as text: " + field.Problem, Tables: []string{table.Name}}
			if _, err := b.plan(spec); err == nil {
				question.Options = []schema.Option{{Label: "take it as text", Spec: &spec}}
			}
			return question
		}
	}
	return nil
}

func (b Builder) consult(ctx context.Context, instruction string) (*View, error) {
	spec, err := b.Model.read(ctx, instruction, b.Schema, b.Now)
	if err != nil {
		return nil, err
	}
	view, err := b.Build(ctx, spec)
	if err == nil && view.Widget != nil {
		view.Notes = append(view.Notes, fmt.Sprintf("The model %s read the instruction. Check that its reading is what you meant.", b.Model.Name()))
	}
	return view, err
}

// Build answers a spec. A mistake in it is a [SpecError].
func (b Builder) Build(ctx context.Context, spec schema.Spec) (*View, error) {
	p, err := b.plan(spec)
	if err != nil {
		return nil, err
	}
	widget := &Widget{WidgetType: p.chart, ChartType: p.chart, XAxis: Axis{Type: noAxis}, Series: []Series{}}
	switch {
	case p.chart == schema.FlowChart:
		err = p.flow(ctx, widget)
	case len(p.batches) == 0:
		err = p.list(ctx, widget)
	default:
		err = p.measure(ctx, widget)
	}
	if question, ok := errors.AsType[*doubt](err); ok {
		question.Tables = []string{p.spec.Table}
		return b.clarify(schema.Question(*question)), nil
	} else if err != nil {
		return nil, err
	}
	if p.chart == schema.LineChart || p.chart == schema.BarChart {
		widget.WidgetType = "chart"
	}
	widget.Title, widget.Reading, widget.Spec, widget.Notes = p.title(), p.reading(), p.spec, slices.Concat(p.notes, p.warnings())
	return &View{Status: OK, Widget: widget}, nil
}
