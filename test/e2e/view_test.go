package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const sales = `date,region,rep,revenue ($),units
2026-01-05,North,Ann,100,1
2026-01-20,South,Bo,40,2
2026-03-02,North,Ann,10.5,3
2026-03-31,South,Cy,,4
2026-04-01,West'); --,Cy,7,5
`

func total(field string) []args { return []args{{"field": field, "aggregate": "sum"}} }

func TestSpecs(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"data/sales.csv": sales}).connect()
	for name, test := range map[string]struct {
		spec   args
		chart  string
		points []string
	}{
		"a stat":             {args{"measures": total("revenue")}, "stat", []string{"total revenue=157.5"}},
		"groups by size":     {args{"measures": total("revenue"), "group_by": []string{"region"}}, "bar", []string{"North=110.5", "South=40", "West'); --=7"}},
		"a month is a gap":   {args{"measures": total("revenue"), "every": "month"}, "line", []string{"2026-01-01=140", "2026-02-01=gap", "2026-03-01=10.5", "2026-04-01=7"}},
		"quarters":           {args{"every": "quarter"}, "line", []string{"2026-01-01=4", "2026-04-01=1"}},
		"weeks from Monday":  {args{"every": "week", "when": "2026-03-30 to 2026-04-05"}, "line", []string{"2026-03-30=2"}},
		"the best month":     {args{"measures": total("units"), "every": "month", "top": 1}, "bar", []string{"2026-03-01=7"}},
		"the lowest":         {args{"measures": total("units"), "group_by": []string{"rep"}, "top": 2, "ascending": true}, "bar", []string{"Bo=2", "Ann=4"}},
		"a range on bars":    {args{"measures": total("revenue"), "group_by": []string{"region"}, "when": "March 2026"}, "bar", []string{"North=10.5", "South=gap", "West'); --=gap"}},
		"a value stays text": {args{"measures": total("units"), "filters": []args{{"field": "region", "values": []string{"west'); --"}}}}, "stat", []string{"total units=5"}},
		"not, and over":      {args{"chart_type": "stat", "filters": []args{{"field": "rep", "op": "not_in", "values": []string{"Ann"}}, {"field": "units", "op": ">", "values": []string{"2"}}}}, "stat", []string{"number of sales=2"}},
		"no rows is no sum":  {args{"measures": total("units"), "when": "2020"}, "stat", []string{"total units=gap"}},
		"the latest of each": {args{"measures": []args{{"field": "revenue", "aggregate": "latest"}}, "group_by": []string{"region"}}, "bar", []string{"South=40", "North=10.5", "West'); --=7"}},
		"the top of a trend": {args{"measures": total("units"), "group_by": []string{"rep"}, "every": "quarter", "top": 1}, "line", []string{"2026-01-01=4", "2026-04-01=5"}},
	} {
		test.spec["table"] = "sales"
		got := c.view(args{"spec": test.spec})
		equal(t, name, append(got.points(), got.ChartType), append(test.points, test.chart))
	}

	rows := c.view(args{"spec": args{"table": "sales", "columns": []string{"rep", "revenue"}, "sort_by": "units", "top": 2}}).Rows
	equal(t, "rows", rows, []args{{"rep": "Cy", "revenue": 7.0}, {"rep": "Cy", "revenue": nil}})
	flow := c.view(args{"spec": args{"table": "sales", "chart_type": "flow", "group_by": []string{"rep", "region"}, "when": "January 2026"}})
	equal(t, "edges", fmt.Sprint(flow.Edges), "[{Ann North} {Bo South}]")

	for want, spec := range map[string]args{
		`spec.table: "sails" is not a table; allowed: `: {"table": "sails"},
		`"1); DROP TABLE x" is not a field of sales`:    {"table": "sales", "group_by": []string{"1); DROP TABLE x"}},
		`"East" is not a value of region; allowed: `:    {"table": "sales", "filters": []args{{"field": "region", "values": []string{"East"}}}},
		`"rep" is not a number`:                         {"table": "sales", "measures": total("rep")},
		"date tells only the day":                       {"table": "sales", "when": "the last hour"},
		"spec.when: ":                                   {"table": "sales", "when": "soonish"},
	} {
		contains(t, c.refusal("build_view", args{"spec": spec}), want)
	}
}

func TestInstantsFollowTheUsersClock(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	// One row an hour, through the night on which Berlin's clocks go back.
	openDatabase(t, w.path("data/meter.db"), `CREATE TABLE ticks (ts INTEGER, load REAL);
		WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 24 * 400)
		INSERT INTO ticks SELECT unixepoch('2025-01-01') + i * 3600, 0.5 FROM n`)
	c := w.connect()
	counts := func(zone, every, when string) view {
		return c.view(args{"spec": args{"table": "ticks", "every": every, "when": when}, "time_zone": zone})
	}
	equal(t, "days", counts("Europe/Berlin", "day", "2025-10-25 to 2025-10-27").points(), []string{"2025-10-25=24", "2025-10-26=25", "2025-10-27=24"})
	equal(t, "months", counts("America/New_York", "month", "February 2025 to March 2025").points(), []string{"2025-02-01=672", "2025-03-01=743"})
	equal(t, "weeks", counts("Asia/Kolkata", "week", "2025-06-02 to 2025-06-08").points(), []string{"2025-06-02=168"})
	equal(t, "the hour that comes twice", counts("Europe/Berlin", "hour", "2025-10-26").points()[2:4], []string{"2025-10-26T02:00:00+02:00=1", "2025-10-26T02:00:00+01:00=1"})

	long := counts("UTC", "hour", "")
	equal(t, "the step of a long series", long.XAxis.Step, "day")
	contains(t, strings.Join(long.Notes, " "), "one for each day")
	contains(t, c.refusal("build_view", args{"instruction": "ticks", "time_zone": "Mars/Olympus"}), "time_zone")
}

func TestManyGroupsAreCutAndSaidToBe(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("date,customer,amount\n")
	for i := range 12_000 {
		fmt.Fprintf(&text, "2026-0%d-01,customer %c%d,%d\n", 1+i%2, 'a'+i%26, i, i)
	}
	c := newWiki(t, files{"data/bills.csv": text.String()}).connect()
	spec := args{"table": "bills", "measures": total("amount"), "group_by": []string{"customer"}}
	bars := c.view(args{"spec": spec})
	equal(t, "bars", len(bars.points()), 50)
	contains(t, strings.Join(append(bars.points(), bars.Notes...), " "), "=11999", "first 50 values of customer")
	spec["every"] = "month"
	equal(t, "lines", len(c.view(args{"spec": spec}).Series), 12)
}

func TestAQuestionIsAnsweredWithItsSpec(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"data/sales.csv": sales}).connect()
	question := c.view(args{"instruction": "total revenu by region", "pin_to": "nowhere"})
	equal(t, "status", question.Status, "needs_clarification")
	contains(t, question.Question, "revenu")
	equal(t, "the answer", c.view(args{"spec": question.Options[0].Spec}).points()[0], "North=110.5")
}

func TestAPinnedViewStaysFresh(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/plan.md": "# Plan\n\nSell.\n", "data/sales.csv": sales})
	const name = "Total units by rep"
	stdout, _ := w.run(0, "view", "total units by rep", "--pin-to", "plan")
	contains(t, stdout, "Cy   9", "Pinned to plan as \""+name)
	pinned := w.read("wiki/plan.md")
	lacks(t, pinned, "Cy")

	c := w.connect()
	c.call("build_view", args{"instruction": "sum of units per rep", "pin_to": "plan"})
	equal(t, "the node after the same pin", w.read("wiki/plan.md"), pinned)
	c.call("record_finding", args{"id": "plan", "text": "Cy leads.", "view": name})
	contains(t, c.refusal("record_finding", args{"id": "plan", "text": "x", "view": "other"}), name)

	w.write("raw/plan.md", "# Plan\n\nSell more.\n")
	w.write("data/sales.csv", sales+"2026-05-01,North,Bo,1,20\n")
	w.ingest(0)
	read := c.call("read_node", args{"id": "plan"})
	contains(t, read.text, "Sell more.", "Bo   22", `in the view "`+name)
	equal(t, "the view", decode[struct{ Views []view }](t, read).Views[0].points(), []string{"Bo=22", "Cy=9", "Ann=4"})

	w.remove("data/sales.csv")
	contains(t, c.call("read_node", args{"id": "plan"}).text, "Sell more.", "cannot be shown")
	stdout, _ = w.run(0, "check")
	contains(t, stdout, "wiki/plan.md:", name)
	c.call("retract", args{"id": "plan", "view": name})
	lacks(t, w.read("wiki/plan.md"), "pinned_views")
}

func TestViewsWriteNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/plan.md": "# Plan\n", "data/sales.csv": sales})
	w.untouched(".", func() {
		c := w.connect("--read-only")
		equal(t, "points", c.view(args{"instruction": "total units"}).points(), []string{"total units=15"})
		contains(t, c.refusal("build_view", args{"instruction": "total units", "pin_to": "plan"}), "pin_to")
	})
}

func TestAModelIsAskedBeforeTheUser(t *testing.T) {
	t.Parallel()
	var sent output
	var reply atomic.Value
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(&sent, r.Body) // a short body shows in what is asserted
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id":"msg_1","type":"message","role":"assistant","stop_reason":"end_turn","content":[{"type":"text","text":%q}]}`, reply.Load())
	}))
	t.Cleanup(api.Close)
	w := newWiki(t, files{"data/sales.csv": sales})
	w.env = []string{"ANTHROPIC_BASE_URL=" + api.URL, "ANTHROPIC_API_KEY=" + modelKey, "OKFWIKI_MODEL=test-model"}
	c := w.connect()

	c.view(args{"instruction": "total units"})
	equal(t, "what a clear instruction sends", sent.String(), "")

	vague := args{"instruction": "what did we rake in up top"}
	reply.Store(`{"table":"sales","measures":[{"field":"revenue","aggregate":"sum"}],"filters":[{"field":"region","values":["north"]}]}`)
	got := c.view(vague)
	equal(t, "points", got.points(), []string{"total revenue=110.5"})
	contains(t, strings.Join(got.Notes, " "), "test-model")
	contains(t, sent.String(), "rake in", "revenue", time.Now().Format("2006"))
	lacks(t, sent.String(), "North", "Ann", "10.5")

	for _, bad := range []string{`{"table":"secrets"}`, `{"table":""}`, `{"table":"sales","sql":"SELECT 1"}`, "Sure! " + modelKey} {
		reply.Store(bad)
		a := c.call("build_view", vague)
		contains(t, a.text, "needs_clarification", "did not settle it")
		lacks(t, a.text, modelKey)
	}
}

func TestARedactedSheetIsNoTable(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(""), files{"raw/keys.csv": "owner,secret,uses\nAnn,hunter2,3\nBo,none,4\n", "raw/sales.csv": sales}).trust()
	w.ingest(0)
	c := w.connect()
	equal(t, "a sheet that passed", c.view(args{"instruction": "total units"}).points(), []string{"total units=15"})
	contains(t, c.refusal("build_view", args{"spec": args{"table": "keys"}}), "not a table")

	// Nor is one that has changed since the stage saw it.
	w.write("raw/sales.csv", sales+"2026-05-01,hunter2,Bo,1,20\n")
	for _, instruction := range []string{"list keys", "uses by secret", "units by region", "list nodes", "list log", "hunter"} {
		lacks(t, c.call("build_view", args{"instruction": instruction}).text, "hunter2")
	}
}

func TestMidnightsAreDates(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	openDatabase(t, w.path("data/site.db"), `CREATE TABLE visits (day TEXT, hits INTEGER);
		INSERT INTO visits VALUES ('2026-01-04 00:00:00', 1), ('2026-01-05 00:00:00', 20), ('2026-01-06 00:00:00', 300)`)
	c := w.connect()
	equal(t, "a day", c.view(args{"instruction": "hits on 5 January 2026"}).points(), []string{"total hits=20"})
	contains(t, c.view(args{"instruction": "hits by hour"}).Question, "tells only the day")
}

func TestJoinedTablesAndNamesakes(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	openDatabase(t, w.path("data/post.db"), `CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT, zone TEXT);
		INSERT INTO depots VALUES (1, 'Mill', 'North'), (2, 'Mill', 'South'), (3, 'Dock', 'North');
		CREATE TABLE routes (zone TEXT, from_depot INTEGER REFERENCES depots, to_depot INTEGER REFERENCES depots);
		INSERT INTO routes VALUES ('North', 1, 3), ('South', 2, 1), ('South', 2, 3)`)
	c := w.connect()
	equal(t, "a table's own field wins", fmt.Sprint(c.view(args{"instruction": "topology for north"}).Edges), "[{1 3}]")
	contains(t, c.call("build_view", args{"spec": args{"table": "routes", "group_by": []string{"from_depot"}}}).text, "Mill (1)", "Mill (2)")
}
