// Bench times okfwiki beside qmd on a folder of markdown files. Run it from the
// checkout, on a machine that is doing nothing else:
//
//	go run ./test/bench -corpus DIR [-qmd PATH] [-pages N,N] [-runs N]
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
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

type options struct {
	corpus, qmd string
	pages       []int
	runs        int
}

func main() {
	var o options
	flag.StringVar(&o.corpus, "corpus", "", "the `folder` of markdown files to copy")
	flag.StringVar(&o.qmd, "qmd", "", "the `path` of qmd; without it okfwiki is timed alone")
	flag.Func("pages", "page `counts` to sample or repeat the corpus to, such as 1000,10000 (default all)", o.setPages)
	flag.IntVar(&o.runs, "runs", 3, "how many runs to take the median of")
	flag.Parse()
	if o.corpus == "" || o.runs < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (o *options) setPages(list string) error {
	for field := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(field)
		if err != nil || n < 1 {
			return errors.New("want positive numbers, separated by commas")
		}
		o.pages = append(o.pages, n)
	}
	return nil
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pages, err := readCorpus(o.corpus)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "okfwiki-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := bench{scratch: scratch, runs: o.runs}
	if b.programs, err = findPrograms(ctx, scratch, o.qmd); err != nil {
		return err
	}
	if len(o.pages) == 0 {
		o.pages = []int{len(pages)}
	}
	fmt.Printf("%s/%s, %d cores, runs: %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.runs)
	for _, n := range o.pages {
		sized := pages.resize(n)
		results, err := b.measure(ctx, sized)
		if err != nil {
			return err
		}
		fmt.Printf("\n%d pages, %.1f MB\n", n, float64(sized.bytes())/1e6)
		if err := results.print(os.Stdout); err != nil {
			return err
		}
	}
	return nil
}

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
