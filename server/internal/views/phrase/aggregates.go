package phrase

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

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
	label, hasTime := field.Called(), len(table.With(schema.Time)) > 0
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
			r.refuse("%s repeats with each row of %s, so its %s there would mislead.", label, table.Called(), effective)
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
		!slices.ContainsFunc(tokenize(field.Called()), func(t token) bool {
			return !naming.Among(t.stem, "date time timestamp datetime stamp ts dt t day week month quarter year at on as of utc local unix epoch")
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

// isLevel reports whether a measure is one that is not added up.
func isLevel(field *schema.Field) bool {
	if field.Default != "" {
		return field.Default != schema.Sum
	}
	if strings.ContainsAny(field.Unit, "%/°") || naming.Among("per", strings.ToLower(field.Unit)) {
		return true
	}
	if words := tokenize(field.Called()); len(words) > 2 && words[1].word == "to" { // "days to ship" is a duration
		return true
	}
	if words := tokenize(field.Name + " " + field.Unit); len(words) > 1 && naming.Among(words[len(words)-1].stem, quantities("intensities")) {
		return true
	}
	return field.Unit == "ms" || hasWord(field, quantities("levels"))
}

func usualAggregate(field *schema.Field) schema.Aggregate {
	switch {
	case field.Default != "":
		return field.Default
	case isLevel(field):
		return schema.Mean
	}
	return schema.Sum
}

// aggregateOf gives the aggregate that a piece says, or "".
func (r *reading) aggregateOf(p piece) schema.Aggregate {
	switch {
	case p.kind == most && r.isRelative(p):
	case p.kind == aggregate:
		return schema.Aggregate(p.arg)
	case p.kind == most && p.arg == down:
		return schema.Max
	case p.kind == most:
		return schema.Min
	case p.kind == newest && p.arg != up && !naming.Among(r.word(p), "recent youngest"):
		return schema.Latest
	}
	return ""
}

func isCounting(a schema.Aggregate) bool { return a == schema.Count || a == schema.Distinct }

// aggregatesAt reads "min, max and average", and gives the place after them.
func (r *reading) aggregatesAt(i int) ([]schema.Aggregate, int) {
	var said []schema.Aggregate
	for a := r.aggregateOf(r.at(i)); a != ""; a = r.aggregateOf(r.at(i)) {
		last := len(said) - 1
		switch isStacked := last >= 0 && r.at(i-1).kind != and && r.at(i-1).kind != versus && !r.at(i).comma; {
		case !isStacked:
			said = append(said, a)
		case a == said[last], isCounting(said[last]) && a == schema.Sum:
		case isCounting(a) && (isCounting(said[last]) || said[last] == schema.Sum):
			if said[last] == schema.Sum {
				r.cost += 2
			}
			if said[last] != schema.Distinct {
				said[last] = a
			}
		case r.word(r.at(i-1)) == "current" && (isCounting(a) || len(r.table.With(schema.Time)) == 0):
			said[last] = a
		case a == schema.Count && isMeasured(r.at(i+1)) && r.at(i+1).field != nil: // "average number of rooms"
		default:
			r.doubt("A view cannot take one aggregate of another (%q).", r.said(r.at(i-1).from, r.at(i).to))
			r.cost += partCost + 1
			said[last] = a
		}
		if i++; r.at(i).is(and, versus) && r.aggregateOf(r.at(i+1)) != "" {
			i++
		}
	}
	return said, i
}
