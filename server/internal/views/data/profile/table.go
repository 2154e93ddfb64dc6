package profile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/zeebo/xxh3"

	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

const (
	// maxRows is how many of a table's rows are looked at: the newest, if it has row ids.
	maxRows = 2_000_000
	// A table of over bigRows is not read whole at each change.
	bigRows = 20_000
)

// A Table is what has been seen in a table, a view or a derived table.
type Table struct {
	// Definition is the SQL that made it.
	Name, From, Definition string
	HasRowID               bool
	Columns                []*Column
	Rows                   int64
	// Declared has its foreign keys. One with no Key means the other's primary key.
	Declared []Link
	Primary  string
	// Units has the units of each value of the column [Table.Kind].
	Units map[string][]string

	// Read is when it was last read whole, and Cost how long that took.
	Read time.Time
	Cost time.Duration
	// LastID is that of the last row seen, and LastRow the hash of that row.
	LastID  int64
	LastRow uint64
}

// Column returns the column with a name in any letter case, or nil.
func (t *Table) Column(name string) *Column {
	return t.first(func(c *Column) bool { return strings.EqualFold(c.Name, name) })
}

func (t *Table) first(wanted func(*Column) bool) *Column {
	if i := slices.IndexFunc(t.Columns, wanted); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// Unit returns the column that gives each row's unit, or nil.
func (t *Table) Unit() *Column {
	return t.first(func(c *Column) bool {
		return c.Texts > 0 && naming.Among(naming.Name(c.Name), "unit units uom unit_of_measure")
	})
}

// Kind returns the column that says what each row's number is a reading of, or nil.
func (t *Table) Kind() *Column {
	names := "metric metric_name measure measurement parameter indicator variable kind"
	if t.Unit() != nil {
		names += " quantity type"
	}
	for name := range strings.FieldsSeq(names) {
		if c := t.first(func(c *Column) bool { return naming.Name(c.Name) == name && c.Texts > c.Numerals && !c.Many }); c != nil {
			return c
		}
	}
	return nil
}

// Caption returns the column that names each row, or nil.
func (t *Table) Caption() *Column {
	for _, wanted := range []func(name string) bool{
		func(name string) bool { return naming.Among(name, "name title label full_name display_name") },
		func(name string) bool {
			return naming.Ends(name, "name title label") && naming.IsPluralOf(t.Name, name[:max(0, strings.LastIndex(name, "_"))])
		},
	} {
		if c := t.first(func(c *Column) bool { return c.Texts > 0 && wanted(naming.Name(c.Name)) }); c != nil {
			return c
		}
	}
	return nil
}

func (t *Table) describe(conn *sqlite3.Conn) error {
	name := engine.Name(t.Name)
	statement, _, err := conn.Prepare("SELECT * FROM " + t.From)
	if err != nil {
		return err
	}
	for i := range statement.ColumnCount() {
		t.Columns = append(t.Columns, &Column{Name: statement.ColumnName(i), Declared: strings.ToUpper(statement.ColumnDeclType(i))})
	}
	if err := statement.Close(); err != nil || t.From != name {
		return err
	}
	t.HasRowID = t.HasRowID && t.Column("_rowid_") == nil
	var primary []*Column
	for _, row := range pragma(conn, "table_xinfo", t.Name) {
		if c := t.Column(row[1]); c != nil {
			c.IsUTC = strings.EqualFold(row[4], "CURRENT_TIMESTAMP") || strings.EqualFold(row[4], "datetime('now')")
			if row[5] != "0" {
				primary = append(primary, c)
			}
		}
	}
	if len(primary) == 1 {
		primary[0].IsKey, t.Primary = true, primary[0].Name
	}
	for _, index := range pragma(conn, "index_list", t.Name) {
		if parts := pragma(conn, "index_info", index[1]); index[2] == "1" && index[4] == "0" && len(parts) == 1 && t.Column(parts[0][2]) != nil {
			t.Column(parts[0][2]).IsKey = true
		}
	}
	keys := pragma(conn, "foreign_key_list", t.Name)
	for _, key := range keys {
		if !slices.ContainsFunc(keys, func(other []string) bool { return other[0] == key[0] && other[1] != "0" }) { // of one column
			t.Declared = append(t.Declared, Link{Table: t.Name, Column: key[3], Target: key[2], Key: key[4]})
		}
	}
	return nil
}

// pragma returns what rows it can. What ails the database shows when its tables are read.
func pragma(conn *sqlite3.Conn, name, argument string) [][]string {
	rows, _ := texts(conn, fmt.Sprintf("PRAGMA %s(%s)", name, engine.Text(argument)))
	return rows
}

func texts(conn *sqlite3.Conn, sql string) (rows [][]string, err error) {
	err = engine.Each(conn, sql, now(), func(statement *sqlite3.Stmt) error {
		row := make([]string, statement.ColumnCount())
		for i := range row {
			row[i] = statement.ColumnText(i)
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func now() map[string]any { return map[string]any{"now": time.Now().Unix()} }

// hashOfLast is 0 if there is no longer such a row.
func (t *Table) hashOfLast(conn *sqlite3.Conn) uint64 {
	rows, _ := texts(conn, fmt.Sprintf("SELECT * FROM %s WHERE _rowid_ = %d", t.From, t.LastID))
	if len(rows) == 0 {
		return 0
	}
	return xxh3.HashString(strings.Join(rows[0], "\x00"))
}

// scan adds the rows that have not been seen.
func (t *Table) scan(conn *sqlite3.Conn) error {
	sql, last := fmt.Sprintf("SELECT *, 0 FROM %s LIMIT %d", t.From, maxRows), int64(math.MinInt64)
	if t.HasRowID {
		if t.Rows > 0 {
			last = t.LastID
		}
		sql = fmt.Sprintf("SELECT *, _rowid_ FROM %s WHERE _rowid_ > %d ORDER BY _rowid_ DESC LIMIT %d", t.From, last, maxRows)
	}
	err := engine.Each(conn, sql, now(), func(row *sqlite3.Stmt) error {
		t.Rows++
		for i, c := range t.Columns {
			c.add(row, i)
		}
		last = max(last, row.ColumnInt64(len(t.Columns)))
		return nil
	})
	if err != nil {
		return err
	}
	since := "1"
	if t.HasRowID {
		if t.Units != nil {
			since = fmt.Sprint("_rowid_ > ", t.LastID)
		}
		t.LastID = last
		t.LastRow = t.hashOfLast(conn)
	}
	return t.scanUnits(conn, since)
}

func (t *Table) scanUnits(conn *sqlite3.Conn, where string) error {
	kind, unit := t.Kind(), t.Unit()
	if kind == nil || unit == nil {
		return nil
	}
	pairs, err := texts(conn, fmt.Sprintf("SELECT DISTINCT %s, %s FROM %s WHERE %s LIMIT %d", engine.Name(kind.Name), engine.Name(unit.Name), t.From, where, MaxValues))
	if t.Units == nil {
		t.Units = map[string][]string{}
	}
	for _, pair := range pairs {
		if pair[1] != "" && !slices.Contains(t.Units[pair[0]], pair[1]) {
			t.Units[pair[0]] = append(slices.Clip(t.Units[pair[0]]), pair[1])
		}
	}
	return err
}

func (t *Table) clone() *Table {
	other := *t
	other.Columns, other.Units = nil, maps.Clone(t.Units)
	for _, c := range t.Columns {
		column := *c
		column.Values = maps.Clone(c.Values)
		other.Columns = append(other.Columns, &column)
	}
	return &other
}
