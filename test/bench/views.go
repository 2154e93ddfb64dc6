package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// millionRows makes two years of sales, and the same as a CSV file's text.
const millionRows = `
CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO shops VALUES (0, 'Quay'), (1, 'Mill'), (2, 'Park'), (3, 'Gate'), (4, 'Hill');
CREATE TABLE sales (sold_at INTEGER, shop_id INTEGER REFERENCES shops, product TEXT, revenue REAL, units INTEGER);
WITH RECURSIVE s(i, h) AS (SELECT 0, 7 UNION ALL SELECT i + 1, (h * 48271) % 2147483647 FROM s WHERE i < 999999)
INSERT INTO sales SELECT unixepoch('2024-01-01') + i * 63, h % 5, 'product ' || (h / 5 % 400), (h / 2000 % 50000) / 100.0, 1 + h % 7 FROM s`

const millionLines = `SELECT 'day,item,amount,count' || char(10) ||
	group_concat(concat_ws(',', date(sold_at, 'unixepoch'), product, revenue, units), char(10)) FROM sales`

// byHand has instructions, each with the query that a person would write for it.
var byHand = [][2]string{
	{"total revenue", `SELECT sum(revenue) FROM sales`},
	{"revenue and units by shop", `SELECT name, sum(revenue), sum(units) FROM sales JOIN shops ON id = shop_id GROUP BY shop_id`},
	{"top 5 products by revenue", `SELECT product, sum(revenue) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 5`},
	{"mean revenue at Quay in Q4 2024", `SELECT avg(revenue) FROM sales WHERE shop_id = 0 AND sold_at >= 1727740800 AND sold_at < 1735689600`},
	{"monthly revenue", `SELECT strftime('%Y-%m', sold_at, 'unixepoch'), sum(revenue) FROM sales GROUP BY 1`},
	{"revenue over time", `SELECT (sold_at + 259200) / 604800, sum(revenue) FROM sales GROUP BY 1`},
	{"monthly revenue by shop", `SELECT strftime('%Y-%m', sold_at, 'unixepoch'), shop_id, sum(revenue) FROM sales GROUP BY 1, 2`},
	{"latest revenue by shop", `SELECT shop_id, revenue, max(sold_at) FROM sales GROUP BY 1`},
}

// views times build_view on stdio beside queries on the same engine and file, and then
// the command line on a CSV file of as many rows.
func (b bench) views(ctx context.Context, _ corpus) error {
	w, err := b.newWorkspace(okfwiki, "raw", nil)
	data := filepath.Join(w.root, "data")
	if err = errors.Join(err, os.MkdirAll(data, 0o755)); err != nil {
		return err
	}
	db, err := sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, 1<<30), filepath.Join(data, "sales.db"))
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.Exec(millionRows); err != nil {
		return err
	}
	settle()
	table := newTable()
	fmt.Fprintln(table, "\na million rows\tview\tby hand\tratio")
	if err := w.timeViews(ctx, db, b.runs, table); err != nil {
		return err
	}

	lines, _, err := db.Prepare(millionLines)
	if err != nil {
		return err
	}
	defer lines.Close()
	lines.Step()
	if err := errors.Join(lines.Err(), os.WriteFile(filepath.Join(data, "sheet.csv"), lines.ColumnRawText(0), 0o644)); err != nil {
		return err
	}
	settle()
	for _, turn := range []string{"first", "again"} {
		result, _, err := w.time(ctx, "view", "--spec", `{"table": "sheet", "measures": [{"field": "amount", "aggregate": "sum"}]}`)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "the total of a CSV file, on the command line, %s\t%s\t\t%s\n", turn, brief(result.took), peakMemory([]sample{result}))
	}
	return table.Flush()
}

func (w workspace) timeViews(ctx context.Context, db *sqlite3.Conn, runs int, table *tabwriter.Writer) error {
	s, err := serveStdio(ctx, w.command(ctx, "serve", "--stdio"))
	if err != nil {
		return err
	}
	defer s.stop()
	view := func(instruction string) (sample, error) {
		var result struct{ Status, Question string }
		took, err := s.call(ctx, "build_view", args{"instruction": instruction, "time_zone": "UTC"}, &result)
		if err == nil && result.Status != "ok" {
			err = fmt.Errorf("%q asks: %s", instruction, result.Question)
		}
		return took, err
	}
	first, err := view(byHand[0][0])
	if err != nil {
		return err
	}
	fmt.Fprintf(table, "the first view, which discovers the schema\t%s\t\t\n", brief(first.took))
	for _, pair := range byHand {
		var ours, theirs []sample
		for range runs {
			took, viewErr := view(pair[0])
			started := time.Now()
			if err := errors.Join(viewErr, db.Exec(pair[1])); err != nil {
				return err
			}
			ours, theirs = append(ours, took), append(theirs, sample{took: time.Since(started)})
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\n", pair[0], brief(median(ours)), brief(median(theirs)), median(ours).Seconds()/median(theirs).Seconds())
	}
	return nil
}
