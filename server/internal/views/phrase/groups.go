package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// dropModifiers takes out names that only lead up to another, as in "average order value"
// or "by product category", and links that link nothing.
func (r *reading) dropModifiers() {
	for i := 0; i < len(r.pieces); i++ {
		p, next := r.at(i), r.at(i+1)
		isSingular := p.is(tableName, fieldName) && !r.isPlural(p)
		switch {
		case p.kind == is:
		case p.kind == newWord && next.kind == tableName && (r.spec.When != "" || r.spec.Every != "" || r.has(stepNoun)):
		case p.kind == between && next.isField(schema.Category) && r.isPlural(next):
			r.pieces[i].kind = by
			continue
		case p.kind == and && (i == 0 || next.kind == nothing):
			r.cost += 2
		case p.kind == and && next.kind == by:
		case p.kind == tableName && p.touches(next) && (next.kind == tableName || next.kind == fieldName && (isSingular || !r.at(i-1).is(number, top, which, aggregate))):
		case p.kind == fieldName && next.kind == fieldName && p.field == next.field && !next.comma: // "energy in kWh"
			r.drop(i+1, i+2)
			i--
			continue
		case p.isField(schema.Category) && isSingular && p.touches(next) && next.kind == tableName && !r.at(i-1).is(by, which, top):
			r.cost++
		case p.isField(schema.Category) && isSingular && p.touches(next) && next.isField(schema.Category) && belongsTo(next.field, p.field):
			r.cost++
		default:
			continue
		}
		if i+1 < len(r.pieces) && p.kind != is && p.touches(next) {
			r.pieces[i+1].lead, r.pieces[i+1].comma = p.lead, p.comma
		}
		r.drop(i, i+1)
		i--
	}
}

// belongsTo is false where a field is known to come by way of another than its supposed owner.
func belongsTo(field, owner *schema.Field) bool {
	if len(field.Needs) == 0 && len(owner.Needs) == 0 {
		return true
	}
	return slices.ContainsFunc(field.Needs, func(alias string) bool {
		return slices.Contains(owner.Needs, alias) || key(tokenize(alias)) == key(tokenize(owner.Label))
	})
}

func (r *reading) group(field *schema.Field) {
	if !slices.Contains(r.groups, field) {
		r.groups = append(r.groups, field)
	}
}

func (r *reading) readGroups() {
	for i := r.find(by); i >= 0 && !r.isBroken; i = r.find(by) {
		word := r.take(i)
		if r.at(i).kind == by && word.touches(r.at(i)) { // "split by each"
			continue
		}
		if r.word(word) == "wise" && i > 0 {
			i--
		}
		if !r.groupAt(i, word) {
			continue
		}
		for {
			next := i
			if r.at(i).kind == and {
				next++
			} else if !r.at(i).comma && (r.at(i).from == 0 || r.tokens[r.at(i).from-1].word != "then") {
				break
			}
			if p := r.at(next); !p.isField(schema.Category) && !p.isField(schema.Time) && p.kind != stepNoun {
				break
			}
			r.drop(i, next)
			r.groupAt(i, word)
		}
	}
}

// groupAt takes what follows "by". It is false if that is left to be read as a measure.
func (r *reading) groupAt(i int, word piece) bool {
	p := r.at(i)
	switch {
	case p.isField(schema.Category):
		r.group(p.field)
	case p.kind == stepNoun:
		r.useStep(p, p.arg)
		r.isPerStep = r.isPerStep || word.arg == "per" || naming.Among(r.word(word), "each every")
	case p.isField(schema.Time):
		r.useTime(p)
		r.useStep(p, r.stepOf(p))
		r.isPerStep = r.isPerStep || word.arg == "per"
	case p.kind == tableName && word.arg == "per" && r.hasAggregate(schema.Mean): // a mean is per row already
	case word.arg != "per" && (r.rank != nil || r.hasLooseCategory(i)) && (p.is(tableName, aggregate, most, newest) || p.isField(schema.Measure)):
		return false
	case p.kind == tableName && nameField(r.table) != nil:
		r.group(nameField(r.table))
		r.cost += 2
	case p.isField(schema.Measure) && word.arg == "per", p.kind == tableName:
		r.doubt("A view cannot divide one figure by another (%q).", r.said(word.from, p.to))
		r.cost += partCost + 1
	case p.isField(schema.Measure) && !p.field.IsFormula:
		isPlain := slices.ContainsFunc(r.pieces, func(other piece) bool {
			return other.kind == aggregate || other.isField(schema.Measure) && other.field != p.field
		})
		if !isPlain && (r.has(listWord) || r.choose(2) == 1) {
			r.spec.SortBy = p.field.Name
		} else {
			r.group(p.field)
		}
		r.cost += partCost + 1
	default:
		r.fail("By what? %q must be followed by a field or a step of time, such as month.", r.text(word))
		return false
	}
	r.drop(i, i+1)
	return true
}

// hasLooseCategory is true of "regions by revenue".
func (r *reading) hasLooseCategory(end int) bool {
	return slices.ContainsFunc(r.pieces[:end], func(p piece) bool { return p.isField(schema.Category) }) &&
		!slices.ContainsFunc(r.pieces[:end], func(p piece) bool { return p.kind == aggregate || p.isField(schema.Measure) })
}

func (r *reading) hasAggregate(a schema.Aggregate) bool {
	return slices.ContainsFunc(r.all, func(p piece) bool { return p.kind == aggregate && p.arg == string(a) })
}

// nameField is the category that tells a table's rows apart for people, or nil.
func nameField(table *schema.Table) *schema.Field {
	for _, name := range []string{"name", "title"} {
		if f := table.Field(name); f != nil && f.Role == schema.Category && !f.Joined {
			return f
		}
	}
	if named := slices.DeleteFunc(table.With(schema.Category), func(f *schema.Field) bool { return f.Joined || !hasWord(f, "name") }); len(named) == 1 &&
		hasWord(named[0], "full display "+key(tokenize(table.Name))) {
		return named[0]
	}
	return nil
}
