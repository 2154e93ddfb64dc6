//go:build nats && unix

package e2e

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestQueueGivesALostBatchToAnotherWorker(t *testing.T) {
	t.Parallel()
	each(t, map[string]os.Signal{"killed": os.Kill, "asked to stop": syscall.SIGTERM}, func(t *testing.T, signal os.Signal) {
		b, w := newBroker(t, ""), gated(t, withHeld(20))
		first := b.hireGate(false)
		var flags []string
		if signal != os.Kill {
			flags = []string{"--queue-lease", "1h"} // it must give the batch back
		}
		run := b.begin(w, flags...)
		first.awaitHeld()
		must(t, first.Signal(signal))
		equal(t, "a clean exit", first.wait() == 0, signal != os.Kill)
		b.hireGate(true)
		equal(t, "counts", run.outcome(0).tally(), counts{"created": 21})
		w.loggedOnce(21)
		b.isEmpty()
	})
}

func TestQueueAppliesAResultOnce(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, withHeld(20))
	conn, _ := b.connect()
	reports, err := conn.SubscribeSync("okfwiki.default.run.*")
	must(t, err)
	hand := b.hireGate(false)
	run := b.begin(w)
	hand.awaitHeld()
	eventually(t, "the first batch is committed", func() bool { return w.exists("wiki/many/0000.md") })
	// Every report so far comes a second time, results included.
	waiting, _, err := reports.Pending()
	must(t, err)
	for range waiting {
		message, err := reports.NextMsg(patience)
		must(t, err)
		_, err = conn.Request(message.Subject, message.Data, patience)
		must(t, err)
	}
	// And a worker that was taken for dead comes back, with a batch that another has.
	must(t, hand.Signal(syscall.SIGSTOP))
	second := b.hireGate(false)
	second.awaitHeld()
	hand.open()
	second.open()
	must(t, hand.Signal(syscall.SIGCONT))
	equal(t, "counts", run.outcome(0).tally(), counts{"created": 21})
	w.loggedOnce(21)
	b.isEmpty()
}

func TestQueueBlamesOnlyTheDocumentThatKillsWorkers(t *testing.T) {
	t.Parallel()
	// One task has all of an archive's documents, and others run beside it.
	inside := withHeld(6)
	b, w := newBroker(t, ""), gated(t, files{"raw/a.zip": zipOf(t, inside), "raw/b.zip": zipOf(t, manySources(3))})
	run, deaths := b.begin(w), 0
	for {
		hand := b.hireGate(false, "--batches", "4")
		eventually(t, "the worker has the document, or the run ends", func() bool { return hand.held() > 0 || run.stdout.String() != "" })
		if hand.held() == 0 || deaths > 8 {
			break
		}
		hand.die()
		deaths++
	}
	outcome := run.outcome(1)
	equal(t, "counts", outcome.tally(), counts{"created": 9, "failed": 1})
	contains(t, outcome.of("raw/a.zip/raw/many/0004-held.md").remarks(), "worker-lost")
	equal(t, "the workers that it cost", deaths, 4)
	b.isEmpty()
}

func TestQueueLeavesASlowBatchItsLease(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, files{"raw/held.md": "# Held\n"})
	slow := b.hireGate(false)
	run := b.begin(w)
	slow.awaitHeld()
	idle := b.hireGate(true)
	time.Sleep(3 * time.Second) // three leases
	for _, stream := range b.streams() {
		if _, js := b.connect(); stream.Config.Name == "okfwiki_default" {
			tasks, err := js.Stream(t.Context(), stream.Config.Name)
			must(t, err)
			equal(t, "deliveries", (<-tasks.ListConsumers(t.Context()).Info()).Delivered.Consumer, 1)
		}
	}
	slow.open()
	equal(t, "counts", run.outcome(0).tally(), counts{"created": 1})
	equal(t, "the times that each had it", []int{slow.held(), idle.held()}, []int{1, 0})
}

func TestQueueResumesAfterAKilledCoordinator(t *testing.T) {
	t.Parallel()
	each(t, map[string]bool{"the worker clears up": true, "the next run clears up": false}, func(t *testing.T, workerLives bool) {
		b, w := newBroker(t, "max_payload: 32768"), gated(t, manySources(20))
		w.write("raw/z.md", "# Held\n\n"+strings.Repeat("Old words.\n\n", 5000))
		hand := b.hireGate(false)
		run := b.begin(w)
		hand.awaitHeld()
		eventually(t, "the first batch is committed", func() bool { return w.exists("wiki/many/0000.md") })
		if !workerLives {
			hand.die()
		}
		run.die()
		left := b.streams()
		equal(t, "the number of streams", len(left), 2)
		for _, stream := range left {
			equal(t, "how long "+stream.Config.Name+" keeps what nobody removes", stream.Config.MaxAge, time.Hour)
		}
		if workerLives {
			eventually(t, "the dead run is removed", func() bool { return len(b.streams()) == 1 })
			hand.open()
		} else {
			b.hireGate(true)
		}
		w.write("raw/z.md", "# Held\n\nNew words.\n")
		outcome := b.begin(w).outcome(0)
		equal(t, "the first and the last", []string{outcome.of("raw/many/0000.md").Status, outcome.of("raw/z.md").Status}, []string{"unchanged", "created"})
		contains(t, w.read("wiki/z.md"), "New words.")
		w.loggedOnce(21)
		b.isEmpty()
	})
}

func TestQueueSurvivesARestartOfTheServer(t *testing.T) {
	t.Parallel()
	each(t, map[string]bool{"with its store": true, "with its store lost": false}, func(t *testing.T, keepsStore bool) {
		sources := manySources(60)
		sources["raw/a.md"], sources["raw/z.md"] = "# Held\n", "# Long\n\n"+strings.Repeat("Many words.\n\n", 5000)
		b, w := newBroker(t, "max_payload: 32768"), gated(t, sources)
		hand := b.hireGate(false, "--batches", "1")
		run := b.begin(w)
		hand.awaitHeld()
		b.server.die()
		run.says("Lost the connection")
		if hand.open(); !keepsStore {
			b.remove("store")
		}
		b.up()
		equal(t, "counts", run.outcome(0).tally(), counts{"created": 62})
		w.loggedOnce(61)
		b.isEmpty()
	})
}

func TestQueueGivesUpOnAServerThatStaysAway(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, files{"raw/held.md": "# Held\n"})
	hand := b.hireGate(false)
	run := b.begin(w, "--queue-wait", "2s")
	hand.awaitHeld()
	b.server.die()
	equal(t, "remaining", run.outcome(1).Remaining, 1)
	contains(t, run.stderr.String(), "out of reach for 2s", "Documents may be left")
}

func TestQueueSaysThatTheServerIsFull(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "max_payload: 32768\njetstream {max_file_store: 100000}")
	b.hire(newWiki(t, nil))
	run := b.begin(newWiki(t, files{"raw/long.txt": strings.Repeat("Many words.\n", 50_000)}), "--queue-wait", "2s")
	equal(t, "remaining", run.outcome(1).Remaining, 1)
	contains(t, run.stderr.String(), "the room that JetStream has")
	b.isEmpty()
}

func TestQueueWorkerWhosePluginCannotStartLeaves(t *testing.T) {
	t.Parallel()
	// An importer starts only when its first file comes.
	const config = "importers:\n  - use: csv\n    options: {colour: red}\n"
	b := newBroker(t, "")
	hand := b.hire(newWiki(t, files{"okfwiki.yaml": config}))
	run := b.begin(newWiki(t, files{"okfwiki.yaml": config, "raw/a.csv": "a,b\n1,2\n"}), "--queue-wait", "1s")
	equal(t, "the worker's exit status", hand.wait(), 1)
	contains(t, hand.stderr.String(), "colour")
	equal(t, "remaining", run.outcome(1).Remaining, 1)
	b.isEmpty()
}

// After a server has lost its store, another run may be first to make the stream
// again, and this one's tasks are then taken with no consumer to hand them out.
func TestQueuePutsBackAConsumerThatIsLost(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, files{"raw/held.md": "# Held\n"})
	first := b.hireGate(false)
	run := b.begin(w)
	first.awaitHeld()
	_, js := b.connect()
	tasks, err := js.Stream(t.Context(), "okfwiki_default")
	must(t, err)
	must(t, tasks.DeleteConsumer(t.Context(), <-tasks.ConsumerNames(t.Context()).Name()))
	first.die()
	b.hireGate(true)
	equal(t, "counts", run.outcome(0).tally(), counts{"created": 1})
	b.isEmpty()
}

// While anyone listens to every subject, the server never says that a run is gone.
func TestQueueWorkerLeavesADeadRunOnAMonitoredServer(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "")
	monitor, _ := b.connect()
	_, err := monitor.SubscribeSync("okfwiki.>")
	must(t, errors.Join(err, monitor.Flush()))
	hand := b.hireGate(false, "--batches", "1")
	run := b.begin(gated(t, files{"raw/held.md": "# Held\n"}))
	hand.awaitHeld()
	run.die()
	eventually(t, "the dead run is removed", func() bool { return len(b.streams()) == 1 })
	equal(t, "counts", b.begin(gated(t, manySources(1))).outcome(0).tally(), counts{"created": 1})
	b.isEmpty()
}

func TestQueueOutlivesASuspendedCoordinator(t *testing.T) {
	t.Parallel()
	b, w := newBroker(t, ""), gated(t, files{"raw/held.md": "# Held\n"})
	hand := b.hireGate(false)
	run := b.begin(w, "--queue-wait", "3s") // which is over by the time that it wakes
	hand.awaitHeld()
	must(t, run.Signal(syscall.SIGSTOP))
	eventually(t, "the silent run is removed", func() bool { return len(b.streams()) == 1 })
	hand.open()
	must(t, run.Signal(syscall.SIGCONT))
	equal(t, "counts", run.outcome(0).tally(), counts{"created": 1})
	w.loggedOnce(1)
	b.isEmpty()
}
