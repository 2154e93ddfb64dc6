package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

type cell struct {
	scenario string
	program  program
}

// results holds a sample for each run.
type results map[cell][]sample

func (r results) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "scenario\tprogram\tmedian\trange\tqmd/okfwiki\thost's peak memory\tdocuments")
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
			fmt.Fprintf(table, "%s\t%s\t%.3f s\t%.3f–%.3f\t%s\t%s\t%s\n", s.name, p, median(samples).Seconds(),
				times[0].Seconds(), times[len(times)-1].Seconds(), ratio, peakMemory(samples), samples[0].documents)
		}
	}
	return table.Flush()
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
