package profile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// A Link says that each value of a table's column is the key of at most one row of a target.
type Link struct {
	Table, Column, Target, Key string
	// Captions has the name of each of the target's rows, by key, if there are few enough.
	Captions map[string]string
}

// link leaves out what it cannot confirm.
func (d *Database) link(ctx context.Context, db *engine.DB, old *Database) {
	_ = db.Inspect(ctx, func(conn *sqlite3.Conn) error {
		d.Links = nil
		for _, t := range d.Tables {
			for _, c := range t.Columns {
				if link, found := d.linkOf(conn, t, c, old); found {
					link.Captions = d.captions(conn, link)
					d.Links = append(d.Links, link)
				}
			}
		}
		return nil
	})
}

func (d *Database) linkOf(conn *sqlite3.Conn, t *Table, c *Column, old *Database) (Link, bool) {
	for _, link := range t.Declared {
		if target := d.Table(link.Target); target != nil && strings.EqualFold(link.Column, c.Name) {
			key := target.Column(link.Key)
			if link.Key == "" {
				key = target.Column(target.Primary)
			}
			if key != nil && isUnique(conn, target, key) {
				return Link{Table: t.Name, Column: c.Name, Target: target.Name, Key: key.Name}, true
			}
		}
	}
	if c.Filled() == 0 || c.Reals+c.Blobs+c.Times > 0 {
		return Link{}, false
	}
	// A table that was not read whole is not searched whole either.
	before := old.Table(t.Name)
	isKnown := before != nil && before.Read.Equal(t.Read) && c.Many
	var found []Link
	for _, isNamed := range []bool{true, false} {
		for _, target := range d.Tables {
			for _, key := range target.Columns {
				link := Link{Table: t.Name, Column: c.Name, Target: target.Name, Key: key.Name}
				if key == c || !mayRefer(t, c, target, key, isNamed) || !isUnique(conn, target, key) {
					continue
				}
				wasFound := slices.ContainsFunc(old.Links, func(l Link) bool {
					return l.Table == t.Name && l.Column == c.Name && l.Target == target.Name && l.Key == key.Name
				})
				if isKnown && wasFound || !isKnown && liesIn(conn, t, c, target, key) {
					found = append(found, link)
					break
				}
			}
		}
		if len(found) > 0 {
			return found[0], len(found) == 1
		}
	}
	return Link{}, false
}

// mayRefer goes by names, since small numbers lie in any table's key by chance.
func mayRefer(t *Table, c *Column, target *Table, key *Column, isNamed bool) bool {
	name, keyName, stem := naming.Name(c.Name), naming.Name(key.Name), naming.Stem(c.Name)
	isMain := key.Name == target.Primary || keyName == "id" || keyName == name || naming.IsCode(keyName) && naming.IsPluralOf(target.Name, naming.Stem(keyName))
	isText := c.Texts > c.Numerals
	if !isNamed {
		return t != target && stem != name && !naming.IsPluralOf(t.Name, stem) && c.Name != t.Primary && key.Name == target.Primary && (isText || keyName == name) ||
			t == target && name == "parent_id" && keyName == "id"
	}
	thing := stem[strings.LastIndex(stem, "_")+1:]
	return t != target && (naming.IsPluralOf(target.Name, stem) || naming.IsPluralOf(target.Name, thing)) &&
		(isMain && (isText || stem != name) || isText && (key == target.Caption() || keyName == "code"))
}

func isUnique(conn *sqlite3.Conn, t *Table, c *Column) bool {
	if c.IsKey || !c.Many && t.Rows <= bigRows {
		return c.IsKey || c.Filled() > 0 && int64(len(c.Values)) == c.Filled()
	}
	return c.Many && isEmpty(conn, fmt.Sprintf("SELECT 1 FROM %s WHERE %[2]s NOT NULL GROUP BY %[2]s HAVING count(*) > 1 LIMIT 1", t.From, engine.Name(c.Name)))
}

func liesIn(conn *sqlite3.Conn, t *Table, c *Column, target *Table, key *Column) bool {
	if !key.Many {
		for value := range c.Values {
			if !key.Values[value] {
				return false
			}
		}
		return !c.Many
	}
	return isEmpty(conn, fmt.Sprintf("SELECT 1 FROM %s WHERE %[2]s <> '' AND %[2]s NOT IN (SELECT %[3]s FROM %[4]s WHERE %[3]s NOT NULL) LIMIT 1",
		t.From, engine.Name(c.Name), engine.Name(key.Name), target.From))
}

func isEmpty(conn *sqlite3.Conn, sql string) bool {
	rows, err := texts(conn, sql)
	return err == nil && len(rows) == 0
}

func (d *Database) captions(conn *sqlite3.Conn, link Link) map[string]string {
	target := d.Table(link.Target)
	if target.Caption() == nil || target.Rows > MaxValues {
		return nil
	}
	if i := slices.IndexFunc(d.Links, func(l Link) bool { return l.Target == link.Target && l.Key == link.Key }); i >= 0 {
		return d.Links[i].Captions
	}
	rows, _ := texts(conn, fmt.Sprintf("SELECT %s, substr(%s, 1, %d) FROM %s LIMIT %d",
		engine.Name(link.Key), engine.Name(target.Caption().Name), maxValueBytes, target.From, MaxValues))
	captions := map[string]string{}
	for _, row := range rows {
		captions[row[0]] = row[1]
	}
	return captions
}
