package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

const scaleKey = "scale"

// scale times each command and tool, and the app, in wikis of each size. Every wiki
// has the pages of the smallest, and more.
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
		ids, err := w.ingestForIDs(ctx, shared.resize(min(b.calls, len(shared))), &table)
		if err == nil {
			err = w.timeCommands(ctx, b.runs, titles[0], &table)
		}
		if err == nil && b.app {
			err = w.timeApp(ctx, &table)
		}
		for _, transport := range []string{"stdio", "HTTP"} {
			if err == nil {
				err = w.timeLoads(ctx, transport, loads(ids, titles, transport), &table)
			}
		}
		if err != nil {
			return fmt.Errorf("%d nodes: %w", n, err)
		}
	}
	return table.print(os.Stdout, b.nodes)
}

// ingestForIDs ingests everything, and returns the ids of some pages' nodes.
func (w workspace) ingestForIDs(ctx context.Context, pages corpus, table *growth) (ids []string, err error) {
	result, stdout, runErr := w.time(ctx, "ingest", "--json")
	var report struct {
		Documents []struct{ Source, ID, Status string }
	}
	if err := json.Unmarshal(stdout, &report); err != nil {
		return nil, cmp.Or(runErr, err)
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
		return nil, errors.Join(errors.New("the ingest made no nodes"), runErr)
	}
	return ids, nil
}

func (w workspace) timeCommands(ctx context.Context, runs int, query string, table *growth) error {
	flushDisks()
	time.Sleep(settleTime)
	for _, arguments := range [][]string{{"ingest"}, {"search", "--", query}, {"gaps"}, {"view", "number of nodes by type"}, {"check"}} {
		samples := make([]sample, runs)
		for i := range samples {
			result, stdout, err := w.time(ctx, arguments...)
			// Real files give ingest and check something to report, and so the status 1.
			if samples[i] = result; len(stdout) == 0 {
				return cmp.Or(err, fmt.Errorf("%s printed nothing", arguments[0]))
			}
		}
		table.add("command\t"+arguments[0], sample{took: median(samples)})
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
