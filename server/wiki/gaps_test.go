package wiki

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A server follows each change, where a command works everything out afresh.
func TestGapsThatFollowChangesEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	name := func() string { return pick("a", "b", "B c", "ops/a", "ops/d", "ops/README", "ops/deep/b") }
	target := func() string { return pick(name(), name(), "ops", "Ghost", "ghost", "Alias", "Title") }
	text := func() string {
		return fmt.Sprintf("---\n%s\n%s\n---\n%s %s\n",
			pick("", "aliases: [Alias]", "title: Title", "id: ghost", "moved_from: [Ghost]", "status: deprecated", "widgetId: W"),
			pick("", "relations: ["+target()+"]", "variables: {v: [x]}"),
			pick("", "[["+target()+"]]", "[x](</"+target()+".md>)"), pick("", "[x](<"+target()+">)", "[x](<../"+target()+".md>)"))
	}
	f := newFixture(t, tree{"wiki/log.md": "", "raw/a.md": "a"})
	for step := range 300 {
		switch file := pick("wiki/"+name()+".md", "wiki/"+name()+".md", "raw/"+name()+".md", pick("widgets/W.html", "raw/.okfignore")); random.IntN(8) {
		case 0:
			f.ingestAll()
		case 1:
			_, _ = f.Move(t.Context(), MoveRequest{name(), name()}) // many are refused
		case 2, 3:
			_ = os.Remove(filepath.Join(f.dir, file)) // it may not be there
		default:
			f.put(tree{file: map[bool]string{true: pick("", "ops/"), false: text()}[file == "raw/.okfignore"]})
		}
		if step%3 == 0 {
			continue
		}
		options := f.options
		options.Live = false
		fresh := must(Open(options))
		request := GapsRequest{Limit: 100}
		if diff := cmp.Diff(must(fresh.Gaps(t.Context(), request)), must(f.Gaps(t.Context(), request))); diff != "" {
			t.Fatalf("after step %d (-fresh +followed):\n%s", step, diff)
		}
		_ = fresh.Close()
	}
}
