package schema

// A Spec is one question. It holds no data and no SQL, and its time range stays
// in words, so that it can be stored and asked again.
type Spec struct {
	Table    string        `json:"table"`
	Measures []MeasureSpec `json:"measures,omitempty" jsonschema:"Leave out to list rows."`
	GroupBy  []string      `json:"group_by,omitempty" jsonschema:"Up to two fields."`
	Every    string        `json:"every,omitempty" jsonschema:"Makes it a time series, with this step."`
	When     string        `json:"when,omitempty" jsonschema:"A time range in words, such as last month or 2026-01-01 to 2026-03-31."`
	Time     string        `json:"time,omitempty" jsonschema:"The time field, if not the first."`
	Filters  []Filter      `json:"filters,omitempty"`
	// Conditions are the names of some of the table's.
	Conditions []string `json:"conditions,omitempty"`
	Top        int      `json:"top,omitempty" jsonschema:"Only so many groups, by the first measure; or rows, by sort_by."`
	Ascending  bool     `json:"ascending,omitempty" jsonschema:"Lowest first."`
	SortBy     string   `json:"sort_by,omitempty"`
	Columns    []string `json:"columns,omitempty"`
	// Chart is chosen from the rest if it is "".
	Chart string `json:"chart_type,omitempty"`
}

// A MeasureSpec is one number to work out.
type MeasureSpec struct {
	Field     string    `json:"field,omitempty" jsonschema:"Leave out to count rows."`
	Aggregate Aggregate `json:"aggregate,omitempty"`
	// Table, if set, replaces the spec's. It must have the fields that the spec groups and filters by.
	Table string `json:"table,omitempty"`
}

// An Aggregate makes one number of many rows.
type Aggregate string

// The aggregates. Count with a field counts the rows that have a value in it.
const (
	Sum      Aggregate = "sum"
	Mean     Aggregate = "mean"
	Count    Aggregate = "count"
	Distinct Aggregate = "distinct"
	Min      Aggregate = "min"
	Max      Aggregate = "max"
	Latest   Aggregate = "latest"
)

// Aggregates lists them.
func Aggregates() []Aggregate { return []Aggregate{Sum, Mean, Count, Distinct, Min, Max, Latest} }

// A Filter keeps some rows, before anything is worked out.
type Filter struct {
	Field string `json:"field"`
	// Op is one of [Operators], or "" for the first.
	Op string `json:"op,omitempty"`
	// Values are a category's names or labels, or numbers. Only in and not_in take several.
	Values []string `json:"values"`
}

// Operators lists those of filters. not_in keeps the rows that have no value.
func Operators() []string { return []string{"in", "not_in", ">", ">=", "<", "<="} }

// The charts.
const (
	LineChart  = "line"
	BarChart   = "bar"
	StatChart  = "stat"
	TableChart = "table"
	FlowChart  = "flow"
)

// Charts lists them.
func Charts() []string { return []string{LineChart, BarChart, StatChart, TableChart, FlowChart} }

// AutoStep has the step of a time series chosen from its length.
const AutoStep = "auto"

// Steps lists those that can be asked for, from the finest. Weeks start on Monday.
func Steps() []string { return []string{"minute", "hour", "day", "week", "month", "quarter", "year"} }

// A Question is what must be settled before an instruction can be answered.
type Question struct {
	Text    string
	Options []Option
	// Tables names those that it is about, if that is known.
	Tables []string
}

// An Option is one answer. Spec is set if it settles everything.
type Option struct {
	Label string `json:"label"`
	Spec  *Spec  `json:"spec,omitempty"`
}
