package phrase

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A measure is a name, or nothing for the rows, with the aggregate that was said for it.
type measure struct {
	piece
	aggregate schema.Aggregate
}

func isMeasured(p piece) bool { return p.isField(schema.Measure) || p.kind == otherTable }

func (r *reading) readMeasures() {
	if i := r.find(sortWord); i >= 0 {
		r.readSorting(i)
	}
	var carried []schema.Aggregate // "average price and weight" is two averages
	for i := 0; i < len(r.pieces) && !r.isBroken; {
		said, next := r.aggregatesAt(i)
		p := r.at(next)
		if p.isField(schema.Category) && len(said) > 0 && isMeasured(r.at(next+1)) && p.touches(r.at(next+1)) && !isCounting(said[0]) {
			if r.choose(2) == 1 { // "average customer rating"
				r.group(p.field)
			}
			r.drop(next, next+1)
			p = r.at(next)
		}
		hasLink := len(r.measures) > 0 && r.at(i-1).is(and, versus) && r.at(i-1).from >= r.measures[len(r.measures)-1].to
		isLinked := len(r.measures) > 0 && (hasLink || r.at(i).comma || r.compared != nil && naming.Among(r.at(i).lead, "with to"))
		if times := r.table.With(schema.Time); p.kind == stepNoun && len(said) > 0 && isCounting(said[0]) && len(times) > 0 && times[0].Grain == p.arg {
			p.kind, p.field = fieldName, times[0] // "how many days"
		}
		takesField := len(said) > 0 && p.kind == fieldName && (p.field.Role != schema.Category || isCounting(said[0]) || said[0] == schema.Sum && r.isPlural(p))
		takesRows := p.kind == tableName && (len(said) > 0 || isLinked || r.at(next+1).is(and, versus) && r.at(next+2).kind != nothing || r.at(next+1).comma && isMeasured(r.at(next+1)))
		end := next + 1
		switch {
		case isMeasured(p) || takesField || takesRows:
		case len(said) > 0 && isCounting(said[0]) && len(r.measures) == 0 && r.at(i-1).isField(schema.Category) && r.at(i-1).touches(r.at(i)):
			i--
			p, end = r.at(i), next // "customer count"
			if r.choose(2) == 1 {
				r.group(p.field)
				p = piece{}
			}
		case len(said) > 0:
			p, end = piece{from: r.at(i).from, to: r.at(next - 1).to}, next
		default:
			i++
			continue
		}
		// "Revenue total", "revenue on average"
		if after, stop := r.aggregatesAt(end); len(said) == 0 && len(after) > 0 && !r.at(end).comma && !isMeasured(r.at(stop)) && (r.at(stop).kind != tableName || r.at(stop).lead != "") {
			said, end = after, stop
			r.cost += 2
		}
		r.checkLink(i, p, isLinked, said)
		if len(said) == 0 && isLinked && isMeasured(p) && p.field != nil && !slices.ContainsFunc(carried, isCounting) {
			said = carried
		}
		carried = said
		r.addMeasures(p, said)
		if hasLink {
			i--
		}
		r.drop(i, end)
	}
}

// checkLink keeps two names that merely stand together from being taken for two measures.
func (r *reading) checkLink(i int, p piece, isLinked bool, said []schema.Aggregate) {
	switch {
	case len(r.measures) == 0 && p.kind == otherTable:
		r.misplaced(p)
	case len(r.measures) == 0 || isLinked:
	case p.kind == nothing && slices.Equal(said, []schema.Aggregate{schema.Sum}):
	case !r.has(and) || p.kind == otherTable || r.measures[len(r.measures)-1].touches(r.at(i)) && r.find(and) < 0:
		last := r.measures[len(r.measures)-1]
		r.fail("I cannot tell how %q and %q go together. For both, join them with \"and\".", r.nameOf(last), r.text(r.at(i)))
	default:
		r.cost += partCost
	}
}

func (r *reading) nameOf(m measure) string {
	if m.kind == nothing {
		return string(m.aggregate)
	}
	return r.text(m.piece)
}

func (r *reading) addMeasures(p piece, said []schema.Aggregate) {
	if len(said) == 0 {
		said = []schema.Aggregate{""}
	}
	for _, a := range said {
		m := measure{p, a}
		switch {
		case p.field == nil && !r.measureRows(&m):
			continue
		case p.field == nil:
		case p.field.Role == schema.Category, p.field.Role == schema.Time && isCounting(a) && r.stepOf(p) == p.field.Grain:
			if m.aggregate = schema.Distinct; a != schema.Distinct {
				r.cost += 2
			}
			if p.field.Joined {
				r.cost++
			}
		case p.field.Role == schema.Time:
			r.fail("%s is a time, which is not measured. For the latest rows, ask for \"the latest 5\".", p.field.Called())
		case a == schema.Count && p.field.IsFormula:
			m.aggregate = ""
		case a == schema.Count && len(said) == 1:
			// "How many units" adds them up, but "how many ratings" may not.
			isCount := slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == aggregate && strings.HasPrefix(r.word(p), "count") })
			if !isCount && !isLevel(p.field) || r.choose(2) == 1 {
				m.aggregate = schema.Sum
			}
		}
		r.measures = append(r.measures, m)
	}
}

// measureRows settles an aggregate that names no field. It is false if that adds nothing.
func (r *reading) measureRows(m *measure) bool {
	a := m.aggregate
	switch {
	case a == "" || a == schema.Count:
		m.aggregate = schema.Count
		if a == "" && m.kind == tableName && slices.ContainsFunc(r.ownMeasures(), func(f *schema.Field) bool { return key(tokenize(f.Label)) == key(r.tokens[m.from:m.to]) }) {
			r.cost++ // a measure of that name is likelier than the number of rows
		}
		if a == "" && m.kind == tableName && r.namesAnAmount(m.piece) {
			if fields := append([]*schema.Field{nil}, r.amounts()...); len(fields) > 1 {
				if m.field = fields[r.choose(len(fields))]; m.field != nil {
					m.aggregate = schema.Sum
				}
			}
		}
		// "How many widgets" may be their quantity, and not their rows.
		quantities := slices.DeleteFunc(r.ownMeasures(), func(f *schema.Field) bool { return !naming.Among(key(tokenize(f.Label)), "quantity unit count") })
		if m.kind == nothing && !r.has(tableName) && r.has(valueName) && len(quantities) == 1 && r.choose(2) == 1 {
			m.field, m.aggregate = quantities[0], schema.Sum
		}
		return true
	case a == schema.Latest && m.kind == tableName && (r.isPlural(m.piece) || len(r.measures) > 0):
		r.fail("I cannot tell which %s are meant by that. Give a time range, or ask for the latest 5.", r.table.Called())
		return false
	case a == schema.Sum && m.kind == nothing && len(r.measures) > 0: // "how many in total"
		if last := &r.measures[len(r.measures)-1]; last.aggregate == "" {
			last.aggregate = a
		}
		return false
	case a == schema.Distinct && m.kind != nothing:
		m.aggregate = schema.Count
		r.cost += 3
		return true
	case a == schema.Distinct || m.kind == otherTable && a != schema.Sum:
		r.fail("The %s of what? Name a field.", a)
		return false
	case m.kind == otherTable:
		m.aggregate = schema.Count
		return true
	}
	// It may be said of a measure that is named later, as in "the average for orders of weight".
	if i := slices.IndexFunc(r.pieces, func(p piece) bool { return p.isField(schema.Measure) }); i >= 0 && !r.has(and) {
		m.piece = r.pieces[i]
		r.pieces[i] = piece{meaning: meaning{kind: tableName}, from: m.from, to: m.to}
		r.cost += 3
		return true
	}
	r.cost += partCost + 1
	fields := slices.DeleteFunc(r.ownMeasures(), func(f *schema.Field) bool { return a == schema.Sum && isLevel(f) })
	if a == schema.Sum {
		fields = append([]*schema.Field{nil}, fields...)
	} else if m.kind == tableName && r.isPlural(m.piece) && (len(fields) == 0 || !r.namesAnAmount(m.piece)) && (r.spec.Every != "" && r.isPerStep || len(fields) == 0 || a == schema.Mean && len(r.groups) > 0) {
		r.doubt("A view cannot take the %s of counts. It can give the counts.", a)
		fields = []*schema.Field{nil}
	}
	if len(fields) == 0 {
		r.fail("The %s of what? %s has no numbers.", a, r.table.Called())
		return false
	}
	if m.field = fields[r.choose(len(fields))]; m.field == nil {
		m.aggregate = schema.Count
	}
	return true
}

// readSorting takes "sorted by", with its field. Whether that orders rows or groups is for finish.
func (r *reading) readSorting(i int) {
	word := r.take(i)
	if word.arg != "" {
		return
	}
	said, next := r.aggregatesAt(i)
	switch p := r.at(next); {
	case len(said) > 0 || p.kind == tableName:
		if slices.ContainsFunc(r.pieces[:i], func(other piece) bool { return other.kind == p.kind && other.field == p.field }) && p.kind != nothing {
			r.drop(i, next+1)
		} else if p.kind == nothing && r.find(aggregate) < i {
			r.drop(i, next)
		}
	case p.kind == fieldName:
		r.spec.SortBy = r.take(i).field.Name
		if !r.has(direction) {
			r.spec.Ascending = p.field.Role == schema.Category
		}
	default:
		r.misplaced(word)
	}
}
