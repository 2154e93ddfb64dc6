package wiki

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/server/internal/graph"
)

// oddlyLinked returns pages whose few names are shared by files, folders, sources and former places.
func oddlyLinked(random *rand.Rand) tree {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	join := func(names ...string) string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = pick(names...)
		}
		return strings.Join(parts, "/")
	}
	place := func() string { return join("a", "b", "É", "index", "README") }
	target := func() string {
		names := join("a", "A", "b", "é", "index", "readme", "wiki", "raw", ".", "..")
		if !strings.HasSuffix(names, ".") {
			names += pick("", "", ".md", ".md.md")
		}
		return pick("", "", "/", "./") + names + pick("", "", "/")
	}
	files := tree{"okfwiki.yaml": "pages: " + pick("wiki", ".")}
	for range 40 {
		header := pick("", "", "source_files: [raw/"+place()+".md]\n", "moved_from: ["+pick("", "wiki/")+place()+"]\n", "aliases: ["+place()+"]\n")
		files[pick("wiki/", "wiki/", "")+place()+".md"] = fmt.Sprintf(pick("---\n%s---\n[x](%s)", "---\n%s---\n[[%s]]", "---\n%srelations: [%q]\n---\n"), header, target())
	}
	return files
}

func TestBacklinksMirrorOutlinks(t *testing.T) {
	for seed := range uint64(60) {
		f := newFixture(t, oddlyLinked(rand.New(rand.NewPCG(seed, 1))))
		f.Load()
		g := graph.Graph{Catalog: f.catalog}
		for _, to := range g.All() {
			backlinks := g.Backlinks(to)
			for _, from := range g.All() {
				if got := slices.Contains(backlinks, from); got != slices.Contains(g.Outlinks(from), to) {
					t.Errorf("seed %d: %s among the backlinks of %s is %t; its links are %q", seed, from.Path, to.Path, got, slices.Collect(from.Links))
				}
			}
		}
		_ = f.Close()
	}
}
