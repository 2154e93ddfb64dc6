package wiki

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
)

// another opens the wiki again. It shares only what a second process would: the
// files and the cache.
func (f *fixture) another() *fixture {
	w := must(Open(f.options))
	f.t.Cleanup(func() { _ = w.Close() })
	return &fixture{Wiki: w, t: f.t, dir: f.dir}
}

func numberedPages(folder string, count int) tree {
	files := tree{}
	for i := range count {
		files[fmt.Sprintf("%s%d.md", folder, i)] = fmt.Sprintf("# Page %d\nIt has common words, and own%d.", i, i)
	}
	return files
}

func (f *fixture) total(query string) int { return f.search(SearchRequest{Query: query}).Total }

func TestSearchWaitsForTheIndex(t *testing.T) {
	f := newFixture(t, numberedPages("", 500))
	var loading sync.WaitGroup
	defer loading.Wait()
	loading.Go(f.Load)
	equal(t, "matches", f.total("common"), 500)
}

func TestSearchFollowsWrites(t *testing.T) {
	f := newFixture(t, numberedPages("raw/", 150))
	f.ingestAll()
	equal(t, "after ingest", f.total("common"), 150)
	must(f.RecordFinding(t.Context(), FindingRequest{ID: "1", Text: "Quokkas help"}))
	equal(t, "a finding", f.found("quokka"), "1")
	f.put(tree{"wiki/2.md": "Wombats dig."})
	equal(t, "a hand edit", f.found("wombat"), "2")
	if err := os.Remove(filepath.Join(f.dir, "wiki/3.md")); err != nil {
		t.Fatal(err)
	}
	equal(t, "less the edited and the deleted", f.total("common"), 148)
}

func TestSearchAfterAFileChangedAndChangedBack(t *testing.T) {
	f := newFixture(t, tree{"a.md": "quokka", "b.md": "numbat"})
	other := f.another()
	equal(t, "at first", f.found("quokka numbat"), "a b")
	f.put(tree{"a.md": "wombat", "c.md": "wombat"})
	if err := os.Remove(filepath.Join(f.dir, "b.md")); err != nil {
		t.Fatal(err)
	}
	equal(t, "in the other", other.found("wombat numbat"), "a c")
	f.put(tree{"a.md": "quokka", "b.md": "numbat"})
	if err := os.Remove(filepath.Join(f.dir, "c.md")); err != nil {
		t.Fatal(err)
	}
	equal(t, "what came and went", f.found("wombat"), "")
	equal(t, "what came back", f.found("quokka numbat"), "a b")
}

func TestSearchAgreesWithTheFilesWhoeverIndexedThem(t *testing.T) {
	random, words := rand.New(rand.NewPCG(1, 2)), []string{"quokka", "numbat", "wombat"}
	f := newFixture(t, tree{"0.md": "", "1.md": "quokka"})
	wikis, texts := []*fixture{f, f.another()}, map[string]string{"1": "quokka"}
	for step := range 200 {
		id, word, i := fmt.Sprint(1+random.IntN(6)), words[random.IntN(len(words))], random.IntN(len(wikis))
		switch random.IntN(8) {
		case 0:
			_ = os.Remove(filepath.Join(f.dir, id+".md")) // it may be gone already
			delete(texts, id)
		case 1:
			wikis[i].catalog.Rest()
		case 2:
			wikis[i].cache.Flush()
			wikis[i] = f.another()
			wikis[i].Load()
		case 3, 4, 5:
			f.put(tree{id + ".md": word})
			texts[id] = word
		default:
			want := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(id string) bool { return texts[id] != word })
			equal(t, fmt.Sprint(word, " at step ", step), wikis[i].found(word), strings.Join(want, " "))
		}
	}
}

func TestLateWritesLeaveNewerOnesInTheCache(t *testing.T) {
	f := newFixture(t, tree{"a.md": "old", "b.md": "old"})
	other := f.another()
	other.total("")
	f.Load()
	if err := os.Remove(filepath.Join(f.dir, "b.md")); err != nil {
		t.Fatal(err)
	}
	f.put(tree{"a.md": "stale"})
	f.Load() // its writes wait in the queue
	f.put(tree{"a.md": "newest", "b.md": "newest"})
	other.total("")
	f.cache.Flush()
	f.cache.Read(func(index *cache.Index) {
		for _, name := range []string{"a.md", "b.md"} {
			equal(t, "the newest revision of "+name, index.RowOf(name, okf.HashText("newest")) != 0, true)
		}
	})
}

func TestSearchesShareACacheWhileWriting(t *testing.T) {
	f := newFixture(t, tree{"a.md": "# A"})
	var group sync.WaitGroup
	for i := range 4 {
		w := f.another()
		group.Go(func() {
			for j := range 10 {
				word := fmt.Sprintf("word%dx%d", i, j)
				must(w.RecordFinding(t.Context(), FindingRequest{ID: "a", Text: word}))
				equal(t, word, w.found(word), "a")
			}
		})
	}
	group.Wait()
}

func TestSearchOutlivesItsCache(t *testing.T) {
	overwrite := func(from func(size int) int) func(string) error {
		return func(file string) error {
			content := must(os.ReadFile(file))
			copy(content[from(len(content)):], bytes.Repeat([]byte("garbage"), len(content)))
			return os.WriteFile(file, content, 0o600)
		}
	}
	for name, damage := range map[string]func(file string) error{
		"deleted":      func(file string) error { return os.RemoveAll(filepath.Dir(file)) },
		"emptied":      func(file string) error { return os.Truncate(file, 0) },
		"truncated":    func(file string) error { return os.Truncate(file, 10_000) },
		"garbage":      overwrite(func(int) int { return 0 }),
		"half garbage": overwrite(func(size int) int { return size / 2 }),
		"one word": func(file string) error {
			return os.WriteFile(file, bytes.ReplaceAll(must(os.ReadFile(file)), []byte("ommon"), []byte("ommix")), 0o600)
		},
		"unwritable": func(file string) error {
			return errors.Join(os.RemoveAll(filepath.Dir(file)), os.WriteFile(filepath.Dir(file), nil, 0o400))
		},
	} {
		for _, running := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", while running: ", running), func(t *testing.T) {
				if running && runtime.GOOS == "windows" {
					t.Skip("an open file cannot be removed")
				}
				f := newFixture(t, numberedPages("", 120))
				equal(t, "before", f.total("common"), 120)
				if !running {
					f.cache.Close()
				}
				if err := damage(must(filepath.Glob(filepath.Join(must(os.UserCacheDir()), "okfwiki/*/*.db")))[0]); err != nil {
					t.Fatal(err)
				}
				later := f.another()
				equal(t, "in a later run", later.total("common"), 120)
				if running {
					equal(t, "in the same run", f.found("own77"), "77")
					f.put(tree{"new.md": "common"})
					equal(t, "after a write", f.total("common"), 121)
				}
			})
		}
	}
}

func TestSearchRebuildsACacheThatOnlyItUses(t *testing.T) {
	f := newFixture(t, numberedPages("", 120))
	f.total("")
	file := must(filepath.Glob(filepath.Join(must(os.UserCacheDir()), "okfwiki/*/*.db")))[0]
	for _, content := range []string{"", strings.Repeat("garbage", 1000)} {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		equal(t, "matches", f.total("common"), 120)
		equal(t, "rebuilt on disk", bytes.Contains(must(os.ReadFile(file)), []byte("119.md")), true)
	}
}
