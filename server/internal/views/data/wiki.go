package data

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// wikiTables is the wiki's own: nodes, findings and log. Each is put in SQLite when it is first queried.
type wikiTables struct {
	store    *store.Store
	catalog  *catalog.Catalog
	timeline store.Timeline

	mu        sync.Mutex
	described *part
	version   wikiVersion
	loaded    map[string]loadedTable
}

type wikiVersion struct {
	nodes uint64
	log   store.Stamp
}

type loadedTable struct {
	db      *engine.DB
	version wikiVersion
}

// A wikiTable's rows have a value for each of its fields, and one more for each label.
type wikiTable struct {
	columns []string
	rows    func(*wikiTables, func(...any)) error
}

func wikiTableNamed(name string) wikiTable {
	return map[string]wikiTable{
		"nodes":    {strings.Fields("node title type status source modified variables findings rules links"), (*wikiTables).nodeRows},
		"findings": {strings.Fields("date node title type text author"), (*wikiTables).findingRows},
		"log":      {strings.Fields("date action node title"), (*wikiTables).logRows},
	}[name]
}

func (w *wikiTables) versionNow() wikiVersion {
	return wikiVersion{w.catalog.Version(), stampOf(w.store.Stat(w.catalog.Layout.Log()))}
}

func (w *wikiTables) describe() *part {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := w.versionNow()
	if w.described != nil && now == w.version && now.log != 0 {
		return w.described
	}
	types, statuses, actions, noted := map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}
	for _, entry := range w.catalog.All() {
		if types[entry.Type], statuses[entry.Status] = "", ""; entry.Findings > 0 {
			noted[entry.ID] = entry.Title
		}
	}
	events, _ := w.timeline.Events(w.store)
	for _, event := range events {
		if actions[event.Action] = ""; event.Count > 0 && event.Action == "ingest" {
			actions["update"] = "" // a batch may hold both
		}
	}
	nodes := describeWikiTable("nodes", map[string]map[string]string{"type": types, "status": statuses}, "pages", "documents")
	findings := describeWikiTable("findings", map[string]map[string]string{"type": types, "node": noted}, "insights")
	log := describeWikiTable("log", map[string]map[string]string{"action": actions}, "log entries", "changes", "activity")
	w.described, w.version = &part{tables: []*schema.Table{nodes, findings, log}}, now
	return w.described
}

// describeWikiTable takes the labels of some fields' values.
func describeWikiTable(name string, values map[string]map[string]string, synonyms ...string) *schema.Table {
	table := &schema.Table{Naming: schema.Naming{Name: name, Label: name, Synonyms: synonyms}, Source: schema.WikiSource, From: engine.Name(name)}
	for _, column := range wikiTableNamed(name).columns {
		f := &schema.Field{Naming: schema.Naming{Name: column, Label: column}, Role: schema.Category}
		switch f.SQL = table.From + "." + engine.Name(column); column {
		case "node":
			f.LabelSQL = table.From + ".title"
		case "modified":
			f.Role, f.Scale = schema.Time, 1
		case "date":
			f.Role, f.Layout, f.Grain = schema.Time, time.DateOnly, "day"
		case "variables", "findings", "rules", "links":
			f.Role, f.Default = schema.Measure, schema.Sum
			if column == "findings" { // the plain word is the table's
				f.Name, f.Label = "finding_count", "finding count"
			}
		}
		if labels, found := values[column]; found && len(labels) <= profile.MaxValues {
			f.Values = []schema.Value{}
			for _, value := range slices.Sorted(maps.Keys(labels)) {
				if value != "" {
					f.Values = append(f.Values, schema.Value{Name: value, Label: cmp.Or(labels[value], value)})
				}
			}
		}
		table.Fields = append(table.Fields, f)
	}
	return table
}
