package views

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// flow fills in a widget with the distinct connections between two fields.
func (p *plan) flow(ctx context.Context, widget *Widget) error {
	q, ends := p.scope.fork(), p.scope.table.Flow
	if len(p.scope.groups) == len(ends) {
		ends = [2]*schema.Field(p.scope.groups)
	} else if ends[0] == nil || len(p.scope.groups) > 0 {
		return wrong("group_by", "a flow of %s needs the two fields that it connects", p.scope.table.Label)
	}
	var keys, labels []string
	for _, end := range ends {
		keys, labels = append(keys, q.use(end.Expression)), append(labels, "("+cmp.Or(end.LabelSQL, "NULL")+")")
		q.keep(q.use(end.Expression)+" IS NOT NULL", nil)
	}
	rows, err := p.run(ctx, q, "SELECT "+commas(keys, labels)+q.from()+groupBy(len(ends))+" LIMIT "+strconv.Itoa(maxEdges+1))
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		p.note("No rows match.")
	} else if len(rows) > maxEdges {
		p.note("Only the first %d connections are shown. Filter to see others.", maxEdges)
	}
	widget.Nodes, widget.Edges = []Node{}, []Edge{}
	for _, row := range rows[:min(len(rows), maxEdges)] {
		for i, end := range ends {
			if t := groupTick(end, row[i], row[2+i]); !slices.ContainsFunc(widget.Nodes, func(n Node) bool { return n.ID == textOf(row[i]) }) {
				widget.Nodes = append(widget.Nodes, Node{textOf(row[i]), t.label})
			}
		}
		widget.Edges = append(widget.Edges, Edge{textOf(row[0]), textOf(row[1])})
	}
	return nil
}
