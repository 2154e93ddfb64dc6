package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// defaultTop is how many "the top products" are.
const defaultTop = 10

// readRest places what no other pass has taken.
func (r *reading) readRest() {
	for i, p := range r.pieces {
		switch {
		case p.is(tableName, which):
		case p.kind == and:
			if r.at(i-1).kind != fieldName && r.at(i+1).kind != fieldName {
				r.cost += 2
			}
		case p.kind == unitWord && len(r.measures) > 0 && r.measures[0].field != nil && r.isUnitOf(p, r.measures[0].field):
		case p.isField(schema.Category) && r.isFiltered(p.field) && len(r.measures) > 0 && !r.has(which), p.isField(schema.Category) && slices.Contains(r.groups, p.field):
			r.cost += 2
		case p.kind == fieldName:
			r.columns = append(r.columns, p)
			r.cost += 3
		case p.kind == or:
			r.fail("A view takes \"or\" only between values of one field, and not across fields or limits. Ask for each side in turn.")
		case p.kind == versus:
			r.fail("A view can compare measures, or values of one field. I cannot tell what %q compares.", r.text(p))
		default:
			r.misplaced(p)
		}
	}
}

func (r *reading) finish() {
	if r.rank != nil {
		r.finishRanking()
	}
	if r.spec.Chart == schema.LineChart && r.spec.Every == "" {
		r.spec.Every = schema.AutoStep
	}
	if r.isListing() {
		r.finishRows()
	} else {
		r.finishFigures()
	}
	r.finishTime()
	if len(r.tokens) > 0 && r.tokens[0].word == "when" && len(r.spec.Measures) > 0 && r.spec.Every == "" {
		r.doubt("That figure does not tell when. Ask \"which day had the highest\", or for the top row.")
	}
	if r.has(listWord) && r.spec.Chart == "" {
		r.spec.Chart = schema.TableChart
	}
	if r.compared != nil && len(r.groups) == 0 && len(r.spec.Measures) < 2 && r.spec.Every == "" {
		r.refuse("%q needs something to set side by side: a field to group by, two of its values, or two measures. Two time ranges cannot be compared, but one can go by month.", r.text(*r.compared))
	}

	isNamed := slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == tableName && p.arg == "" })
	if !isNamed && r.table.Source == schema.WikiSource {
		r.cost++
	}
	if !isNamed && !r.has(fieldName) {
		r.cost++
	}
	if !isNamed && !slices.ContainsFunc(r.measures, func(m measure) bool { return m.field != nil && !m.field.Joined }) &&
		slices.ContainsFunc(r.all, func(p piece) bool { return p.field != nil && p.field.Joined }) {
		r.cost++
	}
	if !r.has(tableName, fieldName, valueName, conditionName, aggregate) && r.spec.Chart != schema.FlowChart {
		r.doubt("What should the view show? Name a table or a field.")
	}
}

func (r *reading) isListing() bool {
	isBare := !slices.ContainsFunc(r.measures, func(m measure) bool { return m.aggregate != "" || m.kind == otherTable })
	switch {
	case len(r.groups) > 0 || r.spec.Every != "" || !isBare || r.has(howMuch):
		return false
	case r.ranksRows():
		return true
	case len(r.measures) > 0 && r.measures[0].field.IsFormula:
		return false
	case len(r.measures) > 0:
		return r.has(listWord) || r.spec.SortBy != "" && r.has(tableName) || r.spec.Chart == schema.TableChart && len(r.columns) == 0
	case r.spec.Chart == schema.BarChart || r.spec.Chart == schema.StatChart || r.compared != nil || r.passesOver(amountWords):
		return false
	case r.spec.When != "" && r.spec.Chart+r.spec.SortBy == "" && !r.has(listWord) && slices.ContainsFunc(r.all, r.namesAnAmount) && len(r.amounts()) > 0:
		return false
	}
	return len(r.columns) == 0 || r.has(tableName) && (len(r.columns) > 1 || r.has(listWord)) || len(r.columns) > 2
}

func (r *reading) finishRows() {
	r.cost++
	if r.spec.Chart == schema.FlowChart {
		return
	}
	columns := r.columns
	for _, m := range r.measures {
		if r.rank == nil || len(r.columns) > 0 || len(r.measures) > 1 {
			columns = append(columns, m.piece)
		}
	}
	slices.SortFunc(columns, func(a, b piece) int { return a.from - b.from })
	// One measure alone would be a list of bare numbers.
	if len(columns) > 1 || len(r.columns) > 0 {
		for _, p := range columns {
			r.spec.Columns = append(r.spec.Columns, p.field.Name)
		}
	} else if times := r.table.With(schema.Time); len(r.measures) == 1 && r.measures[0].field.Where != "" && len(times) > 0 {
		r.spec.Columns = []string{times[0].Name, r.measures[0].field.Name}
	}
	for _, m := range r.measures {
		if m.field.IsFormula || m.field.Where != r.measures[0].field.Where {
			r.refuse("%s is not in each row, so it cannot be listed. Group it by a field or a step of time.", m.field.Called())
		}
	}
	if r.has(direction) && r.spec.SortBy == "" {
		r.refuse("In order of what? Say \"sorted by\" and a field.")
	}
}
