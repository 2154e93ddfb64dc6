// Package views answers a question about a wiki's data with a chart.
//
// Package data discovers a schema, and package phrase reads an instruction as a spec
// in its terms. This package checks a spec, wherever it came from, turns it into SQL,
// and lays the rows out as a [View].
package views

import "github.com/okfwiki/okfwiki/server/internal/views/schema"

// The statuses of a view.
const (
	OK                 = "ok"
	NeedsClarification = "needs_clarification"
)

// What one view holds at most, so that it fits a model's context and a reader's eye.
const (
	maxMeasures = 8
	maxGroups   = 50
	maxSeries   = 12
	maxPoints   = 750
	// autoPoints is the most steps of a time series whose step is not given.
	autoPoints   = 120
	maxRows      = 100
	maxColumns   = 20
	maxEdges     = 200
	maxFilters   = 20
	maxValues    = 200
	maxTextBytes = 200
)

// A View is a widget with its numbers, or else a question.
type View struct {
	Status string `json:"status"`
	*Clarification
	*Widget
}

// A Clarification asks what was meant.
type Clarification struct {
	Question string          `json:"question"`
	Options  []schema.Option `json:"options"`
	// Tables has what a spec can name of those that the question is about, and OtherTables names the rest.
	Tables      []TableSummary `json:"tables"`
	OtherTables []string       `json:"other_tables,omitempty"`
}

// A Widget is all that it takes to draw a view.
type Widget struct {
	// WidgetType is "chart" for a line or a bar, and otherwise ChartType.
	WidgetType string `json:"widget_type"`
	ChartType  string `json:"chart_type"`
	Title      string `json:"title"`
	// Reading says in words what was worked out, and from which rows.
	Reading string      `json:"reading"`
	Spec    schema.Spec `json:"spec"`
	// Notes say what was left out, or done otherwise than asked.
	Notes []string `json:"notes,omitempty"`

	XAxis  Axis     `json:"x_axis"`
	Series []Series `json:"series"`

	Columns []Column         `json:"columns,omitempty"`
	Rows    []map[string]any `json:"rows,omitzero"`

	Nodes []Node `json:"nodes,omitzero"`
	Edges []Edge `json:"edges,omitzero"`
}

// The types of an axis.
const (
	timeAxis     = "time"
	categoryAxis = "category"
	noAxis       = "none"
)

// An Axis says what the points' X is.
type Axis struct {
	Type     string `json:"type"`
	Label    string `json:"label,omitempty"`
	Step     string `json:"step,omitempty"`
	TimeZone string `json:"time_zone,omitempty"`
}

// A Series is one measure, for one group if there are several. All of a view's
// series have the same X in the same order.
type Series struct {
	Name   string  `json:"name"`
	Unit   string  `json:"unit"`
	Points []Point `json:"points"`
}

// A Point is one number.
type Point struct {
	// X is a category's id, or the start of a step in ISO 8601.
	X     string `json:"x"`
	Label string `json:"label"`
	// Y is nil where there is no data.
	Y *float64 `json:"y"`
}

// A Column describes one key of a table's rows.
type Column struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	// Kind is text, number or time.
	Kind string `json:"kind"`
	Unit string `json:"unit,omitempty"`
}

// A Node is one box of a flow.
type Node struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// An Edge is one arrow of a flow.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
}
