package views_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

func TestMidnightsAreTheSameDaysInEveryZone(t *testing.T) {
	const days, instants = "Mar 2024=1; Apr 2024=2;", "Feb 2024=1; Mar 2024=2;"
	for _, test := range []struct{ first, second, want string }{
		{"2024-03-01T00:00:00Z", "2024-04-01T00:00:00.000Z", days},
		{"2024-03-01T00:00:00+01:00", "2024-04-01T00:00:00+02:00", days},
		{"2024-03-01", "2024-04-01T00:00:00Z", days},
		{"1709251200", "1711929600", days},
		{"1709251200000", "1711929600000", days},
		{"2024-03-01T00:00:00Z", "2024-04-01T00:00:01Z", instants},
		{"2024-02-29T16:00:00-08:00", "2024-03-31T17:00:00-07:00", instants},
	} {
		b := builderOf(t, map[string]string{
			"t.csv": fmt.Sprintf("date,guests\n%s,1\n%s,2\n", test.first, test.second),
			// A derived table has the text as a database would.
			"t.catalog.yaml": fmt.Sprintf("tables: {u: {sql: \"SELECT '%s' AS date, 1 AS cars UNION SELECT '%s', 2\"}}", test.first, test.second),
		})
		b.Now = b.Now.In(must(time.LoadLocation("America/Los_Angeles")))
		for _, instruction := range []string{"total guests by month", "total cars by month", "total guests by month in 2024"} {
			if got := outcome(must(b.Ask(t.Context(), instruction))); !strings.Contains(got, test.want) {
				t.Errorf("%s of %s and %s\n got %s\nwant %s", instruction, test.first, test.second, got, test.want)
			}
		}
	}
}

type countingQuerier struct {
	schema.Querier
	count int
}

func (c *countingQuerier) Query(ctx context.Context, table *schema.Table, sql string, arguments map[string]any) ([][]any, error) {
	c.count++
	return c.Querier.Query(ctx, table, sql, arguments)
}

func TestASeriesOfAllRowsTakesOneQuery(t *testing.T) {
	for _, layout := range []string{time.DateTime, time.RFC3339, "2006-01-02T00:00:00Z"} {
		b := builderOf(t, map[string]string{"t.csv": sheet("date,shop,units", 400, func(i int) string {
			return fmt.Sprintf("%s,%s,1", time.Date(2024, 1, 1+i, 9, 0, 0, 0, time.UTC).Format(layout), []string{"Quay", "Mill"}[min(i/30, 1)])
		})})
		counted := &countingQuerier{Querier: b.Querier}
		b.Querier = counted
		if step := must(b.Ask(t.Context(), "total units over time")).XAxis.Step; step != "week" || counted.count != 1 {
			t.Errorf("%s: %d queries gave steps of a %s", layout, counted.count, step)
		}
		if step := must(b.Ask(t.Context(), "total units at Quay over time")).XAxis.Step; step != "day" {
			t.Errorf("%s: a month's rows have steps of a %s", layout, step)
		}
	}
}
