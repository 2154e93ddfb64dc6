// Table-variables is an example of a team's own stage, in place of the built-in
// `variables`. It reads sliders from tables such as this one:
//
//	| Variable  | Options              |
//	| --------- | -------------------- |
//	| Team size | Small, Medium, Large |
package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type options struct {
	NameColumn    string `json:"name_column" jsonschema:"the header of the names, Variable if left out"`
	OptionsColumn string `json:"options_column" jsonschema:"the header of the options, Options if left out"`
	Separator     string `json:"separator" jsonschema:"what stands between two options, a comma if left out"`
}

var plugin = stage.Stage[options]{
	Name:  "table-variables",
	Needs: stage.Frontmatter | stage.Tables,
	New:   func(o options) (stage.Func, error) { return o.extract, nil },
}

func main() { plugin.Serve() }

func (o options) extract(_ context.Context, doc *stage.Document) (patch stage.Patch, _ error) {
	if doc.Frontmatter.Has(okf.KeyVariables) {
		return patch, nil
	}
	var variables okf.Fields
	seen := map[string]bool{}
	for _, table := range doc.Outline.Tables {
		names, lists := column(table, cmp.Or(o.NameColumn, "Variable")), column(table, cmp.Or(o.OptionsColumn, "Options"))
		if names < 0 || lists < 0 {
			continue
		}
		patch.Reasons = append(patch.Reasons, fmt.Sprintf("the table on line %d lists variables", table.Line))
		for i, row := range table.Rows {
			name, choices := okf.Slug(okf.PlainText(row[names]), "_"), o.split(row[lists])
			if name == "" || seen[name] || len(choices) < 2 {
				patch.Diagnostics = append(patch.Diagnostics, unusable(table.Line+2+i))
				continue
			}
			seen[name], variables = true, append(variables, okf.Field{Key: name, Value: okf.Texts(choices...)})
		}
	}
	if len(variables) > 0 {
		patch.Set = okf.Fields{{Key: okf.KeyVariables, Value: okf.Map(variables...)}}
	}
	return patch, nil
}

func column(table okf.Table, header string) int {
	return slices.IndexFunc(table.Header, func(cell string) bool { return strings.EqualFold(okf.PlainText(cell), header) })
}

// split returns the distinct options in a cell.
func (o options) split(cell string) (choices []string) {
	seen := map[string]bool{"": true}
	for choice := range strings.SplitSeq(okf.PlainText(cell), cmp.Or(o.Separator, ",")) {
		if choice = strings.TrimSpace(choice); !seen[choice] {
			seen[choice], choices = true, append(choices, choice)
		}
	}
	return choices
}

func unusable(line int) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityWarning,
		Code:     "unusable-variable",
		Line:     line,
		Message:  "this row makes no slider",
		Remedy:   "give it a name of its own, and at least two options",
	}
}
