package views

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// measure fills in a widget's series. The first dimension gives the points, and any
// second one a series for each of its values.
func (p *plan) measure(ctx context.Context, widget *Widget) error {
	var dimensions []dimension
	if p.spec.Every != "" {
		dimensions = append(dimensions, byTime)
		if err := p.chooseStep(ctx); err != nil {
			return err
		}
	}
	for i := range p.spec.GroupBy {
		dimensions = append(dimensions, dimension(i))
	}
	results, err := p.narrow(ctx, dimensions)
	if err == nil {
		results, err = p.runRest(ctx, dimensions, results)
	}
	if err == nil && p.spec.Every == schema.AutoStep && !p.ranksSteps() && p.widenToData(results) {
		results, err = p.runRest(ctx, dimensions, nil)
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(slices.Concat(results...), func(c cell) bool { return c.values[0] != nil }) {
		p.note("No rows match.")
	}
	if err := p.layOut(widget, dimensions, results); err != nil {
		return err
	}
	if p.chart == schema.TableChart {
		widget.Columns, widget.Rows = widget.grid()
	}
	return nil
}

// runRest adds the cells of the batches that have none yet.
func (p *plan) runRest(ctx context.Context, dimensions []dimension, results [][]cell) ([][]cell, error) {
	for _, b := range p.batches[len(results):] {
		cells, err := p.cells(ctx, b, dimensions, 0)
		if err != nil {
			return nil, err
		}
		results = append(results, cells)
	}
	return results, nil
}
