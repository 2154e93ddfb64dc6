package options

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Reference returns a markdown table of the options that a schema describes, in
// alphabetical order. Nested ones are named as in types[].name, and <name>
// stands for a key of the user's choice. It returns "" if there are none, or if
// the schema is broken, which [Check] reports.
func Reference(schemaJSON []byte) string {
	d, err := parse(schemaJSON)
	if err != nil {
		return ""
	}
	rows := d.rows(d.root, "", nil)
	if len(rows) == 0 {
		return ""
	}
	return "| Option | Value | Default | Meaning |\n| --- | --- | --- | --- |\n" + strings.Join(rows, "")
}

// rows lists the options within the one of the given name. A schema that
// contains itself is spelled out once.
func (d *document) rows(s *jsonschema.Schema, name string, enclosing []*jsonschema.Schema) (rows []string) {
	if s == nil || slices.Contains(enclosing, s) {
		return nil
	}
	enclosing = append(enclosing, s)
	add := func(key string, option *jsonschema.Schema) {
		if option != nil && !isFalse(option) {
			name := strings.TrimPrefix(name+"."+key, ".")
			rows = append(rows, d.row(option, name, slices.Contains(s.Required, key)))
			rows = append(rows, d.rows(option, name, enclosing)...)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		add(key, s.Properties[key])
	}
	add("<name>", s.AdditionalProperties)
	rows = append(rows, d.rows(s.Items, name+"[]", enclosing)...)
	for _, other := range slices.Concat([]*jsonschema.Schema{d.target(s)}, s.AllOf, alternatives(s)) {
		rows = append(rows, d.rows(other, name, enclosing)...)
	}
	return rows
}

func (d *document) row(s *jsonschema.Schema, name string, required bool) string {
	var fallback string
	if required {
		fallback = "required"
	} else if value := cmp.Or(string(s.Default), string(d.definition(s).Default)); value != "" && value != "null" {
		fallback = "`" + value + "`"
	}
	meaning := cmp.Or(s.Description, d.definition(s).Description)
	return fmt.Sprintf("| `%s` | %s | %s | %s |\n", cell(name), cell(d.describe(s)), cell(fallback), cell(meaning))
}

// cell keeps text within one cell of a table.
func cell(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "|", `\|`)
}
