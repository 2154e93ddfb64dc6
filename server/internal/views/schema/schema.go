// Package schema says what can be asked of a wiki's data, and how. A [Schema] is
// discovered from the data, and a [Spec] is one question in its terms.
package schema

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Schema is all the tables that there are. It never changes once it is made.
type Schema struct {
	Tables []*Table
	// Problems has the files that could not be read, or not wholly.
	Problems []okf.Diagnostic
}

// A Querier runs a read-only query on the database that holds a table. Its
// arguments are named, as in :now. A value is nil, int64, float64 or string.
type Querier interface {
	Query(ctx context.Context, table *Table, sql string, arguments map[string]any) ([][]any, error)
}

// Naming is what something is called.
type Naming struct {
	// Name is for specs, and is unique among its kind in its table.
	Name string
	// Label is for people.
	Label    string
	Synonyms []string
}

// Called returns the label, or else the name.
func (n Naming) Called() string { return cmp.Or(n.Label, n.Name) }

// WikiSource is the Source of the tables of the wiki's own nodes, findings and log.
const WikiSource = "the wiki"

// A Table is rows of one kind, with the fields of the rows that each refers to.
type Table struct {
	Naming
	// Source is the file that it comes from, or [WikiSource].
	Source string
	// From is the FROM clause, less its joins.
	From string
	// Joins each lead to at most one row, so they never change a count or a sum.
	Joins  []Join
	Fields []*Field
	// Conditions are the filters that a catalog has named.
	Conditions []Condition
	// Flow, if the rows are edges, has the fields of their two ends.
	Flow [2]*Field
	// Notes tell of the rows and columns of its source that it leaves out.
	Notes []string
}

// A Join is a LEFT JOIN clause. It comes after those that it needs.
type Join struct{ Alias, SQL string }

// An Expression is SQL over a table's row. Users' words are never part of one.
type Expression struct {
	SQL string
	// Needs has the aliases of all the joins that it takes.
	Needs []string
}

// A Condition is a named test of a row.
type Condition struct {
	Naming
	Expression
}

// A Role is what a field is good for.
type Role string

// The roles.
const (
	Time     Role = "time"
	Measure  Role = "measure"
	Category Role = "category" // anything that is neither: it groups, filters and is listed
)

// A Field is a column, or a measure that is derived from some.
type Field struct {
	Naming
	Expression
	Role Role
	// Joined is set for a field of a row that this table's rows refer to. It repeats
	// with each of them, so its sum would mislead.
	Joined bool

	// A Time is a number of 1/Scale seconds since 1970, or else wall-clock text in a
	// Go Layout that sorts by time. The first of a table's is its main one.
	Scale  int64
	Layout string
	// Grain is the finest [Steps] entry that a Time has, or "".
	Grain string
	// Extent has a Time's least and greatest value in all of the table, or is nil if they are not known.
	Extent []any

	// LabelSQL, if set, gives the name of a Category whose value is an id.
	LabelSQL string
	// Values has a Category's distinct values, and is nil if there are too many to hold.
	Values []Value
	// Problem, if set, says why a column that seems to hold numbers or times is only a Category, and what to do.
	Problem string

	Unit string
	// Default is a Measure's aggregate when none is asked for, or "" if the data does not tell.
	Default Aggregate
	// IsDefaultStated means that a catalog gave the Default, where otherwise a name suggested it.
	IsDefaultStated bool
	// IsFormula means that SQL is an aggregate itself, and takes no other.
	IsFormula bool
	// Where, if set, picks the rows that a Measure is in, as in a table of readings of many kinds.
	Where string
	// Per, if set, is SQL for the thing that a Measure is a reading of. Latest then
	// takes each thing's last reading, and their mean.
	Per string
}

// A Value is one value of a category. Its Name is the value as text.
type Value = Naming

// Table returns the table with a name in any letter case, or nil.
func (s *Schema) Table(name string) *Table {
	return find(s.Tables, name, func(t *Table) Naming { return t.Naming })
}

// Field returns the field with a name in any letter case, or nil.
func (t *Table) Field(name string) *Field {
	return find(t.Fields, name, func(f *Field) Naming { return f.Naming })
}

// With returns the fields that have a role.
func (t *Table) With(role Role) []*Field {
	return slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return f.Role != role })
}

func find[T any](items []*T, name string, naming func(*T) Naming) *T {
	for _, same := range []func(Naming) bool{
		func(n Naming) bool { return n.Name == name },
		func(n Naming) bool { return strings.EqualFold(n.Name, name) },
	} {
		if i := slices.IndexFunc(items, func(item *T) bool { return same(naming(item)) }); i >= 0 {
			return items[i]
		}
	}
	return nil
}
