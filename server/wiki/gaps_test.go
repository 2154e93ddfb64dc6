package wiki

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// disturb makes one random change among a few names that links can confuse.
func (f *fixture) disturb(random *rand.Rand) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	name := func() string { return pick("a", "b", "B c", "ops/a", "ops/d", "ops/README", "ops/deep/b") }
	target := func() string { return pick(name(), name(), "ops", "Ghost", "ghost", "Alias", "Title") }
	file := pick("wiki/"+name()+".md", "wiki/"+name()+".md", "raw/"+name()+".md", pick("widgets/W.html", "raw/.okfignore"))
	switch action := random.IntN(8); {
	case action == 0:
		f.ingestAll()
	case action == 1:
		_, _ = f.Move(f.t.Context(), MoveRequest{name(), name()}) // many are refused
	case action <= 3:
		_ = os.Remove(filepath.Join(f.dir, file)) // it may not be there
	case file == "raw/.okfignore":
		f.put(tree{file: pick("", "ops/")})
	default:
		f.put(tree{file: fmt.Sprintf("---\n%s\n%s\n---\n%s %s\n",
			pick("", "aliases: [Alias]", "title: Title", "id: ghost", "moved_from: [Ghost]", "status: deprecated", "widgetId: W"),
			pick("", "relations: ["+target()+"]", "variables: {v: [x]}"),
			pick("", "[["+target()+"]]", "[x](</"+target()+".md>)"), pick("", "[x](<"+target()+">)", "[x](<../"+target()+".md>)"))})
	}
}

// asCommand opens the same wiki as another process would.
func (f *fixture) asCommand() *Wiki {
	options := f.options
	options.Live = false
	return must(Open(options))
}

// A server follows each change, where a command works everything out afresh.
func (f *fixture) wantGapsAsIfFresh(step int) {
	f.t.Helper()
	fresh := f.asCommand()
	defer fresh.Close()
	request := GapsRequest{Limit: 100}
	if diff := cmp.Diff(must(fresh.Gaps(f.t.Context(), request)), must(f.Gaps(f.t.Context(), request))); diff != "" {
		f.t.Fatalf("after step %d (-fresh +followed):\n%s", step, diff)
	}
}

func TestGapsThatFollowChangesEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	f := newFixture(t, tree{"wiki/log.md": "", "raw/a.md": "a"})
	for step := range 300 {
		if f.disturb(random); step%3 != 0 {
			f.wantGapsAsIfFresh(step)
		}
	}
}

func TestGapsComeRightAfterBeingAskedForDuringWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	f := newFixture(t, tree{"wiki/log.md": "", "raw/a.md": "a"})
	for step := range 30 {
		var writing atomic.Bool
		var readers sync.WaitGroup
		writing.Store(true)
		for range 2 {
			readers.Go(func() {
				for writing.Load() {
					if _, err := f.Gaps(t.Context(), GapsRequest{Limit: 100}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		for range 6 {
			f.disturb(random)
		}
		writing.Store(false)
		readers.Wait()
		f.wantGapsAsIfFresh(step)
	}
}

func TestTheLargestLimitGivesTheRestOfTheGaps(t *testing.T) {
	f := newFixture(t, tree{"wiki/a.md": "[[x]] [[y]]"})
	rest := must(f.Gaps(t.Context(), GapsRequest{Limit: math.MaxInt, Cursor: "1"}))
	equal(t, "gaps", len(rest.Gaps), rest.GapCount-1)
	equal(t, "cursor", rest.NextCursor, "")
}

func TestAConflictIsAGapWhicheverProcessFoundIt(t *testing.T) {
	f := newFixture(t, tree{"wiki/log.md": ""})
	command := f.asCommand()
	defer command.Close()
	conflicts := func() int { return must(f.Gaps(t.Context(), GapsRequest{Limit: 1})).GapCounts["conflicting-source"] }
	for i, finder := range []*Wiki{command, f.Wiki} {
		// With no `ingested`, only an ingest can tell that the two differ.
		f.put(tree{fmt.Sprintf("raw/%d.md", i): "new", fmt.Sprintf("wiki/%d.md", i): fmt.Sprintf("---\nsource_files: [raw/%d.md]\n---\nold", i)})
		equal(t, "before the ingest", conflicts(), i)
		must(finder.Ingest(t.Context(), IngestRequest{}))
		equal(t, "after it", conflicts(), i+1)
	}
}

func TestAPartThatLeftItsArchiveIsAGapOnceAnIngestHasTold(t *testing.T) {
	f := newFixture(t, tree{"wiki/log.md": "", "raw/all.words": "a b c"})
	f.ingestAll()
	f.put(tree{"raw/all.words": "a b"})
	// The cache vouches only for a file that is at rest.
	if err := os.Chtimes(filepath.Join(f.dir, "raw/all.words"), time.Time{}, time.Now().Add(-time.Minute)); err != nil {
		t.Fatal(err)
	}
	vanished := func() int { return must(f.Gaps(t.Context(), GapsRequest{Limit: 1})).GapCounts["vanished-source"] }
	equal(t, "before the ingest", vanished(), 0)
	f.ingestAll()
	equal(t, "after it", vanished(), 1)
}
