// Package notes reads the catalog that may lie beside a data file, as plant.catalog.yaml
// does beside plant.db. It has another name than that so as not to be taken for the
// catalog of nodes.
package notes

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// MaxBytes is the size of the largest catalog.
const MaxBytes = 256 << 10

// Beside returns the path of a data file's catalog.
func Beside(file string) string { return strings.TrimSuffix(file, path.Ext(file)) + ".catalog.yaml" }

// A Catalog is what a person has said of one file. The zero Catalog says nothing.
type Catalog struct {
	Spelling
	// Tables has one with no name for what is said at the top, of a file's only table.
	Tables   []*Table
	Problems []okf.Diagnostic

	path, text string
}

// Spelling settles how a sheet's cells are read.
type Spelling struct {
	DateOrder, Decimal string
	// Missing has more words that stand for no value.
	Missing []string
}

// An Entry is what tables, fields, values and conditions share.
type Entry struct {
	schema.Naming
	SQL    string
	Hidden bool
	// At leads to the entry in the YAML.
	At []any
}

// A Table describes one, or derives it if it has SQL.
type Table struct {
	Entry
	Time       string
	Flow       []string
	Fields     []*Field
	Conditions []Entry
}

// A Field describes one, or derives it if it has SQL.
type Field struct {
	Entry
	Spelling
	Role             schema.Role
	Default          schema.Aggregate
	Unit, Where, Per string
	Values           []Entry
}

// Is reports whether a name in a catalog means one in the data.
func Is(said, name string) bool {
	slug := okf.Slug(said, "_")
	return said == name || slug != "" && slug == okf.Slug(name, "_")
}

// Table returns what is said of a table, which may be nothing.
func (c *Catalog) Table(name string, isOnly bool) *Table {
	if i := slices.IndexFunc(c.Tables, func(t *Table) bool { return Is(t.Name, name) || isOnly && t.Name == "" }); i >= 0 {
		return c.Tables[i]
	}
	return &Table{}
}

// Field returns what is said of the field with any of some names, or nil.
func (t *Table) Field(names ...string) *Field {
	for _, field := range t.Fields {
		if slices.ContainsFunc(names, func(name string) bool { return Is(field.Name, name) }) {
			return field
		}
	}
	return nil
}

// Mistake returns a problem with the entry at some steps into the YAML.
func (c *Catalog) Mistake(at []any, remedy, format string, arguments ...any) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityError, Code: "bad-catalog", Path: c.path, Line: okf.LineInYAML(c.text, at...),
		Message: fmt.Sprintf(format, arguments...), Remedy: remedy,
	}
}

// Parse reads a catalog. What is wrong in it is left out, and is among its Problems.
func Parse(path, text string) *Catalog {
	c := &Catalog{path: path, text: okf.Normalize(text)}
	fields, err := okf.ParseYAML(c.text)
	if err != nil {
		problem := okf.Diagnostic{Severity: okf.SeverityError, Code: "bad-catalog", Path: path, Message: err.Error(), Remedy: "correct the YAML"}
		if syntax, ok := errors.AsType[*okf.SyntaxError](err); ok {
			problem.Line, problem.Message = syntax.Line, syntax.Message
		}
		c.Problems = append(c.Problems, problem)
		return c
	}
	top := node{c, okf.Map(fields...), nil}
	top.allow(slices.Concat([]string{"tables"}, spellingKeys(), tableKeys())...)
	c.Spelling = top.spelling()
	for name, n := range top.child("tables").entries {
		n.allow(append(tableKeys(), "sql", "hidden")...)
		c.Tables = append(c.Tables, n.table(name))
	}
	if slices.ContainsFunc(tableKeys(), fields.Has) {
		c.Tables = append(c.Tables, top.table(""))
	}
	return c
}

// Reading changes whenever the catalog would have a sheet's cells read otherwise.
func (c *Catalog) Reading() string {
	text := fmt.Sprintf("%q", c.Spelling)
	for _, table := range c.Tables {
		for _, field := range table.Fields {
			if field.SQL == "" && (field.Role != "" || field.DateOrder+field.Decimal != "" || len(field.Missing) > 0) {
				text += fmt.Sprintf("%q", []any{table.Name, field.Name, field.Role, field.Spelling})
			}
		}
	}
	return text
}
