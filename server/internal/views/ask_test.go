package views_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func awkwardData() map[string]string {
	return map[string]string{
		"sales.csv": "date,region,revenue,units\n2026-05-01,North,100,1\n2026-05-12,North,7,2\n2026-05-13,South,40,5\n2026-04-02,East,3,1\n2026-05-02,,900,1\n,South,5000,1\n",
		"countries.csv": sheet("country,year,population", 12, func(i int) string {
			return fmt.Sprintf("%s,%d,%d", []string{"Peru", "Chad"}[i%2], 2020+i/2, 1000+i%2*8000+i)
		}),
		"towns.csv": sheet("town,date,inhabitants", 12, func(i int) string { return fmt.Sprintf("Ely,2025-%02d-01,%d", 1+i, 900+i) }),
		"staff.csv": sheet("Full Name,Hire Date,Leaving Date,Salary,Age,Height (cm)", 12, func(i int) string {
			left := ""
			if i < 2 {
				left = "2025-03-10"
			}
			return fmt.Sprintf("Person %c,2020-%02d-15,%s,%d,%d,%d", 'A'+i, 1+i, left, 1000+i*7%12*900, 30+3*i, 160+i*5%12*3)
		}),
		"accounts.csv": sheet("month,deposits", 17, func(i int) string { return fmt.Sprintf("%d-%02d,%d", 2025+i/12, 1+i%12, 1+i) }),
		"budget.csv":   "quarter,budget,spent\nQ1 2026,10,4\nQ2 2026,30,9\n",
		"annual.csv":   sheet("date,emissions", 4, func(i int) string { return fmt.Sprintf("%d-01-01,%d", 2020+i, 1+i) }),
		"closing.csv":  "date,visitors\n2025-01-31,1\n2025-02-28,2\n2025-03-31,3\n",
		"air.csv": sheet("time,co2_ppm", 6, func(i int) string {
			return fmt.Sprintf("2026-05-13T%02d:%02d:00Z,%d", 12+i/2, i%2*30, 400+i%2*400)
		}),
		"ducks.csv": sheet("pond,ducks seen", 30, func(i int) string {
			if i == 7 {
				return "B,many"
			}
			return fmt.Sprintf("%c,%d", 'A'+i%3, i)
		}),
		"probes.csv": "time,metric,value\n2026-05-01,depth,5\n2026-05-01,salinity,9\n",
	}
}

func TestInstructionsOnAwkwardData(t *testing.T) {
	b := builderOf(t, awkwardData())
	const partial, level = "and that time range has part of one", "change little from row to row"
	for instruction, want := range map[string]string{
		// A table's name may be an amount.
		"sales by region":         "[sales: count of rows, by region] [sales: sum of revenue, by region]",
		"sales last month":        "[sales: sum of revenue, last month]",
		"average sales by region": "[sales: mean of revenue, by region]",
		"how many sales":          "number of sales=6",
		"budget vs spent":         "total budget=40; total spent=13",

		// One bad cell makes a column text.
		"total ducks seen by pond": `"many" is not a number`,
		"ducks seen by pond":       "can be read only as text",

		// A level is not added up unless that is asked for.
		"population by country":         "what is held at one time",
		"height":                        "may be an amount",
		"inhabitants by town":           level,
		"total population in 2020":      "total population=10001",
		"population by country in 2020": "Chad=9001; Peru=1000",
		"salary":                        "total salary=71400",
		"co2":                           "mean co2 ppm=600",

		// A range is whole steps of the data.
		"population in January 2020":                partial,
		"population from March 2020 to March 2022":  partial,
		"population since June 2020":                partial,
		"deposits on 1 March 2026":                  partial,
		"deposits from 2026-01-15 to 2026-03-15":    partial,
		"spent in January 2026":                     partial,
		"revenue this morning":                      partial,
		"revenue in the last 36 hours":              partial,
		"emissions in March 2020":                   partial,
		"visitors on 31 January 2025":               partial,
		"revenue since this morning":                "total revenue=40",
		"revenue in the last 2 days":                "total revenue=47",
		"deposits in the last 3 months":             "total deposits=48",
		"deposits in the last 90 days":              "total deposits=48",
		"deposits year to date":                     "total deposits=75",
		"visitors in February 2025":                 "total visitors=2",
		"emissions over time":                       "2020=1; 2021=2; 2022=3; 2023=4",
		"co2 in the last 3 hours":                   "13 May 12:00=600; 13 May 13:00=600; 13 May 14:00=600",
		"mean depth where salinity is above 5":      "one cannot filter the other",
		"which region has the most revenue in 2026": "North=107; Rows with no region are left out",
		"which month had the most revenue":          "May 2026=1047; Rows with no date are left out",
		"which region had the least revenue in May": "South=40; These have no matching rows at all, and are not ranked: East",
		"which year had the most leavings":          "2025=2",
		"current salary":                            "[staff: latest of salary] [staff: sum of salary]",
		"average salary of staff over 50":           "[staff: mean of salary, where age > 50]",
		"who has the highest salary":                "First row of staff by salary, highest first",
		"youngest staff":                            "by age, lowest first",
		"2nd highest revenue region":                "asks: A view cannot give one place of a ranking",
		"revenue over 2025":                         "may be a year or a limit",
		"revenue as of April 2026":                  "asks: A view cannot give a figure as it stood",
		"when was the highest revenue":              "does not tell when",
		"which region collected the most units":     "South=6",
	} {
		if got := outcome(must(b.Ask(t.Context(), instruction))); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", instruction, got, want)
		}
	}
}

func TestOnlyAnAmountIsAddedUpUnasked(t *testing.T) {
	const asks, adds = "[the mean] [the latest] [the sum]", "A=505;"
	for _, test := range []struct{ file, header, catalog, instruction, want string }{
		{"t", "fill", "", "fill by site", asks},
		{"t", "Bid ($)", "", "bid by site", asks},
		{"t", "depth_metres", "", "depth by site", asks},
		{"t", "unit cost", "", "unit cost by site", asks},
		{"t", "status", "", "status by site", asks},
		{"t", "net balance", "", "net balance by site", asks},
		{"t", "quantity on hand", "", "quantity on hand by site", asks},
		{"t", "value", "", "value by site", asks},
		{"sales", "value", "", "value by site", adds},
		{"t", "fill", "", "total fill by site", adds},
		{"t", "fill", "", "fill by day", "1 Mar 2026=5; 2 Mar 2026=500"},
		{"t", "stock", "fields: {stock: {default: sum}}", "stock by site", adds},
		{"t", "revenue", "", "revenue by site", adds},
		{"t", "parcels", "", "parcels by site", adds},
	} {
		b := builderOf(t, map[string]string{
			test.file + ".csv": "date,site," + test.header + "\n2026-03-01,A,5\n2026-03-02,A,500\n", test.file + ".catalog.yaml": test.catalog,
		})
		if got := outcome(must(b.Ask(t.Context(), test.instruction))); !strings.Contains(got, test.want) {
			t.Errorf("%s\n got %s\nwant %s", test.instruction, got, test.want)
		}
	}
}

func TestEachOptionAboutALevelIsAnAnswer(t *testing.T) {
	b := builderOf(t, awkwardData())
	var got []string
	for _, option := range must(b.Ask(t.Context(), "population of Peru")).Options {
		point, _, _ := strings.Cut(outcome(must(b.Build(t.Context(), *option.Spec))), ";")
		got = append(got, point)
	}
	if diff := cmp.Diff([]string{"mean population=1005", "latest population=1010", "total population=6030"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAQuestionDescribesOnlyItsTables(t *testing.T) {
	b := builderOf(t, awkwardData())
	for _, instruction := range []string{"sales by region", "revenue by planet", "revenue this morning"} {
		view := must(b.Ask(t.Context(), instruction))
		if len(view.Tables) != 1 || view.Tables[0].Name != "sales" || len(view.OtherTables) != len(b.Schema.Tables)-1 {
			t.Errorf("%s:\n%s", instruction, view)
		}
	}
	if view := must(b.Ask(t.Context(), "planets")); len(view.Tables) != len(b.Schema.Tables) {
		t.Errorf("a question about no table:\n%s", view)
	}
}

func TestRollingDaysHoldThroughAChangeOfClocks(t *testing.T) {
	b := builderOf(t, map[string]string{"walks.csv": sheet("date,steps", 31, func(i int) string { return fmt.Sprintf("2026-03-%02d,1", 1+i) })})
	b.Now = time.Date(2026, 3, 29, 9, 0, 0, 0, must(time.LoadLocation("Europe/Berlin")))
	for instruction, want := range map[string]string{"total steps in the last day": "total steps=1;", "total steps in the last 7 days": "total steps=7;"} {
		if got := outcome(must(b.Ask(t.Context(), instruction))); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", instruction, got)
		}
	}
}
