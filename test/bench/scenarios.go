package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A task does a scenario's work with one program.
type task func(context.Context, workspace) (sample, error)

// A scenario is one row of the results.
type scenario struct {
	key  string // selects it
	name string
	run  map[program]task
}

// scenarios run in this order in one workspace, so each finds what the last left.
func scenarios() []scenario {
	return []scenario{
		{"cold", "cold ingest", map[program]task{okfwiki: ingest("created", 0), qmd: index("collection", "add", "raw", "--name", "docs")}},
		{"unchanged", "nothing changed", map[program]task{okfwiki: ingest("unchanged", 0), qmd: index("update")}},
		{"changed", "one file changed", map[program]task{okfwiki: afterEdit(ingest("unchanged", 1)), qmd: afterEdit(index("update"))}},
		{"start", "start to first answer", overMCP(firstAnswer)},
		{"search", "search for a title", overMCP(searchFor(page.title))},
		{"search", "search for a question", overMCP(searchFor(page.question))},
	}
}

func scenarioKeys() (keys []string) {
	for _, s := range scenarios() {
		keys = append(keys, s.key)
	}
	return slices.Compact(keys)
}

// afterEdit adds a line to one source before the task.
func afterEdit(then task) task {
	return func(ctx context.Context, w workspace) (sample, error) {
		p := w.pages[len(w.pages)/2]
		edited := corpus{{p.name, fmt.Appendf(nil, "%s\n\nOne more line.\n", p.text)}}
		if err := edited.writeTo(filepath.Join(w.root, "raw")); err != nil {
			return sample{}, err
		}
		return then(ctx, w)
	}
}

// An ingestReport is what `okfwiki ingest --json` prints.
type ingestReport struct {
	Counts    map[string]int
	Documents []struct{ Source, Path, ID, Status string }
}

// ingest takes it for no error that some documents fail, as some real ones do.
func (w workspace) ingest(ctx context.Context, flags ...string) (result sample, report ingestReport, err error) {
	result, stdout, runErr := w.time(ctx, append([]string{"ingest", "--json"}, flags...)...)
	if err = json.Unmarshal(stdout, &report); report.Counts["failed"] == 0 {
		err = cmp.Or(runErr, err)
	}
	return result, report, err
}

// ingest times `okfwiki ingest`. So many pages must be updated, and the rest get the
// expected status or be reported as failed, so that no figure comes from work left undone.
func ingest(expected string, updated int, flags ...string) task {
	return func(ctx context.Context, w workspace) (sample, error) {
		result, report, err := w.ingest(ctx, flags...)
		if err != nil {
			return sample{}, err
		}
		var parts []string
		for _, status := range slices.Sorted(maps.Keys(report.Counts)) {
			if n := report.Counts[status]; n > 0 {
				parts = append(parts, fmt.Sprint(n, " ", status))
			}
		}
		result.account = strings.Join(parts, ", ")
		if report.Counts["updated"] != updated || updated+report.Counts[expected]+report.Counts["failed"] != len(w.pages) {
			return sample{}, fmt.Errorf("want %d pages updated and the rest %s, got %s", updated, expected, result.account)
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
		return sample{took: result.took, account: string(account[1])}, nil
	}
}
