package data_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/test/plant" //nolint:depguard // a fixture, which imports nothing of ours
)

func TestPlant(t *testing.T) {
	w := newWiki(t, nil)
	w.check(plant.Generate(w.path("data/plant.db"), moment(), plant.Hours(2), plant.IdleLine(2)))
	w.want(w.problems(), []string(nil))
	w.want(w.fields("readings"), "tag_id category, ts time, value category, kind category, unit category, zone category, "+
		"flow_rate measure gpm mean, flow_rate_aux measure gpm mean, pump_run_state measure mean, tank_level measure % mean, pump_run_hours measure h sum")
	readings := w.table("readings")
	hours := readings.Field("pump_run_hours")
	w.want(w.ask(readings, "round(sum("+hours.SQL+") * 60)", "WHERE "+hours.Where), w.ask(readings, "count(*)", "WHERE tag_id LIKE '%pump%' AND value = 1"))
	w.want(readings.Field("flow_rate").Per, readings.Field("tag_id").SQL)
	w.want(w.table("routes").Flow[1].Name, "to_tag")
	w.want(w.table("production_events").Field("line_id").Needs, []string{"shift"})

	results := w.table("performance")
	line := results.Field("line_id")
	w.want(line.Label, "line")
	w.want(results.Field("oee").IsFormula, true)
	w.want(w.ask(results, line.LabelSQL+", round("+results.Field("oee").SQL+", 6)", "WHERE "+results.Conditions[0].SQL+" GROUP BY "+line.SQL),
		fmt.Sprint([][]any{{"Line 1", oee(w, 1)}, {"Line 2", nil}, {"Line 3", oee(w, 3)}}))
}

// oee works it out from the events, one by one.
func oee(w *wiki, line int) float64 {
	const elapsed = 3 * 3600.0
	running, counts := elapsed, map[any]float64{}
	for _, event := range must(w.Query(w.Context(), w.table("shifts"), fmt.Sprintf("SELECT event_type, %d.0 - ts FROM production_events WHERE shift_id = 'line-%d-shift-3'", moment().Unix(), line), nil)) {
		ago, _ := event[1].(float64)
		counts[event[0]]++
		running += map[any]float64{"downtime_start": -ago, "downtime_end": ago}[event[0]]
	}
	made := counts["good_unit"] + counts["reject_unit"]
	return math.Round(1e8*running/elapsed*min(1, made/(running/3600)/float64(40+20*line))*counts["good_unit"]/made) / 1e6
}

const shop = `
CREATE TABLE countries (code TEXT, name TEXT, continent TEXT);
INSERT INTO countries VALUES ('fr', 'France', 'Europe'), ('pe', 'Peru', 'America');
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country_code TEXT, credit REAL);
INSERT INTO customers VALUES (1, 'Ann', 'fr', 5), (2, 'Bo', 'pe', 6);
CREATE TABLE stores (id INTEGER, name TEXT);
INSERT INTO stores VALUES (1, 'Twice'), (1, 'Over');
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, store_id INTEGER, created_at INTEGER, sent TEXT, price TEXT, "odd ""name" REAL);
INSERT INTO orders VALUES (1, 1, 1, 1700000000000, '2024-01-02T03:04:05Z', '10.5', 1), (2, 2, 1, 1700000001000, NULL, '', 2), (3, NULL, 1, NULL, NULL, '9', 3);`

func TestDiscovery(t *testing.T) {
	w := newWiki(t, map[string]string{"data/broken.db": "This is not a database, whatever its name says."})
	w.exec("data/shop.SQLite", shop)
	w.want(w.problems(), []string{"data/broken.db:0 unreadable-database"})
	w.want(w.fields("orders"), "id category, customer_id category, store_id category, created_at time, sent time, price measure, odd_name measure, "+
		"country_code category, credit measure, continent category")
	w.want(w.rows("orders"), "[[1 1 1 1700000000000 1704164645 10.5 1 fr 5 Europe] [2 2 1 1700000001000 <nil> <nil> 2 pe 6 America] [3 <nil> 1 <nil> <nil> 9 3 <nil> <nil> <nil>]]")
	orders := w.table("orders")
	w.want(orders.Field("created_at").Scale, int64(1000))
	w.want(orders.Field("customer_id").Values, []schema.Value{{Name: "1", Label: "Ann"}, {Name: "2", Label: "Bo"}})
	w.want(orders.Field("continent").Needs, []string{"customer", "country"})
	w.want(orders.Field("credit").Joined, true)
}

func TestCatalogMistakes(t *testing.T) {
	w := newWiki(t, map[string]string{"data/shop.catalog.yaml": `tables:
  orders:
    fields:
      prize: {unit: EUR}
      price: {default: median, colour: red}
      doubled: {sql: price * 2 + id * 0 -- a comment}
      broken: {sql: "1) FROM orders; --"}
      filtered: {sql: price, where: sum(price) > 1}
      continent: {values: {europe: [old world]}}
    conditions:
      french: country.name = 'France'
  nothing: {label: Nothing}
  attached: {sql: SELECT * FROM pragma_database_list}
`})
	w.exec("data/shop.db", shop)
	w.want(strings.ReplaceAll(strings.Join(w.problems(), ""), "data/shop.catalog.yaml", ""),
		":5 bad-catalog:5 bad-catalog:4 bad-catalog:7 bad-catalog:8 bad-catalog:13 bad-catalog:12 bad-catalog")
	orders := w.table("orders")
	w.want(orders.Field("filtered") == nil && orders.Field("broken") == nil, true)
	w.want(orders.Field("continent").Values[1].Synonyms, []string{"old world"})
	w.want(orders.Conditions[0].Needs, []string{"customer", "country"})
	w.want(w.ask(orders, orders.Field("doubled").SQL, "WHERE "+orders.Conditions[0].SQL), "[[21]]")
}

func TestQueriesAreConfined(t *testing.T) {
	w := newWiki(t, nil)
	w.exec("data/shop.db", shop)
	orders, other := w.table("orders"), filepath.Join(t.TempDir(), "other.db")
	const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	for _, sql := range []string{
		"DELETE FROM orders", "SELECT 1; SELECT 2", "ATTACH '" + other + "' AS other", "VACUUM INTO '" + other + "'", "PRAGMA table_xinfo(orders)",
		"SELECT * FROM pragma_database_list", "SELECT load_extension('x')", "CREATE TEMP TABLE t (a)", "BEGIN", "", "SELECT :unknown",
		"SELECT zeroblob(2000000)", endless + "SELECT i FROM n", endless + "SELECT hex(zeroblob(400000)) FROM n",
	} {
		if rows, err := w.Query(t.Context(), orders, sql, nil); err == nil {
			t.Errorf("%s gave %d rows", sql, len(rows))
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := w.Query(ctx, orders, endless+"SELECT max(i) FROM n", nil)
	w.want(fmt.Sprint(err), context.DeadlineExceeded.Error())
	w.want(len(must(os.ReadDir(filepath.Dir(other)))), 0)
	w.want(w.ask(orders, "count(*), (SELECT count(*) FROM json_each('[1,2]'))", ""), "[[3 2]]")

	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { w.want(w.ask(w.table("orders"), "count(*)", ""), "[[3]]") })
	}
	group.Wait()
}

func TestWriteAheadLog(t *testing.T) {
	w := newWiki(t, nil)
	names := func() string { return strings.Join(w.options.Store.Names("data"), " ") }
	w.exec("data/a.db", "PRAGMA journal_mode = WAL; CREATE TABLE t (k TEXT); INSERT INTO t VALUES ('a')")
	w.want(w.rows("t"), "[[a]]")
	w.want(names(), "a.db")

	writer := must(sqlite3.Open(w.path("data/a.db")))
	w.check(writer.Exec("INSERT INTO t VALUES ('b'); BEGIN; INSERT INTO t VALUES ('uncommitted')"))
	w.want(w.rows("t"), "[[a] [b]]")
	w.want(len(w.table("t").Field("k").Values), 2)
	for _, suffix := range []string{"", "-wal"} { // a copy that has a log, but no index of it
		w.write("data/b.db"+suffix, string(must(os.ReadFile(w.path("data/a.db"+suffix)))))
	}
	w.check(writer.Close())
	before := must(os.ReadFile(w.path("data/b.db")))
	w.want(w.rows("b_t"), "[[a] [b]]")
	w.restart()
	w.want(len(strings.Fields(names())), 3)
	w.want(must(os.ReadFile(w.path("data/b.db"))), before)
}

func TestGrowingDatabase(t *testing.T) {
	w := newWiki(t, nil)
	w.options.Database = w.path("elsewhere/big.db")
	w.restart()
	values := func() string { return fmt.Sprint(w.table("t").Field("k").Values) }
	w.exec("elsewhere/big.db", `CREATE TABLE t (k TEXT);
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 21000) INSERT INTO t SELECT 'a' FROM n`)
	w.want(values(), "[{a a []}]")
	// Only new rows are read while it grows, even by the next process.
	w.restart()
	w.exec("elsewhere/big.db", "INSERT INTO t VALUES ('b'); UPDATE t SET k = 'c' WHERE rowid = 1")
	w.want(values(), "[{a a []} {b b []}]")
	w.exec("elsewhere/big.db", "UPDATE t SET k = 'd' WHERE rowid = 2")
	w.want(values(), "[{a a []} {b b []} {c c []} {d d []}]")
}
