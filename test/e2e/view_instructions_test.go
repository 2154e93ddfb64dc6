package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/test/plant"
)

// withFourDataSets returns a client of a wiki that has them all, and a database with the same rows.
func withFourDataSets(t *testing.T) (*client, *sqlite3.Conn) {
	t.Helper()
	w := newWiki(t, nil)
	script, err := os.ReadFile("testdata/instruction-data.sql")
	must(t, err)
	db := openDatabase(t, w.path("data/lending.db"), string(script))
	must(t, plant.Generate(w.path("data/plant.db"), time.Now()))
	must(t, db.Exec("ATTACH "+sqlite3.Quote(w.path("data/plant.db"))+" AS plant"))
	save := func(name, head, line string) {
		for _, row := range selectRows(t, db, "SELECT "+line) {
			head += row[0].(string) + "\r\n"
		}
		w.write(name, head)
	}
	save("data/Orders.csv", "Order export,,,,,,,,\r\n\r\nOrder ID,Order Date,Region,Product,Channel,Status,Quantity,Revenue,Discount\r\n",
		`format('%d,%d/%d/%s,%s,%s,%s,%s,%d,"$%,.2f",%s', order_id, substr(order_date, 6, 2), substr(order_date, 9), substr(order_date, 1, 4),
			region, product, channel, status, quantity, revenue, discount || '%') FROM orders`)
	save("data/weather.tsv", "date\tcity\ttemperature (°C)\trainfall (mm)\twind_speed (km/h)\r\n",
		`concat_ws(char(9), day, city, round(temperature, 2), ifnull(rainfall, 'NA'), wind_speed) FROM weather`)
	return w.connect(), db
}

// Each instruction must be answered as its SQL is, or else be asked about.
func TestInstructions(t *testing.T) {
	t.Parallel()
	c, db := withFourDataSets(t)
	names, _ := filepath.Glob("testdata/instructions-*.tsv")
	right, all := 0, 0
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		for line := range strings.Lines(string(text)) {
			instruction, sql, isCase := strings.Cut(line, "\t")
			if !isCase {
				continue
			}
			all++
			// The clock may pass a row between the view and its check, so that is tried twice.
			for try := range 2 {
				got := c.view(args{"instruction": instruction, "time_zone": "UTC"})
				want := expectedFacts(selectRows(t, db, sql))
				if got.Status != "ok" {
					t.Logf("%s: %q asks: %s", filepath.Base(name), instruction, got.Question)
					break
				}
				if slices.ContainsFunc(got.facts(), func(facts []string) bool { return slices.Equal(sorted(facts), want) }) {
					right++
					break
				} else if try == 1 {
					t.Errorf("%q is wrong, read as: %s\n got %.400v\nwant %.400v", instruction, got.Reading, fmt.Sprint(got.facts()), fmt.Sprint(want))
				}
			}
		}
	}
	if t.Logf("%d of %d are right", right, all); all < 100 || right*10 < all*9 {
		t.Error("nine in ten of at least 100 must be right")
	}
}

func fact(keys []string, number float64) string {
	// The nudge keeps a mean that ends in 5 from being rounded both ways.
	return fmt.Sprintf("%s=%.7g", strings.Join(keys, "|"), number*(1+1.234e-11))
}

func expectedFacts(rows [][]any) (facts []string) {
	for _, row := range rows {
		var keys []string
		for _, value := range row {
			switch value := value.(type) {
			case string:
				keys = append(keys, value)
			case float64:
				facts = append(facts, fact(keys, value))
			}
		}
		if len(keys) == len(row) {
			facts = append(facts, strings.Join(keys, "|"))
		}
	}
	return sorted(facts)
}

// facts gives the view in each form that SQL may: any one column of a list of rows,
// and a chart's points with or without the names of their series.
func (v view) facts() (forms [][]string) {
	var edges, plain, named []string
	for _, edge := range v.Edges {
		edges = append(edges, edge.From+"|"+edge.To)
	}
	columns := map[string][]string{}
	for _, row := range v.Rows {
		for key, value := range row {
			columns[key] = append(columns[key], fmt.Sprint(value))
		}
	}
	if len(v.Series) == 0 {
		return append(slices.Collect(maps.Values(columns)), edges)
	}
	for _, series := range v.Series {
		for _, point := range series.Points {
			keys := []string{point.Label}
			if v.XAxis.Step != "" {
				keys = []string{point.X}
			} else if v.XAxis.Type == "none" {
				keys = nil
			}
			if point.Y != nil {
				plain, named = append(plain, fact(keys, *point.Y)), append(named, fact(append(keys, series.Name), *point.Y))
			}
		}
	}
	return [][]string{plain, named}
}
