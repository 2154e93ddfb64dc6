// Package plant makes the database of an imaginary plant, with telemetry and
// production, and its catalog. The same options and time give the same rows.
package plant

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
)

//go:embed plant.catalog.yaml
var catalog []byte

const tables = `
CREATE TABLE tags (node_id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, unit TEXT NOT NULL, zone TEXT NOT NULL);
CREATE TABLE readings (tag_id TEXT NOT NULL REFERENCES tags, ts INTEGER NOT NULL, value REAL NOT NULL, PRIMARY KEY (tag_id, ts));
CREATE TABLE lines (id TEXT PRIMARY KEY, name TEXT NOT NULL, ideal_rate_per_hour REAL NOT NULL);
CREATE TABLE shifts (id TEXT PRIMARY KEY, line_id TEXT NOT NULL REFERENCES lines, started_at INTEGER NOT NULL, ended_at INTEGER);
CREATE TABLE production_events (shift_id TEXT NOT NULL REFERENCES shifts, ts INTEGER NOT NULL, event_type TEXT NOT NULL);
CREATE INDEX events_by_shift ON production_events (shift_id, ts);
CREATE TABLE routes (zone TEXT NOT NULL, from_tag TEXT NOT NULL REFERENCES tags, to_tag TEXT NOT NULL REFERENCES tags);`

// An Option changes what is generated.
type Option func(*generator)

// Hours sets how far back the readings go. The default is 6, and each adds 960.
func Hours(hours int) Option { return func(g *generator) { g.hours = int64(hours) } }

// IdleLine leaves the line with a number from 1 to 3 without an open shift.
func IdleLine(line int) Option { return func(g *generator) { g.idle = line } }

type generator struct {
	conn       *sqlite3.Conn
	inserts    map[string]*sqlite3.Stmt
	random     *rand.Rand
	now, hours int64
	idle       int
	err        error
}

// Generate writes a database whose data ends now, and its catalog beside it. It replaces both.
func Generate(path string, now time.Time, options ...Option) error {
	g := &generator{inserts: map[string]*sqlite3.Stmt{}, random: rand.New(rand.NewPCG(1, 0)), now: now.Unix(), hours: 6}
	for _, option := range options {
		option(g)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := path + ".partial"
	_ = os.Remove(partial)
	defer func() { _ = os.Remove(partial) }()
	if g.conn, g.err = sqlite3.Open(partial); g.err != nil {
		return g.err
	}
	g.err = g.conn.Exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;` + tables)
	g.telemetry()
	g.production()
	for _, insert := range g.inserts {
		g.err = errors.Join(g.err, insert.Close())
	}
	if err := errors.Join(g.err, g.conn.Exec(`COMMIT`), g.conn.Close()); err != nil {
		return err
	}
	return errors.Join(os.Rename(partial, path), os.WriteFile(strings.TrimSuffix(path, filepath.Ext(path))+".catalog.yaml", catalog, 0o666))
}

func (g *generator) insert(table string, row ...any) {
	insert := g.inserts[table]
	if insert == nil && g.err == nil {
		insert, _, g.err = g.conn.Prepare(fmt.Sprintf(`INSERT INTO %s VALUES (?%s)`, table, strings.Repeat(",?", len(row)-1)))
		g.inserts[table] = insert
	}
	for i := 0; i < len(row) && g.err == nil; i++ {
		switch value := row[i].(type) {
		case string:
			g.err = insert.BindText(i+1, value)
		case int64:
			g.err = insert.BindInt64(i+1, value)
		case float64:
			g.err = insert.BindFloat(i+1, math.Round(value*100)/100)
		default:
			g.err = insert.BindNull(i + 1)
		}
	}
	if g.err == nil {
		g.err = insert.Exec()
	}
}

// telemetry gives each zone a pump that drains a tank when it is full, through two meters.
func (g *generator) telemetry() {
	for z, zone := range []string{"North", "South", "East", "West"} {
		tag := func(code, kind, unit string) string {
			id := fmt.Sprintf("ns=2;s=%s.%s", zone, kind)
			g.insert("tags", id, fmt.Sprintf("%s-%d01", code, z+1), kind, unit, zone)
			return id
		}
		tank, pump := tag("LT", "tank_level", "%"), tag("P", "pump_run_state", "")
		meter, auxiliary := tag("FT", "flow_rate", "gpm"), tag("FTA", "flow_rate_aux", "gpm")
		for _, route := range [][2]string{{tank, pump}, {pump, meter}, {pump, auxiliary}} {
			g.insert("routes", zone, route[0], route[1])
		}
		level, running := 40+30*g.random.Float64(), 0.0
		for ts := g.now - g.hours*3600 + 60; ts <= g.now; ts += 60 {
			if level += 0.5 + 0.15*float64(z) - 1.5*running + 0.2*g.random.NormFloat64(); level > 80 {
				running = 1
			} else if level < 35 {
				running = 0
			}
			g.insert("readings", tank, ts, level)
			g.insert("readings", pump, ts, running)
			g.insert("readings", meter, ts, 40+running*(180+20*float64(z))+3*g.random.NormFloat64())
			g.insert("readings", auxiliary, ts, 12+running*25+g.random.NormFloat64())
		}
	}
}

// production gives each line two shifts that have ended, and one that began three hours ago.
func (g *generator) production() {
	const length = 8 * 3600
	for line := 1; line <= 3; line++ {
		id, rate := fmt.Sprint("line-", line), float64(40+20*line)
		g.insert("lines", id, fmt.Sprint("Line ", line), rate)
		for n := range int64(3) {
			shift, start := fmt.Sprint(id, "-shift-", n+1), g.now-3*3600-(2-n)*length
			var ended any
			if n < 2 {
				ended = start + length
			} else if line == g.idle {
				break
			}
			g.insert("shifts", shift, id, start, ended)
			g.events(shift, start, min(start+length, g.now), rate, float64(line))
		}
	}
}

func (g *generator) events(shift string, start, end int64, rate, wear float64) {
	for ts := start; ; {
		if ts += int64(3600 / rate * (1 + 0.1*wear*g.random.Float64())); ts >= end {
			return
		}
		switch luck := g.random.Float64(); {
		case luck < 0.008:
			g.insert("production_events", shift, ts, "downtime_start")
			if ts += 300 + g.random.Int64N(600); ts < end {
				g.insert("production_events", shift, ts, "downtime_end")
			}
		case luck < 0.02+0.015*wear:
			g.insert("production_events", shift, ts, "reject_unit")
		default:
			g.insert("production_events", shift, ts, "good_unit")
		}
	}
}
