package phrase

import (
	"slices"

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
		case p.field != r.table.With(schema.Time)[0] || isOneOf(r.tokens[p.to-1].stem, "time date day month year timestamp"):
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
		r.doubt("Groups are sorted by their first measure, and cannot be by %s.", labelOf(field.Naming))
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
			r.fail("How much of what? %s has no numbers.", labelOf(r.table.Naming))
			fields = []*schema.Field{nil}
		}
	case len(r.thresholds) > 0 && i < 0:
		fields = []*schema.Field{r.thresholds[0].field}
	case r.passesOver(amountWords):
		if fields = append(fields, r.ownMeasures()...); len(fields) == 1 {
			r.doubt("%s has no numbers. Should its rows be counted?", labelOf(r.table.Naming))
		}
	case i >= 0 && r.namesAnAmount(r.all[i]) && (r.rank == nil || r.rank.word.kind != commonest):
		fields = append(fields, r.amounts()...)
	case r.rank != nil && r.rank.word.kind != top || r.table.Source == wikiSource:
	case i >= 0 && r.all[i].arg == "" && slices.ContainsFunc(r.ownMeasures(), r.isItsAmount):
		fields = append(fields, slices.DeleteFunc(r.ownMeasures(), func(f *schema.Field) bool { return !r.isItsAmount(f) })...)
	case r.rank != nil:
	case i >= 0 && !isPlural(tokenize(labelOf(r.table.Naming))) && !r.isPlural(r.all[i]), i < 0 && r.compared != nil && r.compared.arg == "":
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
	return p.kind == tableName && isOneOf(r.tokens[p.to-1].word, quantities("sums"))
}

// amounts are the table's measures that can be added up.
func (r *reading) amounts() []*schema.Field { return slices.DeleteFunc(r.ownMeasures(), isLevel) }

// passesOver reports whether one of some words was taken as filler.
func (r *reading) passesOver(words string) bool {
	for i, t := range r.tokens {
		if isOneOf(t.word, words) && !slices.ContainsFunc(r.all, func(p piece) bool { return p.from <= i && i < p.to }) {
			return true
		}
	}
	return false
}

// isItsAmount is for a measure with no name of its own. People call it by the table's, so
// "payments by month" may mean their amount or their number.
func (r *reading) isItsAmount(field *schema.Field) bool {
	return !slices.ContainsFunc(tokenize(labelOf(field.Naming)), func(t token) bool {
		return !isOneOf(t.stem, "amount total value sum net gross") && !isCurrency(t.stem) && t.stem != key(tokenize(r.table.Name))
	})
}

// isAboutNow is false of "currently open", which is about a value.
func (r *reading) isAboutNow() bool {
	i := slices.IndexFunc(r.all, func(p piece) bool { return p.kind == nowWord })
	return i >= 0 && !slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == valueName && r.all[i].touches(p) })
}

func (r *reading) measureSpec(m measure) schema.MeasureSpec {
	one := schema.MeasureSpec{Aggregate: m.aggregate}
	table := r.table
	if m.kind == otherTable {
		table, one.Table = m.table, m.table.Name
		r.checkShared(table)
	}
	field := m.field
	if field == nil {
		return one
	}
	one.Field = field.Name
	if field.Role != schema.Measure {
		return one
	}
	label, hasTime := labelOf(field.Naming), len(table.With(schema.Time)) > 0
	if r.isAboutNow() && hasTime {
		// The latest of several things' readings is their mean already.
		if one.Aggregate != "" && one.Aggregate != schema.Latest && (one.Aggregate != schema.Mean || field.Per == "") {
			r.doubt("A view gives either the latest %s or its %s, and not one of the other.", label, one.Aggregate)
		}
		one.Aggregate = schema.Latest
	}
	if one.Aggregate == schema.Latest && !hasTime { // all that it has is current
		one.Aggregate = ""
	}
	// Where the rows are things and the time is one event of theirs, each row is as current as the newest.
	// And the current amount of what adds up may be its total so far.
	isCurrent := r.isAboutNow() || slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == newest && p.arg == "current" })
	if one.Aggregate == schema.Latest && isCurrent && !field.IsFormula &&
		(field.Default == schema.Sum || field.Per == "" && !isTimeOfReading(table.With(schema.Time)[0])) && r.choose(2) == 1 {
		one.Aggregate = ""
	}
	if field.IsFormula {
		if one.Aggregate != "" && one.Aggregate != usualAggregate(field) {
			r.doubt("%s has its own formula, so a view cannot take its %s.", label, one.Aggregate)
		}
		one.Aggregate = ""
		return one
	}
	if one.Aggregate == "" {
		one.Aggregate = r.impliedAggregate(m)
	}
	effective := one.Aggregate
	if effective == "" {
		effective = field.Default
	}
	if field.Joined {
		if r.cost += 3; effective == schema.Sum || effective == schema.Mean {
			r.refuse("%s repeats with each row of %s, so its %s there would mislead.", label, labelOf(table.Naming), effective)
		}
	}
	if r.isPerStep && !isLevel(field) && (effective == schema.Mean || (effective == schema.Min || effective == schema.Max) && r.step.kind == stepAdverb) {
		r.doubt("A view cannot give the %s of each %s's total %s. For each %[2]s, it can give the %[1]s of the rows, or their total.", effective, r.spec.Every, label)
	}
	return one
}

// isTimeOfReading is true of "date" and "measured at", and false of "start date".
func isTimeOfReading(field *schema.Field) bool {
	return hasWord(field, "reading measured measurement recorded observed observation sampled sample logged taken snapshot report reported updated period") ||
		!slices.ContainsFunc(tokenize(labelOf(field.Naming)), func(t token) bool {
			return !isOneOf(t.stem, "date time timestamp datetime stamp ts dt t day week month quarter year at on as of utc local unix epoch")
		})
}

// impliedAggregate is "" where the field's default will do.
func (r *reading) impliedAggregate(m measure) schema.Aggregate {
	// Of a field called "max temp", those words ask for the maximum.
	for _, t := range r.tokens[m.from:m.to] {
		if a := map[string]schema.Aggregate{"max": schema.Max, "min": schema.Min, "average": schema.Mean}[t.stem]; a != "" && m.to-m.from > 1 && (t == r.tokens[m.from] || unitOfTime(m.field, r.table) == "") {
			return a
		}
	}
	if m.field.Default != "" {
		return ""
	}
	return usualAggregate(m.field)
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
			r.fail("%s has no %s, so it cannot share this view with %s.", labelOf(other.Naming), name, labelOf(r.table.Naming))
		}
	}
	if (r.spec.When != "" || r.spec.Every != "") && len(other.With(schema.Time)) == 0 {
		r.fail("%s has no time field, so it cannot share this view with %s.", labelOf(other.Naming), labelOf(r.table.Naming))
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
			r.doubt("A view filters rows, and cannot keep only the groups whose %s passes a limit. Should each row be tested?", labelOf(p.field.Naming))
		}
	}
}
