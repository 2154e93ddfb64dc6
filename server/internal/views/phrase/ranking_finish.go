package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

func (r *reading) ranksRows() bool {
	return r.rank != nil && r.rank.subject.kind != fieldName && r.rank.subject.kind != stepNoun && len(r.groups) == 0 && r.spec.Every == ""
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
		if word.kind == newest && r.table.Field(r.spec.SortBy).Role != schema.Time && naming.Among(r.word(word), "latest newest recent") {
			r.refuse("A view has one order, so it cannot pick rows by time and then sort them by %s.", r.spec.SortBy)
		}
	case word.kind == newest && naming.Among(r.word(word), "oldest youngest") && r.table.Field("age") != nil:
		r.spec.SortBy, r.spec.Ascending = r.table.Field("age").Name, r.word(word) == "youngest"
	case r.word(word) == "youngest":
		r.refuse("%s has no age. Name the field to sort by.", r.table.Called())
	case word.kind == newest && len(times) == 0:
		r.refuse("%s has no time field, so no rows are the %s.", r.table.Called(), r.text(word))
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
			r.fail("%s is worked out for a group, so say what to rank by it.", field.Called())
		}
	}
}
