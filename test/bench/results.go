package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

type cell struct {
	scenario string
	program  program
}

// results holds a sample for each run.
type results map[cell][]sample

func newTable() *tabwriter.Writer { return tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0) }

func (r results) print() error {
	table := newTable()
	fmt.Fprintln(table, "scenario\tprogram\tmedian\trange\tqmd/okfwiki\tpeak memory\twork done")
	for _, s := range scenarios() {
		for _, p := range []program{okfwiki, qmd} {
			samples := r[cell{s.name, p}]
			if len(samples) == 0 {
				continue
			}
			ratio := ""
			if peer := r[cell{s.name, qmd}]; p == okfwiki && len(peer) > 0 {
				ratio = fmt.Sprintf("%.1f", median(peer).Seconds()/median(samples).Seconds())
			}
			times := sortedTimes(samples)
			fmt.Fprintf(table, "%s\t%s\t%s\t%s to %s\t%s\t%s\t%s\n", s.name, p, brief(median(samples)),
				brief(times[0]), brief(times[len(times)-1]), ratio, peakMemory(samples), samples[0].account)
		}
	}
	return table.Flush()
}

func brief(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func sortedTimes(samples []sample) []time.Duration {
	times := make([]time.Duration, len(samples))
	for i, s := range samples {
		times[i] = s.took
	}
	slices.Sort(times)
	return times
}

func median(samples []sample) time.Duration {
	times := sortedTimes(samples)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

// peakMemory is the worst of the runs.
func peakMemory(samples []sample) string {
	var peak int64
	for _, s := range samples {
		peak = max(peak, s.peakBytes)
	}
	if peak == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MB", float64(peak)/1e6)
}

// growth holds the rows of a table, with a sample for each size.
type growth struct {
	rows    []string
	samples map[string][]sample
}

func (g *growth) add(row string, s sample) {
	if g.samples == nil {
		g.samples = map[string][]sample{}
	}
	if g.samples[row] == nil {
		g.rows = append(g.rows, row)
	}
	g.samples[row] = append(g.samples[row], s)
}

func (g *growth) print(sizes []int) error {
	table := newTable()
	fmt.Fprint(table, "\ninterface\tmedian of")
	for _, n := range sizes {
		fmt.Fprintf(table, "\t%d nodes", n)
	}
	fmt.Fprintln(table, "\tlast size/the one before")
	for _, row := range g.rows {
		samples, ratio := g.samples[row], ""
		fmt.Fprint(table, row)
		for _, s := range samples {
			cell := []string{peakMemory([]sample{s}), s.account}
			if s.took > 0 {
				cell = append([]string{brief(s.took)}, cell...)
				ratio = fmt.Sprintf("%.1f", s.took.Seconds()/samples[max(0, len(samples)-2)].took.Seconds())
			}
			fmt.Fprint(table, "\t", strings.Join(slices.DeleteFunc(cell, func(part string) bool { return part == "" }), ", "))
		}
		fmt.Fprintln(table, "\t"+ratio)
	}
	return table.Flush()
}
