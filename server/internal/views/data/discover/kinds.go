package discover

import (
	"cmp"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

const maxKinds = 500

// addKinds makes a measure of each kind of reading that shares a column of values.
func (t *table) addKinds() {
	value := t.first(func(f *field) bool {
		return f.Role == schema.Measure && !f.Joined && naming.Among(f.Name, "value val reading measurement")
	})
	kind := t.first(func(f *field) bool { return f.column == f.owner.Kind() && f.Role == schema.Category })
	if value == nil || kind == nil || len(kind.Values) > maxKinds || value.said != nil && value.said.Role == schema.Measure {
		return
	}
	// A "kind" may as well be of customer or of order, unless it comes with a unit.
	unit := t.first(func(f *field) bool { return f.alias == kind.alias && f.column == kind.owner.Unit() })
	if unit == nil && naming.Name(kind.column.Name) == "kind" && value.Name == "value" && !kind.Joined {
		return
	}
	per := t.subjectOf(kind, unit)
	for _, name := range kind.Values {
		units := slices.Sorted(slices.Values(kind.owner.Units[name.Name]))
		if len(units) == 0 {
			units = []string{value.Unit}
		}
		for _, inUnit := range units {
			f := &field{Field: &schema.Field{
				Naming:     schema.Naming{Label: naming.Label(name.Label), Synonyms: name.Synonyms},
				Expression: schema.Expression{SQL: value.SQL, Needs: kind.Needs},
				Role:       schema.Measure, Unit: inUnit, Where: kind.SQL + " = " + engine.Text(name.Name),
			}}
			f.Default = cmp.Or(value.Default, defaultOf(f.Label, inUnit))
			plain := naming.Name(name.Name)
			if len(units) > 1 { // which must never be added up
				f.Where += " AND " + unit.SQL + " = " + engine.Text(inUnit)
				f.Label, f.Synonyms, plain = f.Label+" "+inUnit, append(slices.Clip(f.Synonyms), f.Label), naming.Name(plain+" "+inUnit)
			}
			if per != nil {
				f.Per = per.SQL
			}
			t.add(f, plain, plain+"_"+value.Name)
		}
	}
	// The kinds' names now mean the measures, and the bare values can only be listed.
	kind.Values = nil
	value.Role, value.Unit, value.Default = schema.Category, "", ""
}

// subjectOf returns the table's own field that says what each reading was taken of, or nil.
func (t *table) subjectOf(kind, unit *field) *field {
	others := slices.DeleteFunc(slices.Clone(t.fields), func(f *field) bool {
		return f.Joined || f.Role != schema.Category || f == kind || f == unit || f == kind.via || f.column.IsKey || f.Name == "id"
	})
	isKey := func(f *field) bool { return f.isLink || naming.IsCode(f.Name) }
	switch i := slices.IndexFunc(others, isKey); {
	case kind.via != nil && (i < 0 || t.isOfThings(kind)):
		return kind.via
	case i >= 0:
		return others[i]
	case len(others) == 1:
		return others[0]
	}
	return nil
}

// isOfThings reports whether a kind's table lists things, of which several share a kind, and not the kinds themselves.
func (t *table) isOfThings(kind *field) bool { return kind.owner.Rows > int64(len(kind.Values)) }
