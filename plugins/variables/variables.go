// Package variables is the stage that fills `variables` from bullets such as
// "- **Team size**: Small / Medium / Large".
//
// Most bullets with a slash are prose, paths, dates or rates, and a wrong slider
// is worse than a missing one. So a bullet is first split as if it were a list
// (list.go), and then kept only if the parts read as options (judge.go).
package variables

import (
	"context"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/label"
)

const (
	maxVariables   = 50
	maxOptions     = 20
	maxOptionWords = 6
	maxOptionRunes = 60
	maxNameWords   = 8
	maxBulletBytes = 1000
)

// Stage returns the variables stage.
func Stage() stage.Stage[stage.NoOptions] {
	return stage.Stage[stage.NoOptions]{
		Name:  "variables",
		Needs: stage.Frontmatter | stage.Headings | stage.Bullets,
		New:   func(stage.NoOptions) (stage.Func, error) { return extract, nil },
	}
}

func extract(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	if doc.Frontmatter.Has(okf.KeyVariables) {
		return stage.Patch{}, nil
	}
	var found []label.Entry
	for _, bullet := range doc.Outline.Bullets {
		if field, ok := variable(bullet); ok {
			found = append(found, label.Entry{Field: field, Line: bullet.Line})
		}
	}
	if len(found) > 0 {
		metrics := label.MetricSections(doc.Outline.Headings)
		found = slices.DeleteFunc(found, func(e label.Entry) bool { return metrics.Holds(e.Line) })
	}
	return label.Patch(okf.KeyVariables, found, maxVariables), nil
}

// variable returns the variable that a bullet declares, if it declares one.
func variable(bullet okf.Bullet) (okf.Field, bool) {
	if len(bullet.Label)+len(bullet.Rest) > maxBulletBytes ||
		!strings.Contains(bullet.Rest, "/") && !strings.Contains(bullet.Rest, "／") {
		return okf.Field{}, false
	}
	value, apart := label.Value(bullet)
	key := label.Key(bullet.Label)
	if !apart || key == "" || strings.Count(key, "_") >= maxNameWords {
		return okf.Field{}, false
	}
	list, ok := parseList(value)
	if !ok || !list.offersChoice(key) {
		return okf.Field{}, false
	}
	return okf.Field{Key: key, Value: okf.Texts(list.options...)}, true
}
