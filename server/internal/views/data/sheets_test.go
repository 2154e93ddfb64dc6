package data_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
)

func TestSpellingsOfOneSheet(t *testing.T) {
	for name, text := range map[string]string{
		"clean":    "Date,Region,Cost\n2024-01-13,North,1234.5\n2024-02-01,North,-7\n2024-03-02,South,\n",
		"german":   "Date;Region;Cost\r\n13.01.2024;North;1.234,50\r\n01.02.2024;north ;-7,00\r\n02.03.2024;South;-\r\nGesamt;;1.227,50\r\n",
		"american": "Costs of 2024\n\nDate,Region,Cost\n1/13/24,NORTH,\"1,234.50\"\n\n2/1/24,North,(7.00)\n3/2/24,South,N/A\nTotal,,\"1,227.50\"\nSource: the books\n",
		"names":    "\ufeffDate\tRegion\tCost\nJan 13th, 2024\tNorth\t1 234,5\nThursday, 1 February 2024\tNorth\t−7\n02-Mar-24\tSouth\tNA\n",
		"repeated": "Date,Region,Cost,,\n20240113,North,1.2345E+3,,\nDate,Region,Cost,,\n20240201,North,7-,,\nSubtotal,,1227.5,,\n20240302,South,#DIV/0!,,\n",
		"serial":   "Date,Region,Cost\n45304,North,1234.5\n45323,North,-7\n45353,South,\n,,1227.5\n",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWiki(t, map[string]string{"data/a/Costs.CSV": text})
			w.want(w.fields("costs"), "date time day, region category, cost measure")
			w.want(w.rows("costs"), "[[2024-01-13 North 1234.5] [2024-02-01 North -7] [2024-03-02 South <nil>]]")
			w.want(w.problems(), []string(nil))
		})
	}
}

func TestColumns(t *testing.T) {
	for _, test := range []struct{ text, catalog, fields, rows, problem string }{
		{text: "Weight (kg),Share,Price\n2,7%,$5\n3,8.5%,-$6", fields: "weight measure kg, share measure % mean, price measure $", rows: "[[2 7 5] [3 8.5 -6]]"},
		{text: "order_id,zip,agent,n\n1,1000,007,5\n2,2000,008,6", fields: "order_id category, zip category, agent category, n measure", rows: "[[1 1000 007 5] [2 2000 008 6]]"},
		{text: "Year,Month,n\n2023,Dec,1\n2024,Jan,2", fields: "date time month, month category, n measure, year time year", rows: "[[2023-12-01 Dec 1 2023] [2024-01-01 Jan 2 2024]]"},
		{text: "Land,2022,2023,Total\nA,1,2,3\nB,4,,4", fields: "land category, year time year, value measure", rows: "[[A 2022 1] [A 2023 2] [B 2022 4] [B 2023 <nil>]]"},
		{text: "Date,Time\n2024-01-02,1:30 PM", fields: "date time, time category", rows: "[[2024-01-02 13:30:00 1:30 PM]]"},
		{text: "at,n\n1970-01-01T02:00:00+01:00,1\n1970-01-01T00:00:05Z,2", fields: "at time, n measure", rows: "[[3600 1] [5 2]]"},
		{text: "region,n\nNA,1\nEU,2", fields: "region category, n measure", rows: "[[NA 1] [EU 2]]"},
		{text: "firm,n\nTotal,1\nShell,2\nTotal Care,3", fields: "firm category, n measure", rows: "[[Total 1] [Shell 2] [Total Care 3]]"},
		{text: "k,year,n\nA,2023,1\nB,2023,2\nTotal,2023,3\nA,2024,4\nTotal,2024,4", fields: "k category, year time year, n measure", rows: "[[A 2023 1] [B 2023 2] [A 2024 4]]"},
		{text: "k,year,n\nA,2023,1\nB,2023,2\nTotal,2023,3\nA,2024,4\nTotal,2024,4\nTotal,,7", fields: "k category, year time year, n measure", rows: "[[A 2023 1] [B 2023 2] [A 2024 4]]"},
		{text: "k,j,n\nA,All,3\nA,x,1\nA,y,2\nB,All,4\nB,x,4", fields: "k category, j category, n measure", rows: "[[A x 1] [A y 2] [B x 4]]"},
		{text: "k,n\nA,1\nB,2\nAll shops,3", fields: "k category, n measure", rows: "[[A 1] [B 2]]"},
		{text: "k,n\nA,1\nB,2\nAll Saints,4", fields: "k category, n measure", rows: "[[A 1] [B 2] [All Saints 4]]"},
		{text: "id,k,n\n1,A,10\n2,B,25\n3,All Saints,17", fields: "id category, k category, n measure", rows: "[[1 A 10] [2 B 25] [3 All Saints 17]]"},
		{text: "k,m,n\nA,2,90\nB,1,40\nMint Total,3,70", fields: "k category, m measure, n measure", rows: "[[A 2 90] [B 1 40] [Mint Total 3 70]]"},
		{text: "k,m,n\nA,2,90\nB,4,40\nAll shops,3,130", fields: "k category, m measure, n measure", rows: "[[A 2 90] [B 4 40]]"},
		{text: "k,year,n\nTotal,2023,1\nShell,2023,2", fields: "k category, year time year, n measure", rows: "[[Total 2023 1] [Shell 2023 2]]"},
		{text: "k,Feb 2024,Mar 2024,Q1 2024,2024\nA,1,2,3,3", fields: "k category, date time month, value measure", rows: "[[A 2024-02-01 1] [A 2024-03-01 2]]"},
		{text: `"a""; DROP",a drop` + "\nx,1", fields: "a_drop category, a_drop_2 measure", rows: "[[x 1]]"},
		{text: "d,n\n01/02/2024,1\n03/04/2024,2", fields: "d category, n measure", rows: "[[01/02/2024 1] [03/04/2024 2]]", problem: "2 ambiguous-date"},
		{text: "d,n\n01/02/2024,1\n03/04/2024,2", catalog: "date_order: mdy", fields: "d time day, n measure", rows: "[[2024-01-02 1] [2024-03-04 2]]"},
		{text: "d,e\n01/02/2024,13/02/2024", fields: "d time day, e time day", rows: "[[2024-02-01 2024-02-13]]"},
		{text: "d,n\n13/02/2024,1\n02/13/2024,2", fields: "d category, n measure", rows: "[[13/02/2024 1] [02/13/2024 2]]", problem: "3 ambiguous-date"},
		{text: "k,n\na,5\nb,1.234", fields: "k category, n category", rows: "[[a 5] [b 1.234]]", problem: "3 ambiguous-number"},
		{text: "k,n\na,1.234", catalog: "fields: {n: {decimal: ','}}", fields: "k category, n measure", rows: "[[a 1234]]"},
		{text: "m;n\n0,5;1.234", fields: "m measure, n measure", rows: "[[0.5 1234]]"},
		{text: "k,n\na,1\nb,soon\nc,3", fields: "k category, n category", rows: "[[a 1] [b soon] [c 3]]", problem: "3 stray-value"},
		{text: "k,n\na,1\nb,soon\nc,3", catalog: "missing: [Soon]", fields: "k category, n measure", rows: "[[a 1] [b <nil>] [c 3]]"},
		{text: "k,n\na,$1\nb,€2", fields: "k category, n category", rows: "[[a $1] [b €2]]", problem: "3 mixed-units"},
		{text: "k,n\n,kg\nTea,１２\nTea.,3", fields: "k category, n measure kg", rows: "[[Tea 12] [Tea 3]]"},
		{text: "rating,n\nGood,1\nAverage,2", fields: "rating category, n measure", rows: "[[Good 1] [Average 2]]"},
		{text: "k,n\na,1\nb,1,200\nc,3", problem: "3 ragged-row"},
		{text: "a,1\nb,2\nc,3", problem: "1 no-header"},
		{text: "k,n\n\xe9,1", problem: "0 undecodable"},
		{text: "", problem: "0 no-table"},
	} {
		t.Run(test.text, func(t *testing.T) {
			w := newWiki(t, map[string]string{"data/t.csv": test.text, "data/t.catalog.yaml": test.catalog})
			w.want(strings.TrimPrefix(strings.Join(w.problems(), ", "), "data/t.csv:"), test.problem)
			if test.fields == "" {
				w.want(w.schema().Table("t") == nil, true)
				return
			}
			w.want(w.fields("t"), test.fields)
			w.want(w.rows("t"), test.rows)
		})
	}
}

func TestCatalogSQLThatMixesDatesWithNumbersIsRefused(t *testing.T) {
	w := newWiki(t, map[string]string{"data/bills.csv": "due,sent,n\n2024-03-01,2024-03-01T00:00:00Z,1\n", "data/bills.catalog.yaml": `tables:
  bills:
    conditions:
      late: due < :now
      overdue: unixepoch(due) < :now AND sent < :now
  old: {sql: SELECT * FROM bills WHERE due < :now}
`})
	w.want(strings.ReplaceAll(strings.Join(w.problems(), ""), "data/bills.catalog.yaml", ""), ":4 bad-catalog:6 bad-catalog")
	w.want(w.schema().Table("old") == nil, true)
	w.want(w.ask(w.table("bills"), "count(*)", "WHERE "+w.table("bills").Conditions[0].SQL), "[[1]]")
}

func TestWorkbook(t *testing.T) {
	row := func(cells ...string) string {
		for i, cell := range cells {
			if !strings.HasPrefix(cell, "<") {
				cells[i] = "<c><is><t>" + cell + "</t></is></c>"
			}
		}
		return "<row>" + strings.Join(cells, "") + "</row>"
	}
	sheet := func(rows ...string) string {
		return "<worksheet><sheetData>" + strings.Join(rows, "") + "</sheetData></worksheet>"
	}
	w := newWiki(t, map[string]string{"data/~$book.xlsx": "a lock", "data/book.xlsx": ooxmltest.File(t, "book", ooxmltest.Parts{
		"book":            `<workbook><sheets><sheet name="Scores" r:id="a"/><sheet name="Teams" r:id="b"/></sheets></workbook>`,
		"_rels/book.rels": ooxmltest.Relations("a worksheet scores", "b worksheet teams", "c styles styles"),
		"styles":          `<styleSheet><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
		"scores":          sheet(row("Day", "Team ID", "Share", "Points"), row(`<c s="1"><v>45323</v></c>`, "<c><v>7</v></c>", `<c s="2"><v>0.0725</v></c>`, "<c><v>1.234</v></c>")),
		"teams":           sheet(row("ID", "Name", "City"), row("<c><v>7</v></c>", "Owls", "Leeds")),
	})})
	w.want(w.problems(), []string(nil))
	w.want(w.fields("scores"), "day time day, team_id category, share measure % mean, points measure, city category")
	w.want(w.rows("scores"), "[[2024-02-01 7 7.25 1.234 Leeds]]")
	w.want(w.ask(w.table("scores"), w.table("scores").Field("team_id").LabelSQL, ""), "[[Owls]]")
}

func TestLongSheetIsLoadedOnceAndWhole(t *testing.T) {
	var text strings.Builder
	text.WriteString("A title\n\nk,a,b,c,n\n")
	random, sum := rand.New(rand.NewPCG(1, 2)), 0
	const rows = 21_000 // more cells than are held
	for i := range rows {
		n := random.IntN(100)
		sum += n
		fmt.Fprintf(&text, "k%d,1,2,3,%d\n", i%7, n)
	}
	fmt.Fprintf(&text, "Total,,,,%d\n", sum)
	w := newWiki(t, map[string]string{"data/t.csv": text.String()})
	w.want(w.ask(w.table("t"), "count(*), sum(n)", ""), fmt.Sprint([][]int{{rows, sum}}))
	if first := w.schema(); first != w.schema() {
		t.Error("the schema was made again")
	}
	copies := func() []string { return must(filepath.Glob(filepath.Join(w.options.CacheDir, "*", "*.db"))) }
	before := must(os.Stat(copies()[0]))
	w.restart()
	w.write("data/t.csv", text.String())
	w.write("data/t.catalog.yaml", "fields: {n: {unit: kg}}")
	w.want(w.table("t").Field("n").Unit, "kg")
	w.want(must(os.Stat(copies()[0])).ModTime(), before.ModTime())

	w.write("data/t.csv", "k,n\na,1\n")
	w.want(w.rows("t"), "[[a 1]]")
	w.check(os.RemoveAll(w.options.CacheDir))
	w.want(w.rows("t"), "[[a 1]]")
	w.check(os.Remove(w.path("data/t.csv")))
	w.want(w.schema().Table("t") == nil && len(copies()) == 0, true)
}

func TestSheetsInRaw(t *testing.T) {
	files := map[string]string{"raw/.okfignore": "ignored.*\n", "raw/new.csv": "k,n\na,1"}
	for _, name := range []string{"open", "ignored", "secret"} {
		files["raw/"+name+".csv"] = "k,n\na,1"
		files["wiki/"+name+".md"] = fmt.Sprintf("---\ntype: reference\nsource_files: [raw/%s.csv]\n---\n", name)
	}
	w := newWiki(t, files)
	w.options.Withheld = func(context.Context) (func(string) bool, error) {
		return func(source string) bool { return source == "raw/secret.csv" }, nil
	}
	w.restart()
	w.check(os.Symlink(w.path("raw/secret.csv"), w.path("data/link.csv")))
	var names []string
	for _, table := range w.schema().Tables {
		names = append(names, table.Name)
	}
	w.want(names, []string{"open", "nodes", "findings", "log"})
	w.want(w.problems(), []string{"data/link.csv:0 symbolic-link"})
}

func TestWikiTables(t *testing.T) {
	w := newWiki(t, map[string]string{
		"wiki/a.md":    "---\ntitle: A\ntype: playbook\nfindings:\n  - {date: 2026-01-02, text: Seen, by: kim}\n  - Bare\n---\n",
		"data/log.csv": "k,n\na,1",
	})
	w.want(w.rows("findings"), "[[2026-01-02 a A playbook Seen kim] [<nil> a A playbook Bare <nil>]]")
	w.want(w.ask(w.table("nodes"), "count(*), sum(findings)", ""), "[[1 2]]")
	w.write("wiki/b.md", "---\ntype: reference\n---\n")
	w.want(w.ask(w.table("nodes"), "count(*)", ""), "[[2]]")
	w.want(len(w.table("nodes").Field("type").Values), 2)
	w.want(w.rows("log"), "[]")
	w.want(w.rows("data_log"), "[[a 1]]")
}
