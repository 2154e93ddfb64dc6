package views

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// The kinds of a column.
const (
	textColumn   = "text"
	numberColumn = "number"
	timeColumn   = "time"
)

// gapText stands in a table where there is no data.
const gapText = "–"

// grid returns any widget's numbers as a table.
func (w *Widget) grid() ([]Column, []map[string]any) {
	rows := []map[string]any{}
	switch {
	case w.Rows != nil:
		return w.Columns, w.Rows
	case w.Edges != nil:
		labels := map[string]string{}
		for _, node := range w.Nodes {
			labels[node.ID] = node.Label
		}
		for _, edge := range w.Edges {
			rows = append(rows, map[string]any{"from": labels[edge.From], "to": labels[edge.To]})
		}
		return []Column{{Key: "from", Label: "from", Kind: textColumn}, {Key: "to", Label: "to", Kind: textColumn}}, rows
	}
	var columns []Column
	if w.XAxis.Type != noAxis {
		columns = append(columns, Column{Key: "x", Label: w.XAxis.Label, Kind: textColumn})
	}
	for i, series := range w.Series {
		key := "y" + strconv.Itoa(i+1)
		columns = append(columns, Column{key, series.Name, numberColumn, series.Unit})
		for j, point := range series.Points {
			if j == len(rows) {
				rows = append(rows, map[string]any{"x": point.Label})
			}
			if rows[j][key] = nil; point.Y != nil {
				rows[j][key] = *point.Y
			}
		}
	}
	return columns, rows
}

func (v *View) String() string {
	if v.Widget == nil {
		return v.Clarification.String()
	}
	return v.Widget.String()
}

func (w *Widget) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (%s)\nRead as: %s\n\n", w.Title, w.ChartType, okf.OneLine(w.Reading))
	columns, rows := w.grid()
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(cell func(Column) string) { fmt.Fprintln(table, strings.Join(each(columns, cell), "\t")) }
	line(func(c Column) string {
		if c.Unit != "" {
			return okf.OneLine(c.Label + " (" + c.Unit + ")")
		}
		return okf.OneLine(c.Label)
	})
	for _, row := range rows {
		line(func(c Column) string {
			if number, ok := row[c.Key].(float64); ok {
				return readable(number)
			}
			return cmp.Or(textOf(row[c.Key]), gapText)
		})
	}
	_ = table.Flush() // a strings.Builder never fails
	for _, note := range w.Notes {
		fmt.Fprintf(&text, "\n%s", okf.OneLine(note))
	}
	return strings.TrimSuffix(text.String(), "\n") + "\n"
}

func (c *Clarification) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", NeedsClarification, okf.OneLine(c.Question))
	for _, option := range c.Options {
		if fmt.Fprintf(&text, "- %s\n", okf.OneLine(option.Label)); option.Spec != nil {
			spec, _ := json.Marshal(option.Spec) // it has only text and numbers
			fmt.Fprintf(&text, "  spec: %s\n", spec)
		}
	}
	text.WriteString("\nAsk again in other words, or with a spec, which can name:\n")
	for _, table := range c.Tables {
		fmt.Fprintf(&text, "- %s\n", table)
	}
	if len(c.OtherTables) > 0 {
		fmt.Fprintf(&text, "Other tables: %s.\n", okf.OneLine(strings.Join(c.OtherTables, ", ")))
	}
	return text.String()
}
