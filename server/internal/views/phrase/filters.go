package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

func isNumeric(p piece) bool {
	if p.kind != fieldName {
		return false
	}
	return p.field.Role == schema.Measure || len(p.field.Values) > 0 && p.field.LabelSQL == "" &&
		!slices.ContainsFunc(p.field.Values, func(v schema.Value) bool {
			_, err := strconv.ParseFloat(v.Name, 64)
			return err != nil || v.Called() != v.Name
		})
}

// A limit is a comparison that is being read. It covers pieces[from:to].
type limit struct {
	from, to int
	tests    []schema.Filter
	unit     string
}

// amount takes a number and its sign from the end of l.
func (r *reading) amount(l *limit, op string) bool {
	sign := func() {
		if p := r.at(l.to); p.kind == unitWord || p.kind == fieldName && r.at(l.to+1).kind == number && isCurrency(r.tokens[p.from].stem) {
			l.unit = r.tokens[p.from].stem
			l.to++
		}
	}
	sign()
	if r.at(l.to).kind != number {
		return false
	}
	l.tests = append(l.tests, schema.Filter{Op: op, Values: []string{r.at(l.to).arg}})
	l.to++
	sign()
	return true
}

func isCurrency(stem string) bool { return naming.Among(stem, "usd eur gbp") }

// limitAt reads "over 5", "between 5 and 9", "5 to 9", "5 or more" and "is 5".
func (r *reading) limitAt(i int) (limit, bool) {
	l := limit{from: i, to: i + 1}
	switch p := r.at(i); p.kind {
	case comparison:
		ok := r.amount(&l, p.arg)
		return l, ok
	case between:
		if !r.amount(&l, ">=") {
			return l, false
		}
		if isNumeric(r.at(l.to)) && r.at(l.to+1).kind == and {
			l.to++
		}
		if r.at(l.to).kind == and {
			l.to++
		}
		ok := r.amount(&l, "<=")
		return l, ok
	}
	if l.to = i; !r.amount(&l, "") {
		return l, false
	}
	if isNumeric(r.at(l.to)) && r.at(l.to+1).kind == orMore { // "4 stars or more"
		r.pieces[l.to], r.pieces[l.to+1] = r.pieces[l.to+1], r.pieces[l.to]
		r.pieces[l.to].to = r.pieces[l.to+1].from
	}
	switch next := r.at(l.to); {
	case next.kind == orMore:
		l.tests[0].Op = next.arg
		l.to++
		return l, true
	case next.lead == "to" && r.amount(&l, "<="):
		l.tests[0].Op = ">="
		return l, true
	}
	before := i - 1
	for r.at(before).is(is, not) {
		before--
	}
	isRank := r.at(i-1).is(top, most, newest, commonest) || r.at(l.to).is(top, most, newest, commonest) || r.at(i-1).kind == which
	return l, !isRank && (r.at(i).lead == "" || naming.Among(r.at(i).lead, "of at with having has have had")) && (r.at(before).isField(schema.Measure) || r.at(before).isField(schema.Category) && r.at(before).field.Values == nil ||
		r.at(l.to).isField(schema.Measure) && r.at(l.to-1).touches(r.at(l.to)))
}

func (r *reading) readComparisons() {
	var previous *schema.Field
	for i := 0; i < len(r.pieces) && !r.isBroken; i++ {
		l, ok := r.limitAt(i)
		if !ok {
			continue
		}
		if r.word(r.at(i)) == "over" && l.to == i+2 && r.mayBeYear(r.at(i+1)) {
			r.doubt("%s may be a year or a limit. Say \"in %[1]s\" or \"above %[1]s\".", r.text(r.at(i+1)))
		}
		negated := false
		for ; r.at(l.from-1).is(is, not); l.from-- {
			negated = negated != (r.at(l.from-1).kind == not)
		}
		field := r.limitedField(&l, previous)
		if field == nil {
			return
		}
		if r.at(l.from-1).kind == tableName && r.at(l.from-2).kind == not { // "excluding orders over 5"
			negated = !negated
			r.drop(l.from-2, l.from-1)
			l.from, l.to = l.from-1, l.to-1
		} else if r.at(l.from-1).kind == not {
			negated = !negated
			l.from--
		}
		r.addTests(l, field, negated)
		if r.at(l.from-1).kind == and && previous != nil {
			l.from--
		}
		r.drop(l.from, l.to)
		previous, i = field, l.from-1
	}
}

func (r *reading) mayBeYear(p piece) bool {
	const recent = 20 // years
	year, err := strconv.Atoi(r.text(p))
	return err == nil && year <= r.now.Year() && year > r.now.Year()-recent && !r.isRound(p.from) && r.spec.When == "" && len(r.table.With(schema.Time)) > 0
}

// limitedField finds the field that a limit is on, and widens the limit to take in its name.
func (r *reading) limitedField(l *limit, previous *schema.Field) *schema.Field {
	before, after := r.at(l.from-1), r.at(l.to)
	follows := r.at(l.to-1).touches(after) || isNumeric(after) && !isNumeric(before) && naming.Among(after.lead, "in of")
	isEquality := l.tests[0].Op == ""
	hasBefore := isNumeric(before) && (before.field.Role == schema.Measure || r.at(l.from-2).kind != by) || isEquality && before.kind == fieldName && (!follows || !isNumeric(after))
	hasBefore = hasBefore && !naming.Among(r.at(l.from).lead, "with having has have had")
	switch {
	case follows && after.is(tableName, otherTable) && !hasBefore, follows && after.kind == fieldName && !isNumeric(after) && !hasBefore:
		r.fail("A view filters rows, and cannot keep only the groups whose count passes a limit (%q). Ask for the top few instead.", r.said(r.at(l.from).from, after.to))
		return nil
	case follows && isNumeric(after) && (!hasBefore || before.field != after.field && !r.isUnitOf(after, before.field)):
		l.to++
		r.noteThreshold(after, l.from)
		return after.field
	case hasBefore:
		if follows && isNumeric(after) {
			l.to++
		}
		// In "total cost over 5", cost is what is measured too.
		if lead := r.at(l.from - 2); lead.kind == aggregate && lead.arg != string(schema.Count) {
			if lead.lead != "" || r.at(l.from-3).is(aggregate, fieldName) {
				r.doubt("A view filters rows, and cannot keep only the groups whose %s passes a limit. Should each row be tested?", r.said(lead.from, before.to))
			}
			r.thresholds = append(r.thresholds, before)
			return before.field
		}
		l.from--
		r.noteThreshold(before, l.from)
		return before.field
	case previous != nil && before.is(and, or):
		return previous
	}
	field := r.impliedField(l.unit)
	if naming.Among(r.tokens[r.at(l.from).from].word, "older younger") {
		field = r.table.Field("age")
	}
	if field == nil {
		r.misplaced(r.at(l.from))
		return nil
	}
	r.noteThreshold(piece{meaning: meaning{field: field}}, l.from)
	return field
}

func (r *reading) isUnitOf(p piece, field *schema.Field) bool {
	return key(r.tokens[p.from:p.to]) == key(tokenize(field.Unit))
}

// noteThreshold keeps a comparison for finish to judge, unless it is plainly about rows.
func (r *reading) noteThreshold(field piece, from int) {
	if r.at(from-1).kind != tableName {
		r.thresholds = append(r.thresholds, field)
	}
}

// impliedField is for a limit that names none: one with its unit, one named elsewhere, or any.
func (r *reading) impliedField(unit string) *schema.Field {
	fields := r.ownMeasures()
	narrow := func(keep func(*schema.Field) bool) {
		if kept := slices.DeleteFunc(slices.Clone(fields), func(f *schema.Field) bool { return !keep(f) }); len(kept) > 0 {
			fields = kept
		}
	}
	narrow(func(f *schema.Field) bool { return unit != "" && key(tokenize(f.Unit)) == unit })
	narrow(func(f *schema.Field) bool {
		// "People over 50" may be about their age, whatever is measured.
		return slices.ContainsFunc(r.all, func(p piece) bool { return p.field == f }) || r.has(tableName) && f == r.table.Field("age")
	})
	if len(fields) == 0 {
		return nil
	}
	return fields[r.choose(len(fields))]
}

func (r *reading) ownMeasures() []*schema.Field {
	return slices.DeleteFunc(r.table.With(schema.Measure), func(f *schema.Field) bool { return f.Joined })
}

func (r *reading) addTests(l limit, field *schema.Field, negated bool) {
	label, unit := field.Called(), key(tokenize(field.Unit))
	switch {
	case field.IsFormula:
		r.refuse("%s is worked out for a whole group, and a view can only filter rows.", label)
	case l.unit != "" && l.unit != unit && (l.unit == "%" || unit != ""):
		r.doubt("%s is not known to be in %s. Should the number be taken as it is?", label, strings.ToUpper(l.unit))
	case negated && len(l.tests) > 1:
		r.refuse("A view cannot keep what is outside a range of %s.", label)
	}
	if len(l.tests) == 2 {
		low, _ := strconv.ParseFloat(l.tests[0].Values[0], 64)
		if high, _ := strconv.ParseFloat(l.tests[1].Values[0], 64); high < low {
			r.refuse("The range of %s ends below where it starts.", label)
		}
	}
	for _, test := range l.tests {
		if test.Field = field.Name; negated {
			test.Op = map[string]string{"": "not_in", ">": "<=", ">=": "<", "<": ">=", "<=": ">"}[test.Op]
		}
		r.addFilter(test)
	}
}

// addFilter merges lists of values, since a row cannot have two at once.
func (r *reading) addFilter(filter schema.Filter) {
	i := slices.IndexFunc(r.spec.Filters, func(f schema.Filter) bool { return f.Field == filter.Field && f.Op == filter.Op })
	if i < 0 || filter.Op != "" && filter.Op != "not_in" {
		r.spec.Filters = append(r.spec.Filters, filter)
	} else if known := &r.spec.Filters[i]; !slices.Contains(known.Values, filter.Values[0]) {
		known.Values = append(known.Values, filter.Values...)
	}
}
