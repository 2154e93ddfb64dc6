// Package profile looks at what a database's tables hold, and at how they refer to
// each other. Of a large table that has grown it reads only the new rows.
package profile

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

const (
	maxTables = 200
	// maxTableTime is for a stored table. One that is made by a query has that of a query.
	maxTableTime = time.Minute
	maxTime      = 2 * time.Minute
	// Old rows of a growing table may change too, so it is read whole once in an interval.
	interval = time.Hour
	// A costly table with no row ids is read for at most one part in patience of the time.
	patience = 100
	costly   = 100 * time.Millisecond
)

// A Database is a profile. Its fields are exported so that it can be cached.
type Database struct {
	Tables []*Table
	Links  []Link
	// Failures has the tables that could not be read.
	Failures []Failure
	// Due, unless zero, is when to take it again even if the database is unchanged.
	Due time.Time
}

// A Failure is why a table is left out.
type Failure struct {
	Table, Definition, Cause string
	At                       time.Time
}

// A Derived table is made by a query, which has passed [engine.Fragment].
type Derived struct{ Name, SQL string }

// Table returns the table with a name in any letter case, or nil.
func (d *Database) Table(name string) *Table {
	if i := slices.IndexFunc(d.Tables, func(t *Table) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return d.Tables[i]
	}
	return nil
}

// IsExact reports whether a table's profile is of all its rows as they are now. That of
// a view may depend on the clock.
func (d *Database) IsExact(t *Table) bool { return t.isStored() && t.Rows < maxRows && d.Due.IsZero() }

// Take profiles a database. Old is the last profile of the same file, and may be
// empty. If isChanged, the database is known to differ from that.
func Take(ctx context.Context, db *engine.DB, derived []Derived, old *Database, isChanged bool) (*Database, error) {
	limited, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	var tables []*Table
	if err := db.Inspect(ctx, func(conn *sqlite3.Conn) (err error) {
		tables, err = list(conn, derived)
		return err
	}); err != nil {
		return nil, err
	}
	d := &Database{}
	for _, t := range tables {
		d.add(limited, db, t, old)
	}
	// What changed, then, is the old rows of a large table.
	isSame := func(a, b *Table) bool {
		return a.Rows == b.Rows && a.LastRow == b.LastRow && reflect.DeepEqual(a.Columns, b.Columns)
	}
	if isChanged && slices.EqualFunc(d.Tables, old.Tables, isSame) {
		for i, t := range d.Tables {
			if t.HasRowID && t.Read.Equal(old.Tables[i].Read) {
				if fresh := (&Table{Name: t.Name, From: t.From, Definition: t.Definition, HasRowID: true}); fresh.read(limited, db, nil) == nil {
					d.Tables[i] = fresh
				}
			}
		}
	}
	d.link(limited, db, old)
	return d, ctx.Err()
}

func list(conn *sqlite3.Conn, derived []Derived) (tables []*Table, err error) {
	rows, err := texts(conn, `SELECT name, sql FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\' LIMIT 10000`)
	if err != nil {
		return nil, err
	}
	var virtual []string // whose tables are a module's own business
	for _, row := range rows {
		if strings.HasPrefix(strings.ToUpper(row[1]), "CREATE VIRTUAL") {
			virtual = append(virtual, row[0])
		}
	}
	for _, row := range rows {
		if slices.ContainsFunc(virtual, func(name string) bool { return belongsTo(row[0], name) }) {
			continue
		}
		t := &Table{Name: row[0], From: engine.Name(row[0]), Definition: row[1]}
		if statement, _, err := conn.Prepare("SELECT _rowid_ FROM " + t.From); err == nil {
			t.HasRowID = statement.Close() == nil && t.isStored()
		}
		tables = append(tables, t)
	}
	for _, table := range derived {
		tables = append(tables, &Table{Name: table.Name, From: "(" + table.SQL + ") AS " + engine.Name(table.Name), Definition: table.SQL})
	}
	return tables, nil
}

// belongsTo reports whether a table is a virtual one, or one in which that keeps its data.
func belongsTo(name, virtual string) bool {
	rest, found := strings.CutPrefix(name, virtual+"_")
	return name == virtual || found && naming.Among(rest, "data idx content docsize config segments segdir stat node parent rowid")
}

func (t *Table) isStored() bool {
	return strings.HasPrefix(strings.ToUpper(t.Definition), "CREATE TABLE")
}

func (d *Database) add(ctx context.Context, db *engine.DB, t *Table, old *Database) {
	fail := func(cause string) {
		d.Failures = append(d.Failures, Failure{Table: t.Name, Definition: t.Definition, Cause: cause})
	}
	before := old.Table(t.Name)
	if before != nil && before.Definition != t.Definition {
		before = nil
	}
	slow := slices.IndexFunc(old.Failures, func(f Failure) bool {
		return f.Table == t.Name && f.Definition == t.Definition && time.Since(f.At) < interval
	})
	switch {
	case d.Table(t.Name) != nil:
		fail("the database has a table with that name")
	case len(d.Tables) == maxTables:
		fail(fmt.Sprintf("only %d tables of a database are read", maxTables))
	case slow >= 0:
		d.Failures = append(d.Failures, old.Failures[slow])
	case before != nil && !before.HasRowID && before.Cost > costly && time.Since(before.Read) < patience*before.Cost:
		d.Tables = append(d.Tables, before)
		d.dueBy(before.Read.Add(patience * before.Cost))
	default:
		start := time.Now()
		if err := t.read(ctx, db, before); err != nil {
			if fail(err.Error()); time.Since(start) >= engine.MaxTime {
				d.Failures[len(d.Failures)-1].At = start
			}
			d.dueBy(start.Add(interval))
			return
		}
		if d.Tables = append(d.Tables, t); t.Read.Before(start) {
			d.dueBy(t.Read.Add(interval))
		}
	}
}

func (d *Database) dueBy(moment time.Time) {
	if d.Due.IsZero() || moment.Before(d.Due) {
		d.Due = moment
	}
}

func (t *Table) read(ctx context.Context, db *engine.DB, before *Table) error {
	limit := engine.MaxTime
	if t.isStored() {
		limit = maxTableTime
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	blank := *t
	err := db.Inspect(limited, func(conn *sqlite3.Conn) error {
		if before != nil && before.HasRowID && before.Rows > bigRows && time.Since(before.Read) < interval && before.hashOfLast(conn) == before.LastRow {
			*t = *before.clone()
			return t.scan(conn)
		}
		*t = blank
		t.Read = time.Now()
		defer func() { t.Cost = time.Since(t.Read) }()
		if err := t.describe(conn); err != nil {
			return err
		}
		return t.scan(conn)
	})
	if err != nil && limited.Err() != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("reading it took over %v", limit))
	}
	return err
}
