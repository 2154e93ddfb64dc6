package data

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
)

func (w *wikiTables) query(ctx context.Context, name, sql string, arguments map[string]any) ([][]any, error) {
	db, err := w.load(ctx, name)
	if err != nil {
		return nil, err
	}
	return db.Query(ctx, sql, arguments)
}

func (w *wikiTables) load(ctx context.Context, name string) (*engine.DB, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	table, old, now := wikiTableNamed(name), w.loaded[name], w.versionNow()
	if name != "log" {
		now.log = absent
	}
	if table.rows == nil {
		return nil, fmt.Errorf("the wiki has no table %q", name)
	} else if old.db != nil && old.version == now && now.log != 0 {
		return old.db, nil
	}
	db, err := engine.InMemory(ctx, func(conn *sqlite3.Conn) error { return w.fill(conn, name, table) })
	if err != nil {
		return nil, err
	}
	if old.db != nil {
		time.AfterFunc(engine.MaxTime, old.db.Close) // a query may be about to use it
	}
	if w.loaded == nil {
		w.loaded = map[string]loadedTable{}
	}
	w.loaded[name] = loadedTable{db, now}
	return db, nil
}

func (w *wikiTables) fill(conn *sqlite3.Conn, name string, table wikiTable) error {
	if err := conn.Exec(fmt.Sprintf(`BEGIN; CREATE TABLE %s ("%s")`, name, strings.Join(table.columns, `", "`))); err != nil {
		return err
	}
	insert, _, err := conn.Prepare(fmt.Sprintf(`INSERT INTO %s VALUES (?%s)`, name, strings.Repeat(",?", len(table.columns)-1)))
	if err != nil {
		return err
	}
	readErr := table.rows(w, func(row ...any) {
		for i, value := range row {
			if value == "" {
				value = nil
			}
			err = cmp.Or(err, engine.Bind(insert, i+1, value))
		}
		err = cmp.Or(err, insert.Exec())
	})
	return cmp.Or(readErr, err, insert.Close(), conn.Exec(`COMMIT`))
}

func (w *wikiTables) nodeRows(add func(...any)) error {
	for _, e := range w.catalog.All() {
		links := 0
		for range e.Links {
			links++
		}
		add(e.ID, e.Title, e.Type, e.Status, e.Source, e.Modified/int64(time.Second), int(e.Variables), int(e.Findings), int(e.Rules), links)
	}
	return nil
}

func (w *wikiTables) findingRows(add func(...any)) error {
	for _, entry := range w.catalog.All() {
		if entry.Findings == 0 {
			continue
		}
		if node, err := w.catalog.Read(entry); err == nil { // else it has just been removed
			for _, finding := range node.Frontmatter.Findings() {
				add(dayOf(finding.Date), entry.ID, entry.Title, entry.Type, okf.Truncate(finding.Text, 2000), finding.By)
			}
		}
	}
	return nil
}

func (w *wikiTables) logRows(add func(...any)) error {
	entries, err := w.store.LogEntries()
	for _, entry := range entries {
		add(dayOf(entry.Date), entry.Action, entry.ID, entry.Title)
	}
	return err
}

func dayOf(date string) string {
	day := date[:min(len(date), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return day
}

func (w *wikiTables) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, table := range w.loaded {
		table.db.Close()
	}
	w.loaded = nil
}
