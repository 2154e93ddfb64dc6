package views_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

type event struct {
	at     time.Time
	colour string
	// size is "" where it is missing.
	size string
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

// Random specs must agree with a plain computation, on instants and on wall-clock times.
func TestSpecsAgreeWithPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The clocks change in one of the zones within a day of each of these.
	days := []time.Time{}
	for _, day := range []string{"2025-03-09", "2025-03-30", "2025-04-06", "2025-09-07", "2025-10-05", "2025-10-26", "2025-11-02", "2026-01-01"} {
		days = append(days, must(time.Parse(time.DateOnly, day)))
	}
	events := make([]event, 1500)
	for i := range events {
		// No two have one time, so the latest is never a tie.
		at := pick(random, days...).Add(time.Duration(random.IntN(200)-100)*30*time.Minute + time.Duration(i)*time.Second)
		events[i] = event{at, pick(random, "red", "green", "blue", ""), pick(random, "", strconv.Itoa(random.IntN(200)-50), strconv.Itoa(random.IntN(9)))}
	}
	file := func(layout string) string {
		return sheet("time,colour,size", len(events), func(i int) string {
			return events[i].at.Format(layout) + "," + events[i].colour + "," + events[i].size
		})
	}
	b := builderOf(t, map[string]string{"instants.csv": file(time.RFC3339), "walls.csv": file(time.DateTime)})

	for range 400 {
		zone := must(time.LoadLocation(pick(random, "UTC", "Europe/Berlin", "America/New_York", "America/Santiago", "Asia/Kathmandu", "Australia/Adelaide", "Pacific/Kiritimati")))
		b.Now = b.Now.In(zone)
		spec := schema.Spec{
			Table:    pick(random, "instants", "walls"),
			Measures: []schema.MeasureSpec{{Field: "size", Aggregate: pick(random, schema.Aggregates()...)}},
			GroupBy:  pick(random, nil, []string{"colour"}),
			Every:    pick(random, "", "hour", "day", "week", "month", "quarter", "year"),
			Filters:  pick(random, nil, []schema.Filter{{Field: "colour", Op: "not_in", Values: []string{"red"}}}, []schema.Filter{{Field: "size", Op: ">", Values: []string{"4"}}}),
		}
		first, last := "0000", "9999"
		if day := pick(random, days...); random.IntN(3) > 0 || spec.Every == "hour" || spec.Every == "day" {
			first, last = day.AddDate(0, 0, -random.IntN(3)).Format(time.DateOnly), day.AddDate(0, 0, random.IntN(3)).Format(time.DateOnly)
			spec.When = first + " to " + last
		}
		if spec.Table == "walls" && spec.Every == "hour" { // a zone may have no such hour
			b.Now = b.Now.UTC()
		}
		if spec.Table == "walls" {
			zone = time.UTC
		}
		view, err := b.Build(t.Context(), spec)
		if err != nil || view.Widget == nil {
			t.Fatalf("%+v in %s: %v %v", spec, b.Now.Location(), view, err)
		}
		got := map[string]float64{}
		for _, series := range view.Series {
			for _, point := range series.Points {
				key := ""
				if spec.Every != "" || spec.GroupBy != nil {
					key = point.X
				}
				if spec.Every != "" && spec.GroupBy != nil && series.Name != "(blank)" {
					key += series.Name
				}
				if point.Y != nil {
					got[key] = *point.Y
				}
			}
		}
		if diff := cmp.Diff(compute(events, spec, zone, first, last), got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
			t.Fatalf("%+v in %s (-want +got):\n%s", spec, b.Now.Location(), diff)
		}
	}
}

func compute(events []event, spec schema.Spec, zone *time.Location, first, last string) map[string]float64 {
	sizes := map[string][]float64{}
	for _, e := range slices.SortedFunc(slices.Values(events), func(a, b event) int { return a.at.Compare(b.at) }) {
		at := e.at.In(zone)
		size, err := strconv.ParseFloat(e.size, 64)
		passes := spec.Filters == nil || spec.Filters[0].Field == "colour" && e.colour != "red" || spec.Filters[0].Field == "size" && size > 4
		if date := at.Format(time.DateOnly); !passes || date < first || date > last {
			continue
		}
		key := stepOf(at, spec.Every)
		if spec.GroupBy != nil {
			key += e.colour
		}
		if sizes[key] = slices.Clip(sizes[key]); err == nil {
			sizes[key] = append(sizes[key], size)
		}
	}
	results := map[string]float64{}
	for key, all := range sizes {
		sum := 0.0
		for _, size := range all {
			sum += size
		}
		switch aggregate := spec.Measures[0].Aggregate; {
		case aggregate == schema.Count:
			results[key] = float64(len(all))
		case aggregate == schema.Distinct:
			results[key] = float64(len(slices.Compact(slices.Sorted(slices.Values(all)))))
		case len(all) > 0:
			results[key] = map[schema.Aggregate]float64{
				schema.Sum: sum, schema.Mean: sum / float64(len(all)), schema.Min: slices.Min(all), schema.Max: slices.Max(all), schema.Latest: all[len(all)-1],
			}[aggregate]
		}
	}
	return results
}

func stepOf(t time.Time, step string) string {
	year, month, day := t.Date()
	return map[string]string{
		"hour":    t.Format("2006-01-02T15:00:00Z07:00"),
		"day":     t.Format(time.DateOnly),
		"week":    time.Date(year, month, day-(int(t.Weekday())+6)%7, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
		"month":   t.Format("2006-01") + "-01",
		"quarter": fmt.Sprintf("%d-%02d-01", year, (month-1)/3*3+1),
		"year":    t.Format("2006") + "-01-01",
	}[step]
}
