package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A run is some values of one field, as in "where region is not north or south". It covers pieces[from:to].
type run struct {
	from, to int
	field    *schema.Field
	values   []piece
	negation piece
	isNamed  bool
	isSplit  bool
}

func (r *reading) readValues() {
	for i := r.find(valueName); i >= 0 && !r.isBroken; i = r.find(valueName) {
		one := r.runAt(i)
		if !one.isNamed && !slices.ContainsFunc(one.values, func(p piece) bool { return !p.weak }) &&
			(len(one.values) == 1 || r.tokens[one.values[0].from].isNumber()) {
			r.fail("Which field has the value %q? Put its name first.", r.text(one.values[0]))
		}
		if lead := one.values[0].lead; lead == "from" && hasWord(one.field, "to destination dest target end") || lead == "to" && hasWord(one.field, "from origin source start") {
			r.doubt("%q is a value of %s, which does not go with %q.", r.text(one.values[0]), one.field.Called(), lead)
			r.cost++
		}
		if one.values[0].lead == "to" && r.isFiltered(one.field) {
			r.refuse("%s has no order, so name each of its values, joined by \"or\".", one.field.Called())
			r.cost++
		}
		op := ""
		if one.negation.kind == not {
			op = "not_in"
		}
		for _, value := range one.values {
			r.addFilter(schema.Filter{Field: one.field.Name, Op: op, Values: []string{value.arg}})
		}
		if one.isSplit {
			r.group(one.field)
		}
		if op != "" && r.negatesNext(one) {
			r.pieces[one.to-1] = one.negation
			one.to--
		}
		r.drop(one.from, one.to)
	}
	// "Compare north with south", unless they are already set apart by something else.
	for _, filter := range r.spec.Filters {
		if r.compared != nil && filter.Op == "" && len(filter.Values) > 1 {
			r.group(r.table.Field(filter.Field))
		}
	}
}

func (r *reading) runAt(i int) run {
	one := run{from: i, to: i + 1, field: r.at(i).field, values: []piece{r.at(i)}}
	names := func(i int) bool { return r.at(i).kind == fieldName && r.at(i).field == one.field }
	isValue := func(i int) bool { return r.at(i).kind == valueName && r.at(i).field == one.field }
	for {
		next := one.to
		if names(next) && r.at(next-1).touches(r.at(next)) { // "the north region"
			next++
			one.to, one.isNamed = next, true
		}
		// "Open tickets vs closed tickets"
		if r.at(next).kind == tableName && r.at(next+1).is(and, or, versus) && isValue(next+2) && r.at(next+3).kind == tableName {
			r.drop(next, next+1)
		}
		link := r.at(next)
		if link.is(and, or, versus) {
			next++
		}
		if names(next) {
			if next++; r.at(next).kind == is {
				next++
			}
		}
		if !isValue(next) || r.at(next).lead == "to" && link.kind != versus && r.compared == nil || one.values[len(one.values)-1].touches(r.at(next)) && (r.at(next).weak || one.values[0].weak) {
			break
		}
		one.values, one.to = append(one.values, r.at(next)), next+1
		one.isSplit = one.isSplit || link.kind == versus
	}
	r.readLeadIn(&one)
	return one
}

// readLeadIn takes what comes before a run's first value.
func (r *reading) readLeadIn(one *run) {
	hasVerb := false
	step := func() {
		for r.at(one.from-1).is(is, not) {
			one.from--
			if p := r.at(one.from); p.kind == is || p.arg == "one" && r.word(p) != "non" {
				hasVerb = true
			}
			if p := r.at(one.from); p.kind == not && one.negation.kind == not {
				r.misplaced(p)
			} else if p.kind == not {
				one.negation = p
			}
		}
	}
	step()
	name, first := r.at(one.from-1), r.at(one.from)
	if name.kind == fieldName && name.field == one.field {
		isFree := !r.at(one.from-2).is(by, top, number, which)
		touches := first.kind == valueName && (name.touches(first) || first.lead == "of")
		one.isNamed = one.isNamed || touches || hasVerb
		if isFree && (touches || hasVerb || name.lead == "where") {
			one.from--
			step()
		}
	}
	switch before := r.at(one.from - 1); {
	case before.kind == tableName && r.at(one.from-2).kind == not && one.negation.kind == nothing: // "excluding orders from the north"
		one.negation = r.take(one.from - 2)
		one.from, one.to = one.from-1, one.to-1
	case before.kind == between && len(one.values) == 2 && r.compared != nil:
		one.from--
	case before.kind == by && r.at(one.to).kind != fieldName: // "written by Ann", "by north and south"
		one.from--
		one.isSplit = one.isSplit || len(one.values) > 1 && one.negation.kind == nothing
		r.cost += 2
		if one.values[0].looseness > 0 && len(one.values) == 1 && r.text(one.values[0]) == r.word(one.values[0]) {
			r.doubt("%s has no field called %q.", r.table.Called(), r.text(one.values[0]))
		}
	case before.kind == and && len(r.spec.Filters) > 0:
		one.from--
	}
}

// negatesNext decides whether "excluding" reaches a value of another field that follows.
func (r *reading) negatesNext(one run) bool {
	next := r.at(one.to)
	if one.negation.arg == "one" {
		return false
	}
	if next.kind == valueName && r.at(one.to-1).touches(next) {
		r.refuse("A view cannot leave out only the rows that are both %q and %q.", r.text(one.values[0]), r.text(next))
		return false
	}
	if next.is(and, or) && r.at(one.to+1).kind == valueName && r.at(one.to+1).lead == "" {
		if next.kind == or || r.word(one.negation) != "not" || r.choose(2) == 0 {
			r.drop(one.to, one.to+1)
			return true
		}
		return false
	}
	return next.kind == valueName && next.comma && next.lead == "" && r.choose(2) == 0
}

func (r *reading) isFiltered(field *schema.Field) bool {
	return slices.ContainsFunc(r.spec.Filters, func(f schema.Filter) bool { return f.Field == field.Name })
}
