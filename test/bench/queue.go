package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	queuePages = 1600
	queueWait  = 50 * time.Millisecond
	// workerBatches is the default on two cores, fixed so that machines compare.
	workerBatches = 2
)

// queue times an ingest by one worker and by four, with the default stages and one
// that waits. Everything runs on this machine, and nats-server must be on the PATH.
func (b bench) queue(ctx context.Context, pages corpus) error {
	plugin := filepath.Join(b.scratch, "wait.exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", plugin, "github.com/okfwiki/okfwiki/test/bench/wait").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	server := exec.CommandContext(ctx, "nats-server", "--jetstream", "--store_dir", filepath.Join(b.scratch, "nats"), "--addr", "127.0.0.1", "--port", "-1")
	address, stop, err := startUntil(server, `client connections on (\S+)`)
	if err != nil {
		return err
	}
	defer stop()
	config := fmt.Appendf(nil, "stages:\n  - classify\n  - command: [%q]\n    options: {milliseconds: %d}\n  - variables\n  - metrics\n  - widget\n  - preserve\n",
		plugin, queueWait.Milliseconds())
	counts, wall, cpu := []int{1, 4}, map[int][]sample{}, map[int][]sample{}
	for run := range b.runs {
		for _, workers := range counts {
			fmt.Fprintf(os.Stderr, "queue, run %d, workers: %d\n", run+1, workers)
			result, err := b.ingestByWorkers(ctx, pages.resize(queuePages), config, "nats://"+address, workers)
			if err != nil {
				return err
			}
			wall[workers], cpu[workers] = append(wall[workers], result), append(cpu[workers], sample{took: result.cpu / queuePages})
		}
	}
	fmt.Printf("\n%d pages, a stage that waits %s for each, %d batches to a worker\n", queuePages, queueWait, workerBatches)
	table := newTable()
	fmt.Fprintln(table, "workers\ttime\tpages/s\tspeed-up\tcoordinator's CPU per page\tits peak memory\twork done")
	for _, n := range counts {
		took := median(wall[n])
		fmt.Fprintf(table, "%d\t%s\t%.1f\t%.2f\t%s\t%s\t%s\n", n, brief(took), queuePages/took.Seconds(), median(wall[1]).Seconds()/took.Seconds(),
			brief(median(cpu[n])), peakMemory(wall[n]), wall[n][0].account)
	}
	fed := 1 / median(cpu[4]).Seconds()
	fmt.Fprintf(table, "Estimate: one core of a coordinator feeds %.0f pages/s, or %.0f such workers\n", fed, fed*median(wall[1]).Seconds()/queuePages)
	return table.Flush()
}

// ingestByWorkers times the coordinator, from start to exit.
func (b bench) ingestByWorkers(ctx context.Context, pages corpus, config []byte, url string, workers int) (sample, error) {
	w, err := b.newWorkspace(okfwiki, "raw", pages)
	if err != nil {
		return sample{}, err
	}
	elsewhere := workspace{program: w.program, root: w.root + "-worker", home: w.home + "-worker"}
	for _, root := range []string{w.root, elsewhere.root} {
		if err := (corpus{{"okfwiki.yaml", config}}).writeTo(root); err != nil {
			return sample{}, err
		}
	}
	for range workers {
		_, stop, err := startUntil(elsewhere.command(ctx, "worker", "--queue", url, "--trust", "--batches", fmt.Sprint(workerBatches)), `(Ready) for work`)
		if err != nil {
			return sample{}, err
		}
		defer stop()
	}
	return ingest("created", 0, "--queue", url)(ctx, w)
}
