package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

type program string

const (
	okfwiki program = "okfwiki"
	qmd     program = "qmd"
)

type bench struct {
	options
	programs map[program]string // their paths
	scratch  string
}

func (b bench) chosen(key string) bool { return slices.Contains(b.scenarios, key) }

// compare prints a table for each size.
func (b bench) compare(ctx context.Context, pages corpus) error {
	for _, n := range b.pages {
		sized := pages.resize(n)
		results, err := b.measure(ctx, sized)
		if err != nil {
			return err
		}
		fmt.Printf("\n%d pages, %.1f MB\n", n, float64(sized.bytes())/1e6)
		if err := results.print(); err != nil {
			return err
		}
	}
	return nil
}

// A sample is one program's result in one run of a scenario.
type sample struct {
	took, cpu time.Duration
	// peakBytes is the most memory that the program and its plugins held, or 0 if unknown.
	peakBytes int64
	// account tells what the program did in that time.
	account string
}

// measure runs every scenario. The programs take turns, and turns to go first,
// so that a drift in the machine's speed falls on both.
func (b bench) measure(ctx context.Context, pages corpus) (results, error) {
	all := results{}
	order := slices.Sorted(maps.Keys(b.programs))
	for run := range b.runs {
		for _, p := range order {
			fmt.Fprintf(os.Stderr, "%d pages, run %d: %s\n", len(pages), run+1, p)
			if err := b.runScenarios(ctx, p, pages, all); err != nil {
				return nil, err
			}
		}
		slices.Reverse(order)
	}
	return all, nil
}

func (b bench) runScenarios(ctx context.Context, p program, pages corpus, all results) error {
	w, err := b.newWorkspace(p, "raw", pages)
	if err != nil {
		return err
	}
	for i, s := range scenarios() {
		if i > 0 && !b.chosen(s.key) { // the others need what the first builds
			continue
		}
		flushDisks()
		result, err := s.run[p](ctx, w)
		if err != nil {
			return fmt.Errorf("%s, %s: %w", p, s.name, err)
		}
		if b.chosen(s.key) {
			all[cell{s.name, p}] = append(all[cell{s.name, p}], result)
		}
	}
	return nil
}

// newWorkspace makes one that stays until the end, because a file system is
// slow to make files just after it has deleted many.
func (b bench) newWorkspace(p program, folder string, pages corpus) (workspace, error) {
	dir, err := os.MkdirTemp(b.scratch, string(p))
	if err != nil {
		return workspace{}, err
	}
	w := workspace{program: b.programs[p], root: filepath.Join(dir, "root"), home: filepath.Join(dir, "home"), pages: pages, calls: b.calls}
	err = pages.writeTo(filepath.Join(w.root, folder))
	settle()
	return w, err
}

// settle ages the copies, as real sources are aged: a program cannot trust
// the timestamp of a file that was written a moment ago.
func settle() {
	flushDisks()
	time.Sleep(2 * time.Second)
}

// A workspace is one program's root, with the pages in it, and its user's folders.
type workspace struct {
	program, root, home string
	pages               corpus
	calls               int
}

func (w workspace) command(ctx context.Context, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, w.program, arguments...)
	command.Dir = w.root
	command.Env = append(command.Environ(), "WIKI_ROOT="+w.root, "NO_COLOR=1")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LocalAppData"} {
		command.Env = append(command.Env, name+"="+w.home)
	}
	return command
}

// time runs the program from start to exit. Its stdout comes back even with an error.
func (w workspace) time(ctx context.Context, arguments ...string) (sample, []byte, error) {
	var stdout, stderr bytes.Buffer
	command := w.command(ctx, arguments...)
	command.Stdout, command.Stderr = &stdout, &stderr
	started := time.Now()
	if err := command.Start(); err != nil {
		return sample{}, nil, err
	}
	peak := watchMemory(command.Process.Pid)
	err := command.Wait()
	result := sample{took: time.Since(started), cpu: command.ProcessState.UserTime() + command.ProcessState.SystemTime(), peakBytes: peak()}
	if err != nil {
		err = errors.Join(err, errors.New(stderr.String()))
	}
	return result, stdout.Bytes(), err
}

// shell times a command line, in the same folder and environment as the program.
func (w workspace) shell(ctx context.Context, line string) (sample, error) {
	w.program = "sh"
	result, _, err := w.time(ctx, "-c", line)
	return result, err
}
