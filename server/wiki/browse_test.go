package wiki

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func (f *fixture) browse(request BrowseRequest) *Part { return must(f.Browse(f.t.Context(), request)) }

func TestFoldersInBothLayouts(t *testing.T) {
	for _, top := range []string{"wiki/", ""} {
		files := tree{top + "a b.md": "", top + "a/x.md": "", top + "a/deep/y.md": "", top + "a-z/z.md": "", top + "a0.md": ""}
		for i := range listingItems + 1 {
			files[fmt.Sprintf("%sbig/%03d.md", top, i)] = "---\ntype: many\n---\n"
		}
		f := newFixture(t, files)
		for name, want := range map[string]string{
			"": "[{a-z a-z 1} {a a 2} {big big 201}] 2 206", "a": "[{deep a/deep 1}] 1 2", "a/deep": "[] 1 1", "gone": "[] 0 0",
		} {
			part := f.browse(BrowseRequest{Part: "folder", Name: name})
			equal(t, top+name, fmt.Sprint(part.Folders, len(part.Nodes), part.Count), want)
		}
		for _, request := range []BrowseRequest{{Part: "folder", Name: "big"}, {Part: "type", Name: "many"}} {
			request.Cursor = f.browse(request).NextCursor
			last := f.browse(request)
			equal(t, "the last page", fmt.Sprint(len(last.Nodes), last.Nodes[0].ID, last.NextCursor), "1big/200")
		}
	}
}

func TestHome(t *testing.T) {
	files := tree{"wiki/typed.md": "---\ntype: concept\nfindings: [a, b]\n---\n", "DESIGN.md": "# No tokens\n"}
	for i := range 2 * browseRecent {
		files[fmt.Sprintf("wiki/%d.md", i)] = ""
	}
	f := newFixture(t, files)
	if err := os.Chtimes(filepath.Join(f.dir, "wiki/7.md"), time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	home := f.browse(BrowseRequest{Part: "home"}).Home
	equal(t, "types and totals", fmt.Sprint(home.Types, home.Totals), "[{ 24} {concept 1}] {0 2}")
	equal(t, "recent", fmt.Sprint(len(home.Recent), " ", home.Recent[0].ID), "12 7")
	refused(t, home.Theme.Problems[0], "DESIGN.md: the default design is used")
	equal(t, "what check says of it", must(f.Check(t.Context())).Diagnostics[0].Code, "design-without-primary")
	equal(t, "one node's gaps", f.browse(BrowseRequest{Part: "gaps", ID: "7"}).GapCount, 1)
}

func TestFollowTellsOfEachChange(t *testing.T) {
	f := newFixture(t, tree{"wiki/a.md": ""})
	for _, name := range []string{"wiki/a.md", "wiki/new/b.md", "wiki/log.md", "widgets/W.html", "raw/a.png", "DESIGN.md"} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		told := false
		f.Follow(ctx, func() { f.put(tree{name: "changed"}) }, func() { told = true; cancel() })
		cancel()
		equal(t, name+" is told of", told, true)
	}
	for _, name := range []string{"wiki/.a.md.swp", ".okfwiki/lock", "server.log", "wiki/a.tmp"} {
		equal(t, name+" is shown", f.isShown(name), false)
	}
}
