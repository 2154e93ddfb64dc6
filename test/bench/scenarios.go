package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A task does a scenario's work with one program.
type task func(context.Context, workspace) (sample, error)

// A scenario is one row of the results. A program may have no task in it.
type scenario struct {
	name string
	run  map[program]task
}

// scenarios run in this order in one workspace, so each finds what the last left.
func scenarios() []scenario {
	return []scenario{
		{"cold ingest", map[program]task{okfwiki: ingest("created"), qmd: index("collection", "add", "raw", "--name", "docs")}},
		{"nothing changed", map[program]task{okfwiki: ingest("unchanged"), qmd: index("update")}},
	}
}

// ingest times `okfwiki ingest`. Every page must get the expected status or be
// reported as failed, so that no figure comes from work left undone.
func ingest(expected string) task {
	return func(ctx context.Context, w workspace) (sample, error) {
		result, stdout, runErr := w.time(ctx, "ingest", "--json")
		var report struct{ Counts map[string]int }
		if err := json.Unmarshal(stdout, &report); err != nil {
			return sample{}, cmp.Or(runErr, err)
		}
		if runErr != nil && report.Counts["failed"] == 0 {
			return sample{}, runErr
		}
		var parts []string
		for _, status := range slices.Sorted(maps.Keys(report.Counts)) {
			if n := report.Counts[status]; n > 0 {
				parts = append(parts, fmt.Sprint(n, " ", status))
			}
		}
		result.documents = strings.Join(parts, ", ")
		if report.Counts[expected]+report.Counts["failed"] != w.pages {
			return sample{}, fmt.Errorf("want %d pages %s, got %s", w.pages, expected, result.documents)
		}
		return result, nil
	}
}

// index times a qmd command that indexes.
func index(arguments ...string) task {
	return func(ctx context.Context, w workspace) (sample, error) {
		result, stdout, err := w.time(ctx, arguments...)
		if err != nil {
			return sample{}, err
		}
		account := regexp.MustCompile(`Indexed: (.*)`).FindSubmatch(stdout)
		if account == nil {
			return sample{}, fmt.Errorf("it did not say what it indexed:\n%s", stdout)
		}
		// Its launcher does the work in a child, so the memory seen is not qmd's.
		return sample{took: result.took, documents: string(account[1])}, nil
	}
}
