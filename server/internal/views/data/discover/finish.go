package discover

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// finish puts the main time first among the times, and finds the ends of edges.
func (t *table) finish() {
	main := t.field(t.said.Time)
	if t.said.Time != "" && (main == nil || main.Role != schema.Time) {
		t.mistake(at(t.said.Entry, "time"), "name a field whose role is time", "%q is not a time of this table", t.said.Time)
	}
	fields := slices.DeleteFunc(slices.Clone(t.fields), func(f *field) bool { return f.hidden })
	var places []int
	var times []*field
	for i, f := range fields {
		if f.Role == schema.Time {
			places, times = append(places, i), append(times, f)
		}
	}
	rank := func(f *field) int {
		switch {
		case t.said.Time != "" && f == main:
			return 0
		case f.Joined:
			return 4
		case naming.Among(f.Name, "date time datetime timestamp ts"):
			return 1
		case f.Grain != "year" && !naming.Has(f.Name, "updated modified birth dob"):
			return 2
		}
		return 3
	}
	slices.SortStableFunc(times, func(a, b *field) int { return rank(a) - rank(b) })
	for i, place := range places {
		fields[place] = times[i]
	}
	for _, f := range fields {
		t.Fields = append(t.Fields, f.Field)
	}
	t.findFlow()
}

func (t *table) findFlow() {
	if ends := t.said.Flow; len(ends) == 2 && t.field(ends[0]) != nil && t.field(ends[1]) != nil {
		t.Flow = [2]*schema.Field{t.field(ends[0]).Field, t.field(ends[1]).Field}
		return
	} else if len(ends) > 0 {
		t.mistake(at(t.said.Entry, "flow"), "name two of "+t.names(), "flow is %v", ends)
	}
	for _, words := range [][2]string{{"from", "to"}, {"source", "target"}, {"source", "destination"}, {"src", "dst"}, {"src", "dest"}, {"origin", "destination"}, {"origin", "dest"}} {
		for _, from := range t.Fields {
			parts := naming.Words(from.Name)
			if i := slices.Index(parts, words[0]); i >= 0 && !from.Joined && from.Role == schema.Category {
				parts[i] = words[1]
				if to := t.Field(strings.Join(parts, "_")); to != nil && to.Role == schema.Category {
					t.Flow = [2]*schema.Field{from, to}
					return
				}
			}
		}
	}
}
