package views_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/testkit"
	"github.com/okfwiki/okfwiki/server/internal/views"
	"github.com/okfwiki/okfwiki/server/internal/views/data"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// builderOf returns a builder over a wiki with these files in data/, on Wednesday 13 May 2026.
func builderOf(t *testing.T, files map[string]string) views.Builder {
	t.Helper()
	testkit.IsolateCache(t)
	dir := t.TempDir()
	testkit.Write(t, dir, "wiki/log.md", store.NewLog)
	for name, text := range files {
		testkit.Write(t, dir, "data/"+name, text)
	}
	layout := config.Layout{Pages: config.WikiDir}
	root, cached := must(store.Open(dir, layout.Log())), cache.New(dir, layout.Pages)
	nodes := catalog.New(root, cached, layout, false)
	sources := data.New(data.Options{Store: root, Catalog: nodes, CacheDir: t.TempDir()})
	t.Cleanup(func() { sources.Close(); nodes.Close(); cached.Close(); _ = root.Close() })
	return views.Builder{Schema: must(sources.Schema(t.Context())), Querier: sources, Now: time.Date(2026, 5, 13, 14, 30, 0, 1, time.UTC)}
}

// sheet makes a CSV file of so many rows.
func sheet(header string, rows int, row func(i int) string) string {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n") + "\n"
}

// outcome gives a view on one line: its question and options, or its points, notes and title.
func outcome(view *views.View) string {
	if view.Widget == nil {
		parts := []string{"asks: " + view.Question}
		for _, option := range view.Options {
			parts = append(parts, "["+option.Label+"]")
		}
		return strings.Join(parts, " ")
	}
	var parts []string
	for _, series := range view.Series {
		for _, point := range series.Points {
			if point.Y == nil {
				parts = append(parts, point.Label+"=gap")
			} else {
				parts = append(parts, fmt.Sprintf("%s=%.10g", point.Label, *point.Y))
			}
		}
	}
	return strings.Join(append(append(parts, view.Notes...), view.Title), "; ")
}
