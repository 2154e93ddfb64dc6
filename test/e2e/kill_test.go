package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var (
	kills    = flag.Int("kills", 30, "how many times at least to kill the binary in the middle of a write")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of the moments at which to kill it")
)

const (
	logFile     = "wiki/log.md"
	pendingFile = ".okfwiki/pending" // there while a commit is under way
	bystander   = "bystander"        // a node that no step writes, and that comparisons leave out
)

// An effect is what a step does when nothing disturbs it.
type effect struct {
	before, after files
	took          time.Duration
}

// TestKills plays a script again and again, and kills the binary once in each
// step. What each kill leaves is compared with a run that nothing disturbed.
func TestKills(t *testing.T) {
	t.Parallel()
	script := killScript()
	var effects []effect
	reference := newKillWiki(t)
	for _, s := range script {
		s.prepare(reference)
		before := reference.content()
		_, finish := s.begin(reference, reference.connect())
		started := time.Now()
		must(t, finish())
		took := time.Since(started)
		effects = append(effects, effect{before, reference.content(), took})
	}
	var landed killCounts
	t.Cleanup(func() {
		t.Logf("%d kills: %d before the answer, %d inside a commit", landed.all.Load(), landed.unanswered.Load(), landed.inCommit.Load())
	})
	for round := 0; round*len(script) < *kills; round++ {
		t.Run(fmt.Sprint("round ", round), func(t *testing.T) {
			t.Parallel()
			k := killer{wiki: newKillWiki(t), random: rand.New(rand.NewPCG(*killSeed, uint64(round))), landed: &landed}
			k.client = k.connect()
			for i, s := range script {
				if k.play(s, effects[i]); t.Failed() {
					t.Fatalf("after the kill in step %d: %s %.200v", i, s.tool, s.arguments)
				}
			}
			equal(t, "the versions to restore", k.versions("ops/paging"), reference.versions("ops/paging"))
		})
	}
}

type killCounts struct{ all, unanswered, inCommit atomic.Int64 }

type killer struct {
	*wiki
	client *client
	random *rand.Rand
	landed *killCounts
}

func (k *killer) play(s step, e effect) {
	s.prepare(k.wiki)
	acknowledged := k.interrupt(s, e)
	if acknowledged {
		equal(k.t, "the files after an acknowledged write", k.content(), e.after)
	}
	k.holdsWholeFiles(e)
	if s.tool != "" {
		k.client = k.connect()
	}
	k.searchAgrees()
	if k.random.IntN(2) == 0 { // any writer settles an interrupted commit, not only a rerun
		k.client.call("record_finding", args{"id": bystander, "text": fmt.Sprint("Seen ", k.random.Uint64())})
		k.logIsTrue(s, e)
	}
	if !acknowledged {
		_, finish := s.begin(k.wiki, k.client)
		if err := finish(); err != nil {
			k.t.Logf("the rerun is refused, which is right only if the work is done: %v", err)
		}
	}
	equal(k.t, "the files after a rerun", k.content(), e.after)
	equal(k.t, "a commit is still pending", k.exists(pendingFile), false)
	k.searchAgrees()
}

// interrupt begins a step and kills it. A commit is a small part of a step, so
// most kills wait for one to begin.
func (k *killer) interrupt(s step, e effect) (acknowledged bool) {
	victim, finish := s.begin(k.wiki, k.client)
	answer := make(chan error, 1)
	go func() { answer <- finish() }()
	delay := k.random.Float64() * float64(e.took)
	if k.random.IntN(3) > 0 {
		for deadline := time.Now().Add(patience); len(answer) == 0 && !k.exists(pendingFile) && time.Now().Before(deadline); {
			time.Sleep(20 * time.Microsecond)
		}
		delay /= float64(int(1) << k.random.IntN(8))
	}
	time.Sleep(time.Duration(delay))
	_ = victim.Kill() // a command may have ended already
	victim.wait()
	k.landed.all.Add(1)
	if k.exists(pendingFile) {
		k.landed.inCommit.Add(1)
	}
	if <-answer == nil {
		return true
	}
	k.landed.unanswered.Add(1)
	return false
}

// holdsWholeFiles requires each file to be as it was before the step or after it.
func (k *killer) holdsWholeFiles(e effect) {
	now := k.content()
	for _, state := range []files{now, e.before} {
		for name := range state {
			staged := strings.Contains(name, "/.") && e.after[name] == ""
			if name != logFile && !staged && now[name] != e.before[name] && now[name] != e.after[name] {
				k.t.Errorf("%s is neither its old text nor its new one:\n%s", name, now[name])
			}
		}
	}
	if log := now[logFile]; !strings.HasPrefix(log, e.before[logFile]) || !strings.HasPrefix(e.after[logFile], log) || !strings.HasSuffix("\n"+log, "\n") {
		k.t.Errorf("the log has lost a line, or has a torn or strange one:\n%s", log)
	}
}

// logIsTrue requires a tool's work to be all there or not at all, and an
// ingest to have logged just the nodes that it wrote.
func (k *killer) logIsTrue(s step, e effect) {
	now := k.content()
	if s.tool != "" {
		if !maps.Equal(now, e.before) {
			equal(k.t, "the files once settled", now, e.after)
		}
		return
	}
	all, written := maps.Clone(now), 0
	maps.Copy(all, e.before)
	for name := range all {
		if strings.HasPrefix(name, "wiki/") && name != logFile && now[name] != e.before[name] {
			written++
		}
	}
	equal(k.t, "new log entries", strings.Count(now[logFile], "| ID: ")-strings.Count(e.before[logFile], "| ID: "), written)
}

func (k *killer) searchAgrees() {
	pages := k.texts("wiki")
	for _, word := range killWords {
		var holders []string
		for name, text := range pages {
			if strings.Contains(text, word) && !strings.Contains(name, "/.") {
				holders = append(holders, name)
			}
		}
		got := k.client.search(word)
		equal(k.t, "the number of nodes with "+word, got.Total, len(holders))
		for _, result := range got.Results {
			if !slices.Contains(holders, result.Path) {
				k.t.Errorf("%s is found for %s, which it lacks", result.Path, word)
			}
		}
	}
}

var (
	anyDate        = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	bystanderEntry = regexp.MustCompile(`(?m)^.*ID: ` + bystander + ` .*\n\n?`)
)

// content is every file that counts, hidden ones too. Dates are masked, since a run may span midnight.
func (w *wiki) content() files {
	found := w.texts(".")
	for name, text := range found {
		found[name] = anyDate.ReplaceAllString(text, "DATE")
		if strings.HasPrefix(name, ".okfwiki/") || name == "wiki/"+bystander+".md" {
			delete(found, name)
		}
	}
	found[logFile] = bystanderEntry.ReplaceAllString(found[logFile], "")
	return found
}
