package notes

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

const maxProblems = 50

// A node is a value of the YAML, with its place.
type node struct {
	catalog *Catalog
	okf.Value
	at []any
}

func spellingKeys() []string { return []string{"date_order", "decimal", "missing"} }
func tableKeys() []string {
	return []string{"label", "synonyms", "time", "flow", "fields", "conditions"}
}

func (n node) child(key string) node {
	return node{n.catalog, n.Fields.Get(key), append(slices.Clip(n.at), key)}
}

func (n node) fail(remedy, format string, arguments ...any) {
	if len(n.catalog.Problems) < maxProblems {
		n.catalog.Problems = append(n.catalog.Problems, n.catalog.Mistake(n.at, remedy, format, arguments...))
	}
}

func (n node) entries(yield func(string, node) bool) {
	if len(n.Fields) == 0 && len(n.Entries()) > 0 && (n.Text != "" || len(n.Items) > 0) {
		n.fail("write it as name: value lines, indented below it", "%v is %s, which is not a map", n.at[len(n.at)-1], okf.Truncate(n.String(), 60))
	}
	for _, field := range n.Fields {
		if !yield(field.Key, n.child(field.Key)) {
			return
		}
	}
}

func (n node) allow(keys ...string) {
	for key, child := range n.entries {
		if !slices.Contains(keys, key) {
			child.fail("use "+strings.Join(keys, ", "), "%q is not a key here", key)
		}
	}
}

func (n node) text(key string) string {
	child := n.child(key)
	if !child.IsScalar() {
		child.fail("put it in quotes", "%s is %s, which is not text", key, okf.Truncate(child.String(), 60))
	}
	return strings.TrimSpace(n.Fields.Text(key))
}

func oneOf[T ~string](n node, key string, choices ...T) T {
	value := T(strings.ToLower(n.text(key)))
	if value != "" && !slices.Contains(choices, value) {
		var quoted []string
		for _, choice := range choices {
			quoted = append(quoted, `"`+string(choice)+`"`)
		}
		n.child(key).fail("use one of "+strings.Join(quoted, ", "), "%s cannot be %q", key, value)
		return ""
	}
	return value
}

func (n node) spelling() Spelling {
	return Spelling{oneOf(n, "date_order", "dmy", "mdy", "ymd"), oneOf(n, "decimal", ".", ","), n.child("missing").Strings()}
}

func (n node) entry(name string) Entry {
	return Entry{
		Naming: schema.Naming{Name: name, Label: n.text("label"), Synonyms: n.child("synonyms").Strings()},
		SQL:    strings.TrimRight(n.text("sql"), "; \n"), Hidden: oneOf(n, "hidden", "true", "false") == "true", At: n.at,
	}
}

func (n node) table(name string) *Table {
	table := &Table{Entry: n.entry(name), Time: n.text("time"), Flow: n.child("flow").Strings()}
	for name, child := range n.child("fields").entries {
		table.Fields = append(table.Fields, child.field(name))
	}
	for name, child := range n.child("conditions").entries {
		condition := child.entry(name)
		if child.IsScalar() {
			condition.SQL = child.Text
		} else {
			child.allow("sql", "label", "synonyms")
		}
		table.Conditions = append(table.Conditions, condition)
	}
	return table
}

func (n node) field(name string) *Field {
	n.allow(append([]string{"label", "synonyms", "role", "unit", "default", "hidden", "values", "sql", "where", "per"}, spellingKeys()...)...)
	field := &Field{
		Entry: n.entry(name), Spelling: n.spelling(), Unit: n.text("unit"), Where: n.text("where"), Per: n.text("per"),
		Role: oneOf(n, "role", schema.Time, schema.Measure, schema.Category), Default: oneOf(n, "default", schema.Aggregates()...),
	}
	for name, child := range n.child("values").entries {
		value := child.entry(name)
		if len(child.Fields) == 0 {
			value.Synonyms = child.Strings()
		} else {
			child.allow("label", "synonyms")
		}
		field.Values = append(field.Values, value)
	}
	return field
}
