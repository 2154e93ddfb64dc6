package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

const scaleKey = "scale"

// A load is a tool, and the arguments of its ith call.
type load struct {
	tool      string
	arguments func(i int) args
}

// loads goes to the same nodes, with the same queries, in a wiki of any size, so
// that only the size differs. What it writes is marked with the transport, since
// a repeated write would do nothing.
func loads(ids, titles []string, transport string) []load {
	return []load{
		{"read_node", func(i int) args { return args{"id": ids[i%len(ids)]} }},
		{"search_wiki", func(i int) args { return args{"query": titles[i%len(titles)]} }},
		{"open_wiki", func(int) args { return args{} }},
		{"record_finding", func(i int) args {
			return args{"id": ids[i%len(ids)], "text": fmt.Sprintf("Finding %d, over %s.", i, transport)}
		}},
		{"ingest_document", func(i int) args {
			return args{"content": fmt.Sprintf("# Note %d over %s\n\n%s\n", i, transport, strings.Join(titles[:min(20, len(titles))], ".\n"))}
		}},
	}
}

// scale times each tool in wikis of each size. Every wiki has the pages of the
// smallest, and more.
func (b bench) scale(ctx context.Context, pages corpus) error {
	shared := pages.resize(slices.Min(b.nodes))
	titles := shared.queries(b.calls, page.title)
	if len(titles) == 0 {
		return errNoQueries
	}
	var table growth
	for _, n := range b.nodes {
		fmt.Fprintf(os.Stderr, "%d nodes\n", n)
		w, err := b.newWorkspace(okfwiki, shared.grow(pages, n))
		if err != nil {
			return err
		}
		ids, err := w.ingestForIDs(ctx, shared.resize(min(b.calls, len(shared))))
		if err != nil {
			return err
		}
		for _, transport := range []string{"stdio", "HTTP"} {
			if err := w.timeLoads(ctx, transport, loads(ids, titles, transport), &table); err != nil {
				return fmt.Errorf("%d nodes, %s: %w", n, transport, err)
			}
		}
	}
	return table.print(os.Stdout, b.nodes)
}

// ingestForIDs ingests everything, and returns the ids of some pages' nodes.
func (w workspace) ingestForIDs(ctx context.Context, pages corpus) (ids []string, err error) {
	_, stdout, runErr := w.time(ctx, "ingest", "--json")
	var report struct {
		Documents []struct{ Source, ID, Status string }
	}
	if err := json.Unmarshal(stdout, &report); err != nil {
		return nil, cmp.Or(runErr, err)
	}
	wanted := map[string]bool{}
	for _, p := range pages {
		wanted["raw/"+p.name] = true
	}
	for _, d := range report.Documents {
		if wanted[d.Source] && d.Status == "created" {
			ids = append(ids, d.ID)
		}
	}
	if len(ids) == 0 {
		return nil, errors.Join(errors.New("the ingest made no nodes"), runErr)
	}
	return ids, nil
}

func (w workspace) timeLoads(ctx context.Context, transport string, loads []load, table *growth) (err error) {
	flushDisks()
	time.Sleep(settleTime)
	var s server
	if transport == "stdio" {
		s, err = serveStdio(ctx, w.command(ctx, "serve", "--stdio"))
	} else {
		s, err = serveHTTP(ctx, w.command(ctx, "serve", "--addr", "127.0.0.1:0"))
	}
	if err != nil {
		return err
	}
	defer func() { table.add(transport+"\tserver's peak memory", sample{peakBytes: s.stop()}) }()
	for _, l := range loads {
		samples := make([]sample, w.calls)
		for i := range samples {
			if samples[i], err = s.call(ctx, l.tool, l.arguments(i), new(struct{})); err != nil {
				return err
			}
		}
		// The first call pays for what is built on demand, which the median hides.
		table.add(transport+"\t"+l.tool, sample{took: median(samples), account: "first " + brief(samples[0].took)})
	}
	return nil
}
