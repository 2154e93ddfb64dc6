package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/server/wiki"
)

// A query has the ids of the pages that answer it.
type query struct {
	text string
	ids  []string
}

// A trial counts the queries that have an answer within the first few results.
type trial struct {
	name   string
	within int
	cases  []query
}

func (t trial) run(ctx context.Context, c *client, listMisses bool) error {
	if len(t.cases) == 0 {
		return nil
	}
	var times []time.Duration
	found, reciprocalRanks := 0, 0.0
	for _, q := range t.cases {
		results, took, err := c.search(ctx, wiki.SearchRequest{Query: q.text})
		if err != nil {
			return fmt.Errorf("searching for %q: %w", q.text, err)
		}
		times = append(times, took)
		rank := 1 + slices.IndexFunc(results.Results, func(r wiki.SearchResult) bool { return slices.Contains(q.ids, r.ID) })
		if rank > 0 {
			reciprocalRanks += 1 / float64(rank)
		}
		if rank > 0 && rank <= t.within {
			found++
		} else if listMisses {
			fmt.Printf("  missed %q, for %s\n", q.text, q.ids[0])
		}
	}
	slices.Sort(times)
	n := len(t.cases)
	fmt.Printf("%s: %d of %d (%.1f%%), mean reciprocal rank %.3f, median %.2f ms, 95th percentile %.2f ms\n",
		t.name, found, n, 100*float64(found)/float64(n), reciprocalRanks/float64(n), times[n/2].Seconds()*1000, times[n*95/100].Seconds()*1000)
	return nil
}
