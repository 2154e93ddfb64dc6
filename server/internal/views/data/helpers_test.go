package data_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/testkit"
	"github.com/okfwiki/okfwiki/server/internal/views/data"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

type wiki struct {
	testing.TB
	*data.Sources
	options data.Options
	root    string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWiki(t testing.TB, files map[string]string) *wiki {
	t.Helper()
	testkit.IsolateCache(t)
	w := &wiki{TB: t, root: t.TempDir()}
	w.write("wiki/log.md", store.NewLog)
	for name, text := range files {
		w.write(name, text)
	}
	layout := config.Layout{Pages: config.WikiDir}
	root, cached := must(store.Open(w.root, layout.Log())), cache.New(w.root, layout.Pages)
	w.options = data.Options{Store: root, Catalog: catalog.New(root, cached, layout, false), CacheDir: t.TempDir()}
	w.Sources = data.New(w.options)
	t.Cleanup(func() { w.Close(); w.options.Catalog.Close(); cached.Close(); _ = root.Close() })
	return w
}

// restart stands for another process, with the same cache.
func (w *wiki) restart() {
	w.Close()
	w.Sources = data.New(w.options)
}

func (w *wiki) check(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w *wiki) path(name string) string {
	path := filepath.Join(w.root, name)
	w.check(os.MkdirAll(filepath.Dir(path), 0o777))
	return path
}

// write backdates the file, so that it counts as being at rest.
func (w *wiki) write(name, text string) {
	testkit.Write(w.TB, w.root, name, text)
	w.check(os.Chtimes(w.path(name), time.Time{}, time.Now().Add(-time.Minute)))
}

func (w *wiki) exec(name, sql string) {
	w.Helper()
	conn := must(sqlite3.Open(w.path(name)))
	w.check(conn.Exec(sql))
	w.check(conn.Close())
	w.check(os.Chtimes(w.path(name), time.Time{}, time.Now().Add(-time.Minute)))
}

func (w *wiki) schema() *schema.Schema {
	w.options.Catalog.Refresh()
	return must(w.Schema(w.Context()))
}

func (w *wiki) table(name string) *schema.Table {
	w.Helper()
	table := w.schema().Table(name)
	if table == nil {
		w.Fatalf("no table %q; problems: %v", name, w.problems())
	}
	return table
}

func (w *wiki) problems() (problems []string) {
	for _, p := range w.schema().Problems {
		if p.Remedy == "" {
			w.Errorf("%v has no remedy", p)
		}
		problems = append(problems, fmt.Sprintf("%s:%d %s", p.Path, p.Line, p.Code))
	}
	return problems
}

// ask selects some SQL from a table with all of its joins.
func (w *wiki) ask(table *schema.Table, columns, tail string) string {
	w.Helper()
	sql := "SELECT " + columns + " FROM " + table.From
	for _, join := range table.Joins {
		sql += " " + join.SQL
	}
	rows, err := w.Query(w.Context(), table, sql+" "+tail, map[string]any{"now": moment().Unix(), "unused": 1})
	w.check(err)
	return fmt.Sprint(rows)
}

func (w *wiki) rows(name string) string {
	w.Helper()
	var columns []string
	for _, f := range w.table(name).Fields {
		columns = append(columns, f.SQL)
	}
	return w.ask(w.table(name), strings.Join(columns, ", "), "")
}

func (w *wiki) fields(name string) string {
	w.Helper()
	var fields []string
	for _, f := range w.table(name).Fields {
		parts := []string{f.Name, string(f.Role), f.Unit, string(f.Default), f.Grain}
		fields = append(fields, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
	}
	return strings.Join(fields, ", ")
}

func (w *wiki) want(got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("(-want +got):\n%s", diff)
	}
}

func moment() time.Time { return time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC) }
