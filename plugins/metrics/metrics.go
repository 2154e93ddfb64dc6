// Package metrics is the stage that fills `metrics` from the bold-label bullets
// and two-column tables under a heading that names metrics, outcomes or KPIs.
package metrics

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/label"
)

const (
	maxMetrics   = 100
	maxNameBytes = 200 // anything longer is a paragraph
)

// Stage returns the metrics stage.
func Stage() stage.Stage[stage.NoOptions] {
	return stage.Stage[stage.NoOptions]{
		Name:  "metrics",
		Needs: stage.Frontmatter | stage.Headings | stage.Bullets | stage.Tables,
		New:   func(stage.NoOptions) (stage.Func, error) { return extract, nil },
	}
}

func extract(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	outline := &doc.Outline
	if doc.Frontmatter.Has(okf.KeyMetrics) || len(outline.Bullets)+len(outline.Tables) == 0 {
		return stage.Patch{}, nil
	}
	sections := label.MetricSections(outline.Headings)
	var found []label.Entry
	for _, bullet := range outline.Bullets {
		if !sections.Holds(bullet.Line) {
			continue
		}
		if value, apart := label.Value(bullet); apart || !continuesSentence(value) {
			found = appendMetric(found, bullet.Label, value, bullet.Line)
		}
	}
	for _, table := range outline.Tables {
		if len(table.Header) != 2 || !sections.Holds(table.Line) {
			continue
		}
		for i, row := range table.Rows {
			if len(row) == 2 {
				found = appendMetric(found, okf.PlainText(row[0]), row[1], table.Line+2+i)
			}
		}
	}
	slices.SortFunc(found, func(a, b label.Entry) int { return a.Line - b.Line })
	return label.Patch(okf.KeyMetrics, found, maxMetrics), nil
}

// continuesSentence tells "**Never** page twice" from "**Uptime** 99.9%".
func continuesSentence(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(r) || r == ',' || r == '.'
}

func appendMetric(found []label.Entry, name, markdown string, line int) []label.Entry {
	key, text := label.Key(name), strings.TrimSpace(okf.PlainText(markdown))
	if key == "" || text == "" || len(name) > maxNameBytes {
		return found
	}
	return append(found, label.Entry{Field: okf.Field{Key: key, Value: okf.Text(text)}, Line: line})
}
