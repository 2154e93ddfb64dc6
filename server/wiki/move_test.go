package wiki

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMoveRewritesEveryKindOfLink(t *testing.T) {
	f := newFixture(t, tree{
		"index.md":   "* [Old](ops/Old.md)\n",
		"ops/Old.md": "---\naliases: [Pager]\n---\n[up](../top.md#x) ![](pic.png) [[Near]] [self](Old.md)\n",
		"ops/Near.md": "---\nwho: \"[[Old]]\"\nresource: /ops/Old.md\nrelations:\n  - {type: needs, id: ops/Old, why: kept}\n  - type: x # mine\n    id: top\n---\n" +
			"[[Old#Part|label]] ![[ops/Old]] [[Pager]] `[[Old]]`\r\n",
		"top.md":        "[a](ops/Old.md#part \"title\") [b](/ops/Old.md) [c][ref] [[New Name]]\n\n[ref]: <ops/Old.md>\n",
		"z/New Name.md": "",
	})
	receipt := must(f.Move(t.Context(), MoveRequest{"ops/Old", "a/b/New Name.md"}))
	equal(t, "id", receipt.ID, "a/b/New Name")
	got := f.files()
	delete(got, "log.md")
	want := tree{
		"index.md":        "* [Old](a/b/New%20Name.md)\n",
		"a/b/New Name.md": "---\naliases: [Pager]\n---\n[up](../../top.md#x) ![](../../ops/pic.png) [[Near]] [self](New%20Name.md)\n",
		"ops/Near.md": "---\nwho: \"[[a/b/New Name]]\"\nresource: \"/a/b/New Name.md\"\nrelations:\n  - type: needs\n    id: a/b/New Name\n    why: kept\n  - type: x # mine\n    id: top\n---\n" +
			"[[a/b/New Name#Part|label]] ![[a/b/New Name]] [[Pager]] `[[Old]]`\r\n",
		"top.md":        "[a](a/b/New%20Name.md#part \"title\") [b](/a/b/New%20Name.md) [c][ref] [[z/New Name]]\n\n[ref]: <a/b/New%20Name.md>\n",
		"z/New Name.md": "",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	equal(t, "backlinks", f.backlinks("a/b/New Name"), `"ops/Near", "top"`)
}

func TestIngestAfterAMove(t *testing.T) {
	f := newFixture(t, tree{
		"raw/a.md":     "---\nid: custom\n---\n[b](b.md)\n",
		"raw/b.md":     "---\nrelations: [custom]\n---\n[[custom]] [a](a.md) [[hand]]\n",
		"wiki/hand.md": "mine\n",
	})
	f.ingestAll()
	must(f.Move(t.Context(), MoveRequest{"custom", "x/moved"}))
	must(f.Move(t.Context(), MoveRequest{"hand", "y/"}))
	must(f.Move(t.Context(), MoveRequest{"y/hand", "y/foot"}))
	equal(t, "next ingest", f.ingestAll(), "2 unchanged")
	equal(t, "links stay rewritten", f.read("b").Body, "[[moved]] [a](x/moved.md) [[foot]]\n")

	f.put(tree{"raw/a.md": "---\nid: custom\n---\nnew\n", "raw/b.md": "[[custom]] [[hand]]\n"})
	equal(t, "ingest of changes", f.ingestAll(), "2 updated")
	equal(t, "body", f.read("x/moved").Body, "new\n")
	equal(t, "backlinks", f.backlinks("x/moved")+f.backlinks("y/foot"), `"b""b"`)
}

func TestMoveRefusals(t *testing.T) {
	f := newFixture(t, tree{"a.md": "", "B.md": "", ".git/config": ""})
	if err := os.Symlink(".git", filepath.Join(f.dir, "link")); err != nil {
		t.Fatal(err)
	}
	for to, want := range map[string]string{
		"b": "taken", "../out": "cannot be used", "/abs": "cannot be used", ".git/x": "cannot be used", "": "cannot be used",
		"log": "not be a node", "wiki/log": "not be a node", "raw/a": "not be a node", "x#y": "wikilink", "link/a": "symbolic link",
	} {
		refused(t, errorOf(f.Move(t.Context(), MoveRequest{"a", to})), want)
	}
	equal(t, "files", len(f.files()), 3)
}

// Whatever is moved wherever, each link leads to the page that it led to.
func TestMovesKeepTheGraph(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	folders, names := []string{"", "a/", "a/b/", "c d/"}, []string{"x", "Y z", "小", "README"}
	place := func() string { return folders[r.IntN(len(folders))] + names[r.IntN(len(names))] }
	files := tree{"okfwiki.yaml": "pages: .\n"}
	for i := range 9 {
		var body strings.Builder
		for range 3 {
			fmt.Fprintf(&body, "[[%s]] [[%s]] [m](<../%s.md>) [n](</%s.md>) [o](<%s.md>)\n", names[r.IntN(len(names))], place(), place(), place(), place())
		}
		files[place()+".md"] = fmt.Sprintf("---\ntitle: page%d\nrelations: [%q]\n---\n%s", i, place(), &body)
	}
	f := newFixture(t, files)
	edges := func() map[string]bool {
		f.Load()
		found := map[string]bool{}
		for _, from := range f.catalog.All() {
			for _, to := range f.graph.Outlinks(from) {
				found[from.Title+">"+to.Title] = true
				equal(t, "backlink of "+to.ID+" from "+from.ID, strings.Contains(f.backlinks(to.ID), fmt.Sprintf("%q", from.ID)), true)
			}
		}
		return found
	}
	for range 40 {
		before, all := edges(), f.catalog.All()
		request := MoveRequest{all[r.IntN(len(all))].ID, place()}
		if _, err := f.Move(t.Context(), request); err != nil {
			refused(t, err, "taken")
		}
		after := edges()
		for edge := range before {
			if !after[edge] {
				t.Fatalf("%v broke %s", request, edge)
			}
		}
	}
}
