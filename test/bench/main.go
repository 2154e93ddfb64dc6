// Bench times okfwiki on a folder of markdown files: beside qmd, and alone as a
// wiki grows. Run it from the checkout, on a machine that is doing nothing else:
//
//	go run ./test/bench -corpus DIR [-qmd PATH] [-pages N,N] [-runs N] [-scenarios LIST]
//	go run ./test/bench -corpus DIR -scenarios scale,library [-nodes N,N] [-app]
//	go run ./test/bench -corpus DIR -qmd PATH -app -scenarios all
//
// Each run gives each program a fresh copy of the pages and empty caches of its
// own. The system's page cache stays warm for both.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

type options struct {
	corpus, qmd  string
	pages, nodes []int
	runs, calls  int
	scenarios    []string
	app          bool
}

func main() {
	o := options{nodes: []int{100, 1000, 10_000, 100_000}, scenarios: scenarioKeys()}
	flag.StringVar(&o.corpus, "corpus", "", "the `folder` of markdown files to copy")
	flag.StringVar(&o.qmd, "qmd", "", "the `path` of qmd; without it okfwiki is timed alone")
	flag.Func("pages", "page `counts` to sample or repeat the corpus to, such as 1000,10000 (default all)", setCounts(&o.pages))
	flag.Func("nodes", "the node `counts` that the scale and library scenarios compare (default 100,1000,10000,100000)", setCounts(&o.nodes))
	flag.BoolVar(&o.app, "app", false, "in the scale scenario, time the app too; that takes Node 24, Chromium, and npm ci in app/")
	flag.IntVar(&o.runs, "runs", 3, "how many runs of a command to take the median of")
	flag.IntVar(&o.calls, "calls", 200, "how many calls of a tool to take the median of")
	flag.Func("scenarios", "a `list` from "+strings.Join(scenarioKeys(), ",")+" (the default) and "+strings.Join(suiteKeys(), ",")+", or all", o.setScenarios)
	flag.Parse()
	if o.corpus == "" || o.runs < 1 || o.calls < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func setCounts(counts *[]int) func(string) error {
	return func(list string) error {
		*counts = nil
		for field := range strings.SplitSeq(list, ",") {
			n, err := strconv.Atoi(field)
			if err != nil || n < 1 {
				return errors.New("want positive numbers, separated by commas")
			}
			*counts = append(*counts, n)
		}
		return nil
	}
}

func (o *options) setScenarios(list string) error {
	known := append(scenarioKeys(), suiteKeys()...)
	if o.scenarios = strings.Split(list, ","); list == "all" {
		o.scenarios = known
	}
	for _, key := range o.scenarios {
		if !slices.Contains(known, key) {
			return fmt.Errorf("there is no scenario %q", key)
		}
	}
	return nil
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pages, err := readCorpus(o.corpus, ".md")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "okfwiki-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := bench{options: o, scratch: scratch}
	if b.programs, err = findPrograms(ctx, scratch, o.qmd); err != nil {
		return err
	}
	if len(b.pages) == 0 {
		b.pages = []int{len(pages)}
	}
	fmt.Printf("%s/%s, %d cores, runs: %d, calls: %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.runs, o.calls)
	if slices.ContainsFunc(scenarioKeys(), b.chosen) {
		if err := b.compare(ctx, pages); err != nil {
			return err
		}
	}
	for _, key := range suiteKeys() {
		if b.chosen(key) {
			if err := suites()[key](b, ctx, pages); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return nil
}

// suites are the scenarios that print a table of their own.
func suites() map[string]func(bench, context.Context, corpus) error {
	return map[string]func(bench, context.Context, corpus) error{
		"imports": bench.imports,
		"library": bench.library,
		"scale":   bench.scale,
		"queue":   bench.queue,
		"views":   bench.views,
	}
}

func suiteKeys() []string { return slices.Sorted(maps.Keys(suites())) }

// findPrograms builds okfwiki as it is released, and locates qmd if it is named.
func findPrograms(ctx context.Context, scratch, qmdPath string) (map[program]string, error) {
	programs := map[program]string{okfwiki: filepath.Join(scratch, "okfwiki.exe")}
	if qmdPath != "" {
		found, lookErr := exec.LookPath(qmdPath)
		absolute, absErr := filepath.Abs(found)
		if err := cmp.Or(lookErr, absErr); err != nil {
			return nil, err
		}
		programs[qmd] = absolute
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", programs[okfwiki], "github.com/okfwiki/okfwiki/cmd/okfwiki")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building okfwiki: %w", err)
	}
	return programs, nil
}
