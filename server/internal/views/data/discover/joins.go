package discover

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

const (
	maxHops  = 3
	maxJoins = 24
)

func (d *discovery) linkOf(t *profile.Table, c *profile.Column) *profile.Link {
	if i := slices.IndexFunc(d.Profile.Links, func(l profile.Link) bool { return l.Table == t.Name && l.Column == c.Name }); i >= 0 {
		return &d.Profile.Links[i]
	}
	return nil
}

// addColumns adds the table's own, then those of the rows that it refers to, nearest
// first, so that those get the plain names.
func (t *table) addColumns() {
	for _, c := range t.seen.Columns {
		f := t.fieldOf(t.seen, c, t.seen.Name)
		name := c.Name
		if bare, _ := naming.SplitUnit(name); t.Hints == nil {
			name = naming.Name(bare)
		}
		t.add(f, name, cmp.Or(naming.Name(c.Name), "column"))
	}
	for i := 0; i < len(t.fields); i++ { //nolint:intrange // each join adds more
		if key := t.fields[i]; key.isLink {
			t.follow(key, t.linkOf(key.owner, key.column))
		}
	}
	for _, f := range t.fields {
		// Two columns such as "Weight (kg)" and "Weight (lb)" need their units to be told apart.
		if twin := t.field(naming.Name(f.Label)); twin != nil && twin != f && twin.Label == f.Label && f.Unit != "" && !f.Joined {
			f.Label += " " + f.Unit
		}
	}
	for _, f := range t.fields {
		if f.said != nil {
			t.apply(f, f.said, f.Joined)
		}
	}
}

func (t *table) follow(key *field, link *profile.Link) {
	target, stem := t.Profile.Table(link.Target), naming.Stem(key.Name)
	keyColumn, caption := target.Column(link.Key), target.Caption()
	if label := naming.Label(stem); t.field(stem) == nil || t.field(stem) == key {
		key.Label = label
	}
	isCycle := key.Joined && (target == t.seen || target == key.owner)
	if len(t.needs[key.alias]) == maxHops || len(t.Joins) == maxJoins || isCycle {
		return
	}
	alias := naming.Free(func(name string) bool { return t.needs[name] != nil || strings.EqualFold(name, t.seen.Name) }, stem)
	t.needs[alias] = append(slices.Clip(t.needs[key.alias]), alias)
	from := strings.TrimSuffix(target.From, " AS "+engine.Name(target.Name)) + " AS " + engine.Name(alias)
	on := columnSQL(alias, keyColumn) + " = " + columnSQL(key.alias, key.column)
	t.Joins = append(t.Joins, schema.Join{Alias: alias, SQL: "LEFT JOIN " + from + " ON " + on})

	if caption != nil && caption != keyColumn {
		// With an index, a name is looked up once for each group, where a join would do it for each row.
		if key.LabelSQL = fmt.Sprintf("(SELECT %s FROM %s WHERE %s)", columnSQL(alias, caption), from, on); !keyColumn.IsKey {
			key.LabelSQL, key.Needs = columnSQL(alias, caption), t.needs[alias]
		}
	}
	if link.Captions != nil { // with the rows that nothing refers to, which are known though they have no data
		key.Values = nil
		for _, id := range slices.Sorted(maps.Keys(link.Captions)) {
			key.Values = append(key.Values, schema.Value{Name: id, Label: cmp.Or(link.Captions[id], id)})
		}
		for _, id := range slices.Sorted(maps.Keys(key.column.Values)) {
			if _, found := link.Captions[id]; !found {
				key.Values = append(key.Values, schema.Value{Name: id, Label: id})
			}
		}
	}
	if said := t.saidOf(target).Field(keyColumn.Name); said != nil {
		t.nameValues(key, said, true)
	}
	// Where two keys lead to one table, neither one's fields get the plain names.
	isShared := target == t.seen || slices.ContainsFunc(key.owner.Columns, func(c *profile.Column) bool {
		other := t.linkOf(key.owner, c)
		return c != key.column && other != nil && other.Target == link.Target
	}) || key.Joined && strings.HasPrefix(key.Name, key.alias+"_")
	for _, c := range target.Columns {
		if c == keyColumn {
			continue
		}
		f := t.fieldOf(target, c, alias)
		f.Joined, f.Needs, f.via, f.hidden = true, t.needs[alias], cmp.Or(key.via, key), f.hidden || c == caption
		plain := naming.Name(f.Label)
		qualified := alias + "_" + strings.TrimPrefix(plain, alias+"_")
		if isShared || c == caption || t.field(plain) != nil || t.field(naming.Stem(plain)) != nil {
			f.Label, plain = naming.Label(qualified), ""
		} else if qualified != plain {
			f.Synonyms = append(f.Synonyms, naming.Label(qualified))
		}
		t.add(f, plain, qualified)
	}
}
