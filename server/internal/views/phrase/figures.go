package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// finishFigures completes a spec that works out numbers.
func (r *reading) finishFigures() {
	r.placeColumns()
	r.placeSorting()
	if len(r.measures) == 0 {
		r.implyMeasure()
	}
	switch splits := len(r.groups) + min(len(r.spec.Every), 1); {
	case splits > 2:
		r.refuse("A view splits by at most two things, time included, and this names %d. Filter by the others.", splits)
	case splits > 0 && r.spec.Chart == schema.StatChart, r.spec.Chart == schema.FlowChart:
		r.doubt("That cannot be drawn as a %s.", r.spec.Chart)
		r.spec.Chart = ""
		r.cost += partCost + 1
	}
	for _, field := range r.groups {
		r.spec.GroupBy = append(r.spec.GroupBy, field.Name)
	}
	isBare := len(r.groups) == 0 && r.spec.Every == "" && r.spec.Chart == "" && !r.has(aggregate, most, newest, nowWord, howMuch)
	isDrawn := r.passesOver("plot graph chart") && len(r.table.With(schema.Time)) > 0
	if isBare && (isDrawn || r.isShort() && r.measures[0].field != nil && !r.measures[0].field.IsFormula) {
		r.spec.Every = schema.AutoStep
	}
	for _, m := range r.measures {
		if one := r.measureSpec(m); !slices.Contains(r.spec.Measures, one) {
			r.spec.Measures = append(r.spec.Measures, one)
		}
	}
	r.judgeThresholds()
	r.judgeScope()
}

// judgeScope asks about "revenue and cancelled orders", where a filter is meant for one measure.
func (r *reading) judgeScope() {
	if len(r.measures) < 2 {
		return
	}
	first, last := r.measures[0].from, r.measures[len(r.measures)-1].from
	isLater := func(k kind) bool {
		return slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == k && p.from > last })
	}
	for _, p := range r.all {
		if p.from > first && p.from < last && (p.is(valueName, conditionName, comparison, timeRange) || p.kind == by && isLater(by) && len(r.groups)+min(len(r.spec.Every), 1) > 1) {
			r.doubt("Filters and groups apply to every measure of a view, and %q may be meant for one.", r.text(p))
		}
	}
}

// placeColumns is for fields with no word to govern them, as in "region revenue".
func (r *reading) placeColumns() {
	for _, p := range r.columns {
		switch {
		case p.field.Role == schema.Category:
			// "Revenue from large customers" is one figure, and "revenue from customers" may be.
			isDescribed := slices.ContainsFunc(r.all, func(value piece) bool { return value.kind == valueName && value.touches(p) })
			mayBeAside := len(r.measures) > 0 && r.compared == nil && !r.has(which) && (len(r.groups) > 0 || p.from > r.measures[0].from)
			if mayBeAside && (isDescribed || r.choose(2) == 1) {
				continue
			}
			r.group(p.field)
		case r.spec.When != "" || r.spec.Every != "":
			r.useTime(p)
		case p.field != r.table.With(schema.Time)[0] || naming.Among(r.tokens[p.to-1].stem, "time date day month year timestamp"):
			r.fail("%q is a time field here. Give it a range, such as \"last month\", or a step, such as \"by month\".", r.text(p))
		}
	}
}

// placeSorting turns an order of rows into one of groups, which go by their first measure.
func (r *reading) placeSorting() {
	if r.spec.SortBy == "" {
		return
	}
	field := r.table.Field(r.spec.SortBy)
	r.spec.SortBy = ""
	switch i := slices.IndexFunc(r.measures, func(m measure) bool { return m.field == field }); {
	case i >= 0:
		first := r.measures[i]
		r.measures = slices.Insert(slices.Delete(r.measures, i, i+1), 0, first)
	case field.Role == schema.Measure && len(r.measures) == 0:
		r.measures = []measure{{piece: piece{meaning: meaning{kind: fieldName, field: field}}}}
	case field.Role != schema.Time || r.spec.Every == "":
		r.doubt("Groups are sorted by their first measure, and cannot be by %s.", field.Called())
	}
}

// implyMeasure counts rows, unless the words ask for an amount of something that is not counted.
func (r *reading) implyMeasure() {
	r.cost++
	fields := []*schema.Field{nil}
	i := slices.IndexFunc(r.all, func(p piece) bool { return p.kind == tableName })
	switch {
	case r.has(howMuch):
		if fields = r.ownMeasures(); len(fields) == 0 {
			r.fail("How much of what? %s has no numbers.", r.table.Called())
			fields = []*schema.Field{nil}
		}
	case len(r.thresholds) > 0 && i < 0:
		fields = []*schema.Field{r.thresholds[0].field}
	case r.passesOver(amountWords):
		if fields = append(fields, r.ownMeasures()...); len(fields) == 1 {
			r.doubt("%s has no numbers. Should its rows be counted?", r.table.Called())
		}
	case i >= 0 && r.namesAnAmount(r.all[i]) && (r.rank == nil || r.rank.word.kind != commonest):
		fields = append(fields, r.amounts()...)
	case r.rank != nil && r.rank.word.kind != top || r.table.Source == schema.WikiSource:
	case i >= 0 && r.all[i].arg == "" && slices.ContainsFunc(r.ownMeasures(), r.isItsAmount):
		fields = append(fields, slices.DeleteFunc(r.ownMeasures(), func(f *schema.Field) bool { return !r.isItsAmount(f) })...)
	case r.rank != nil:
	case i >= 0 && !isPlural(tokenize(r.table.Called())) && !r.isPlural(r.all[i]), i < 0 && r.compared != nil && r.compared.arg == "":
		fields = append(fields, r.ownMeasures()...)
	}
	if field := fields[r.choose(len(fields))]; field != nil && field.Role == schema.Measure {
		r.measures = []measure{{piece: piece{meaning: meaning{kind: fieldName, field: field}}}}
	} else {
		r.measures = []measure{{aggregate: schema.Count}}
	}
}

// amountWords are filler beside a measure, and else ask for one.
const amountWords = "amount value values level levels"

// namesAnAmount is true of the plurals that English uses for a sum of money as well as for a number of things.
func (r *reading) namesAnAmount(p piece) bool {
	return p.kind == tableName && naming.Among(r.tokens[p.to-1].word, quantities("sums"))
}

// amounts are the table's measures that can be added up.
func (r *reading) amounts() []*schema.Field { return slices.DeleteFunc(r.ownMeasures(), isLevel) }

// passesOver reports whether one of some words was taken as filler.
func (r *reading) passesOver(words string) bool {
	for i, t := range r.tokens {
		if naming.Among(t.word, words) && !slices.ContainsFunc(r.all, func(p piece) bool { return p.from <= i && i < p.to }) {
			return true
		}
	}
	return false
}

// isItsAmount is for a measure with no name of its own. People call it by the table's, so
// "payments by month" may mean their amount or their number.
func (r *reading) isItsAmount(field *schema.Field) bool {
	return !slices.ContainsFunc(tokenize(field.Called()), func(t token) bool {
		return !naming.Among(t.stem, "amount total value sum net gross") && !isCurrency(t.stem) && t.stem != key(tokenize(r.table.Name))
	})
}

// checkShared makes sure that another table can be grouped and filtered as the spec says.
func (r *reading) checkShared(other *schema.Table) {
	needed := slices.Clone(r.spec.GroupBy)
	for _, filter := range r.spec.Filters {
		needed = append(needed, filter.Field)
	}
	if r.timeField != nil && r.timeField != r.table.With(schema.Time)[0] {
		needed = append(needed, r.timeField.Name)
	}
	for _, name := range r.spec.Conditions {
		if !slices.ContainsFunc(other.Conditions, func(c schema.Condition) bool { return c.Name == name }) {
			needed = append(needed, name)
		}
	}
	for _, name := range needed {
		if other.Field(name) == nil {
			r.fail("%s has no %s, so it cannot share this view with %s.", other.Called(), name, r.table.Called())
		}
	}
	if (r.spec.When != "" || r.spec.Every != "") && len(other.With(schema.Time)) == 0 {
		r.fail("%s has no time field, so it cannot share this view with %s.", other.Called(), r.table.Called())
	}
}

// judgeThresholds asks about "regions with revenue over 100", which is not a test of rows.
func (r *reading) judgeThresholds() {
	for _, p := range r.thresholds {
		isOfGroups := slices.ContainsFunc(r.measures, func(m measure) bool {
			if m.field == p.field {
				return len(r.groups) > 0 || r.spec.Every != ""
			}
			return m.aggregate == schema.Distinct && p.field.Role == schema.Measure && !isLevel(p.field)
		})
		if isOfGroups {
			r.doubt("A view filters rows, and cannot keep only the groups whose %s passes a limit. Should each row be tested?", p.field.Called())
		}
	}
}
