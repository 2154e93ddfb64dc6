package e2e

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	loadTime    = flag.Duration("load", 3*time.Second, "how long TestLoad runs")
	loadSources = flag.Int("load-sources", 100, "how many sources TestLoad ingests, over and over")
)

const loadClients = 50

// A load is many clients at work on nodes whose sources keep being ingested.
type load struct {
	*wiki
	mu    sync.Mutex
	times map[string][]time.Duration
	// written has, by node, the texts that the server said it had stored.
	written map[string][]string
}

func TestLoad(t *testing.T) {
	w := ingested(t, manySources(*loadSources))
	var entries []string
	secret := func(i int) string { return fmt.Sprintf("%032d", i) }
	for i := range loadClients + 1 {
		entries = append(entries, fmt.Sprintf("client-%d:%s", i, secret(i)))
	}
	w.env = []string{"OKFWIKI_TOKENS=" + strings.Join(entries, ",")}
	s := w.share()
	var clients []*client
	for i := range loadClients + 1 {
		clients = append(clients, s.signIn(secret(i), []string{newestProtocol, olderProtocol}[i%2]))
	}

	l := &load{wiki: w, times: map[string][]time.Duration{}, written: map[string][]string{}}
	ctx, cancel := context.WithTimeout(t.Context(), *loadTime)
	defer cancel()
	var working sync.WaitGroup
	defer working.Wait()
	for i, c := range clients[1:] {
		working.Go(func() { l.work(ctx, c, i) })
	}
	working.Go(func() { watchMemory(ctx, t, s.Pid) })
	rounds := l.ingestUntil(ctx, clients[0])
	working.Wait()
	l.verify(rounds)
	l.report(rounds)
}

func loadNode(n int) string { return fmt.Sprintf("many/%04d", n) }

// work calls without a pause: half reads, three searches in ten, and two writes.
func (l *load) work(ctx context.Context, c *client, number int) {
	random := rand.New(rand.NewPCG(1, uint64(number)))
	for call := 0; ctx.Err() == nil; call++ {
		n := random.IntN(*loadSources)
		id, text := loadNode(n), fmt.Sprintf("Call %d of client %d.", call, number)
		tool, arguments := "read_node", args{"id": id}
		switch random.IntN(10) {
		case 0, 1, 2:
			tool, arguments = "search_wiki", args{"query": fmt.Sprint("page ", n)}
		case 3, 4:
			tool, arguments["text"] = "record_finding", text
		}
		started := time.Now()
		if err := c.succeeds(tool, arguments); err != nil {
			l.t.Errorf("%s %v: %v", tool, arguments, err)
			return
		}
		l.mu.Lock()
		l.times[tool] = append(l.times[tool], time.Since(started))
		if tool == "record_finding" {
			l.written[id] = append(l.written[id], text)
		}
		l.mu.Unlock()
	}
}

// ingestUntil changes and ingests every source, in turn in the server and in another process.
func (l *load) ingestUntil(ctx context.Context, c *client) (rounds int) {
	for ; ctx.Err() == nil; rounds++ {
		for name, text := range manySources(*loadSources) {
			l.write(name, fmt.Sprintf("%s\nRound %d.\n", text, rounds+1))
		}
		var got report
		if rounds%2 == 0 {
			got = decode[report](l.t, c.call("ingest_folder", args{}))
		} else {
			got = l.ingest(0)
		}
		equal(l.t, "the ingest's counts", got.tally(), counts{"updated": *loadSources})
	}
	return rounds
}

func (l *load) verify(rounds int) {
	for n := range *loadSources {
		text, written := l.read("wiki/"+loadNode(n)+".md"), l.written[loadNode(n)]
		contains(l.t, text, append(written, fmt.Sprintf("Round %d.", rounds))...)
		equal(l.t, "the findings in "+loadNode(n), strings.Count(text, " of client "), len(written))
	}
}

func (l *load) report(rounds int) {
	l.t.Logf("%d ingests of %d sources", rounds, *loadSources)
	for _, tool := range slices.Sorted(maps.Keys(l.times)) {
		times := slices.Sorted(slices.Values(l.times[tool]))
		at := func(percent int) time.Duration {
			return times[(len(times)-1)*percent/100].Round(100 * time.Microsecond)
		}
		l.t.Logf("%s: %d calls, median %v, 95%% %v, 99%% %v, slowest %v", tool, len(times), at(50), at(95), at(99), at(100))
	}
}

// watchMemory requires the server's resident memory to level off, where Linux tells
// it and the run is long enough to warm up.
func watchMemory(ctx context.Context, t *testing.T, pid int) {
	var peaks [6]int
	for started := time.Now(); ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		var size, pages int
		statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil {
			return
		}
		sixth := min(6*time.Since(started) / *loadTime, 5)
		peaks[sixth] = max(peaks[sixth], pages*os.Getpagesize()/1e6)
	}
	t.Logf("peak MB in each sixth of the run: %v", peaks)
	if *loadTime >= time.Minute && peaks[5] > peaks[2]*5/4 {
		t.Error("memory grew by more than a quarter in the second half")
	}
}
