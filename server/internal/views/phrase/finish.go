package phrase

import (
	"slices"
	"strings"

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
	if !isNamed && r.table.Source == wikiSource {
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

func (r *reading) ranksRows() bool {
	return r.rank != nil && r.rank.subject.kind != fieldName && r.rank.subject.kind != stepNoun && len(r.groups) == 0 && r.spec.Every == ""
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
			r.refuse("%s is not in each row, so it cannot be listed. Group it by a field or a step of time.", labelOf(m.field.Naming))
		}
	}
	if r.has(direction) && r.spec.SortBy == "" {
		r.refuse("In order of what? Say \"sorted by\" and a field.")
	}
}

func (r *reading) finishRanking() {
	rank, word := r.rank, r.rank.word
	r.spec.Ascending = word.arg == up
	if word.arg == eitherWay { // the best score is the highest, but the best cost is not
		isScore := len(r.measures) > 0 && r.measures[0].field != nil && hasWord(r.measures[0].field, "score rating")
		r.spec.Ascending = (r.tokens[word.from].word == "worst") != (!isScore && r.choose(2) == 1)
	}
	if r.spec.Top = rank.count; rank.count == 0 && rank.subject.kind != nothing {
		if r.spec.Top = defaultTop; !r.isPlural(rank.subject) {
			r.spec.Top = 1
		}
	}
	switch subject := rank.subject; {
	case subject.is(fieldName, stepNoun) && word.kind == newest:
		r.misplaced(word)
	case subject.kind == stepNoun || subject.isField(schema.Time):
		if subject.kind == fieldName {
			r.useTime(subject)
		}
		if r.useStep(subject, r.stepOf(subject)); len(r.groups) > 0 || r.spec.Every == schema.AutoStep {
			r.refuse("A view can rank days, weeks or months, but only over all the rows and not within each group.")
		}
	case subject.kind == fieldName:
		r.groups = slices.Insert(slices.DeleteFunc(r.groups, func(f *schema.Field) bool { return f == subject.field }), 0, subject.field)
	case r.ranksRows():
		r.rankRows()
		return
	case word.kind == newest || subject.kind == tableName && (word.kind != most || rank.count > 0 || !r.isPlural(subject)):
		r.refuse("A view cannot give the first rows of each group or step.")
	case subject.kind == tableName: // "most orders by region"
		r.spec.Top = 0
	}
	if len(r.groups) == 0 && rank.subject.kind != stepNoun && !rank.subject.isField(schema.Time) {
		r.misplaced(word)
	}
	if r.spec.Top > 0 && (len(r.groups) > 1 || len(r.groups) > 0 && r.spec.Every != "" && r.spec.Every != schema.AutoStep && r.step.from > word.from) {
		r.doubt("A view ranks over all the rows, and cannot rank within each group or step.")
	}
	if len(r.measures) == 0 && r.spec.SortBy == "" && word.kind != commonest && !r.has(tableName) && !r.namesEvents() {
		fields := append([]*schema.Field{nil}, r.ownMeasures()...)
		if f := fields[r.choose(len(fields))]; f != nil {
			r.measures = []measure{{piece: piece{meaning: meaning{kind: fieldName, field: f}}}}
		}
	}
	// The city with the highest temperature may have the highest mean, or the highest reading.
	if len(r.measures) > 0 && word.kind == most && rank.count == 0 {
		if m := &r.measures[0]; m.aggregate == "" && !m.field.IsFormula && usualAggregate(m.field) == schema.Mean && r.choose(2) == 1 {
			m.aggregate = r.aggregateOf(word)
		}
	}
}

// namesEvents is true of "the most arrivals", where a time is called "arrival date".
func (r *reading) namesEvents() bool {
	return slices.ContainsFunc(r.columns, func(p piece) bool { return p.isField(schema.Time) && r.isPlural(p) })
}

func (r *reading) rankRows() {
	word, times := r.rank.word, r.table.With(schema.Time)
	if r.spec.Top == 0 || word.kind == commonest || slices.ContainsFunc(r.measures, func(m measure) bool { return m.aggregate != "" }) ||
		len(r.measures) == 0 && r.isRelative(word) {
		r.fail("%q of what? Name a field to rank by, after \"by\".", r.text(word))
		return
	}
	switch {
	case r.spec.SortBy != "":
		if word.kind == newest && r.table.Field(r.spec.SortBy).Role != schema.Time && isOneOf(r.word(word), "latest newest recent") {
			r.refuse("A view has one order, so it cannot pick rows by time and then sort them by %s.", r.spec.SortBy)
		}
	case word.kind == newest && isOneOf(r.word(word), "oldest youngest") && r.table.Field("age") != nil:
		r.spec.SortBy, r.spec.Ascending = r.table.Field("age").Name, r.word(word) == "youngest"
	case r.word(word) == "youngest":
		r.refuse("%s has no age. Name the field to sort by.", labelOf(r.table.Naming))
	case word.kind == newest && len(times) == 0:
		r.refuse("%s has no time field, so no rows are the %s.", labelOf(r.table.Naming), r.text(word))
	case word.kind == newest:
		r.spec.SortBy = times[0].Name
		if i := slices.IndexFunc(r.columns, func(p piece) bool { return p.isField(schema.Time) }); i >= 0 {
			r.spec.SortBy = r.columns[i].field.Name
			r.columns = slices.Delete(r.columns, i, i+1)
		}
	default:
		fields := r.ownMeasures()
		if len(r.measures) > 0 {
			fields = []*schema.Field{r.measures[0].field}
		}
		if len(fields) == 0 {
			r.misplaced(word)
			return
		}
		field := fields[r.choose(len(fields))]
		if r.spec.SortBy = field.Name; field.IsFormula {
			r.fail("%s is worked out for a group, so say what to rank by it.", labelOf(field.Naming))
		}
	}
}

func (r *reading) finishTime() {
	times := r.table.With(schema.Time)
	if len(times) == 0 && (r.spec.When != "" || r.spec.Every != "") {
		r.refuse("%s has no time field, so it has no time range or trend.", labelOf(r.table.Naming))
		r.cost += partCost + 1
	}
	if r.timeField != nil && r.timeField != times[0] {
		r.spec.Time = r.timeField.Name
	}
}

// isShort reports whether the range is counted in minutes or hours.
func (r *reading) isShort() bool {
	return slices.ContainsFunc(tokenize(strings.ToLower(r.spec.When)), func(t token) bool {
		return isOneOf(t.word, "minute minutes min mins hour hours hr hrs") || t.word == "h" && t.from > 0 && isDigit(rune(r.spec.When[t.from-1]))
	})
}
