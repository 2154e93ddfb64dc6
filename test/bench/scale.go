package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

// atEachSize prints a table with a column for each node count. Every size has the
// pages of the smallest, and more.
func (b bench) atEachSize(pages corpus, measure func(shared, all corpus, table *growth) error) error {
	shared := pages.resize(slices.Min(b.nodes))
	var table growth
	for _, n := range b.nodes {
		fmt.Fprintf(os.Stderr, "%d nodes\n", n)
		if err := measure(shared, shared.grow(pages, n), &table); err != nil {
			return fmt.Errorf("%d nodes: %w", n, err)
		}
	}
	return table.print(b.nodes)
}

// scale times the commands, the wiki's own tools and the app.
func (b bench) scale(ctx context.Context, pages corpus) error {
	return b.atEachSize(pages, func(shared, all corpus, table *growth) error {
		titles := shared.queries(b.calls, page.title)
		if len(titles) == 0 {
			return errNoQueries
		}
		w, err := b.newWorkspace(okfwiki, "raw", all)
		if err != nil {
			return err
		}
		ids, err := w.ingestForIDs(ctx, shared.resize(min(b.calls, len(shared))), table)
		if err == nil {
			err = w.timeCommands(ctx, b.runs, table, []string{"ingest"}, []string{"search", "--", titles[0]}, []string{"gaps"},
				[]string{"view", "number of nodes by type"}, []string{"check"})
		}
		if err == nil && b.app {
			err = w.timeApp(ctx, table)
		}
		if err == nil {
			err = w.timeTools(ctx, ids, titles, table)
		}
		if err != nil {
			return err
		}
		// These come last: restore undoes what the tools wrote, and a classifier outdates every node.
		return w.timeCommands(ctx, b.runs, table, []string{"restore", ids[0]}, []string{"train", "--from", "raw"}, []string{"classify", "raw"})
	})
}

// ingestForIDs ingests everything, and returns the ids of some pages' nodes.
func (w workspace) ingestForIDs(ctx context.Context, pages corpus, table *growth) (ids []string, err error) {
	result, report, err := w.ingest(ctx)
	if err != nil {
		return nil, err
	}
	table.add("command\tcold ingest", result)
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
		return nil, errors.New("the ingest made no nodes")
	}
	return ids, nil
}

func (w workspace) timeCommands(ctx context.Context, runs int, table *growth, commands ...[]string) error {
	settle()
	for _, arguments := range commands {
		samples := make([]sample, runs)
		for i := range samples {
			result, stdout, err := w.time(ctx, arguments...)
			// Real files give some commands something to report, and so the status 1.
			if samples[i] = result; len(stdout) == 0 {
				return cmp.Or(err, fmt.Errorf("%s printed nothing", arguments[0]))
			}
		}
		table.add("command\t"+arguments[0], sample{took: median(samples), account: peakMemory(samples)})
	}
	return nil
}

// timeApp runs the app's own script, which drives Chromium.
func (w workspace) timeApp(ctx context.Context, table *growth) error {
	script := exec.CommandContext(ctx, "node", "app/scripts/time.ts", w.root)
	script.Env, script.Stderr = w.command(ctx).Env, os.Stderr
	script.Env = append(script.Env, "OKFWIKI_BINARY="+w.program)
	stdout, err := script.Output()
	for _, line := range regexp.MustCompile(`(.*): median (\d+) ms, (worst \d+ ms)`).FindAllStringSubmatch(string(stdout), -1) {
		took, _ := time.ParseDuration(line[2] + "ms") // the pattern has only digits
		table.add("app\t"+line[1], sample{took: took, account: line[3]})
	}
	return err
}
