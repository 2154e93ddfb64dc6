package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// marker is a word of fixed length that search cannot take for a typo of another.
func marker(i int) string {
	high, low := string(rune('a'+i/26)), string(rune('a'+i%26))
	return "zq" + strings.Repeat(high, 3) + strings.Repeat(low, 3) + "x"
}

func markedPage(i int) string { return "# Page\n\n" + marker(i) + "\n" }

// sees requires the node to be markedPage(i). Searching and reading take turns to be the first call.
func (c *client) sees(id string, i int) {
	c.t.Helper()
	if i%2 == 0 {
		c.finds(marker(i), id)
	}
	contains(c.t, c.node(id).Body, marker(i))
	c.finds(marker(i), id)
}

func TestEveryWayOfSavingShowsInTheNextCall(t *testing.T) {
	t.Parallel()
	const name = "wiki/team/ops/a.md"
	each(t, map[string]func(w *wiki, text string){
		"in place": func(w *wiki, text string) { w.write(name, text) },
		"renamed over": func(w *wiki, text string) {
			w.write(name+".tmp", text)
			w.rename(name+".tmp", name)
		},
		"after a backup": func(w *wiki, text string) {
			w.rename(name, name+"~")
			w.write(name, text)
			w.remove(name + "~")
		},
		"with the same size and time": func(w *wiki, text string) {
			before, err := os.Stat(w.path(name))
			must(w.t, err)
			w.write(name, text)
			must(w.t, os.Chtimes(w.path(name), before.ModTime(), before.ModTime()))
		},
		"in a folder made again": func(w *wiki, text string) {
			w.remove("wiki/team")
			w.write(name, text)
		},
		"in a folder swapped in": func(w *wiki, text string) {
			w.remove(".old")
			w.write(".new/ops/a.md", text)
			w.rename("wiki/team", ".old")
			w.rename(".new", "wiki/team")
		},
		"with all pages swapped in": func(w *wiki, text string) {
			w.remove(".old")
			w.write(".new/team/ops/a.md", text)
			w.rename("wiki", ".old")
			w.rename(".new", "wiki")
		},
	}, func(t *testing.T, save func(*wiki, string)) {
		w := newWiki(t, files{name: markedPage(0)})
		c := w.connect()
		const saves = 30
		for i := 1; i <= saves && !t.Failed(); i++ {
			save(w, markedPage(i))
			c.sees("team/ops/a", i)
			c.finds(marker(i - 1))
		}
		must(t, c.Close())
		c.server.wait()
		save(w, markedPage(saves+1))
		w.connect().sees("team/ops/a", saves+1)
	})
}

func TestRenamedFolderIsStillWatched(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/0/deep/a.md": markedPage(0)})
	c := w.connect()
	for i := 1; i <= 30 && !t.Failed(); i++ {
		id := fmt.Sprint(i, "/deep/a")
		w.rename(fmt.Sprint("wiki/", i-1), fmt.Sprint("wiki/", i))
		c.sees(id, i-1)
		w.write("wiki/"+id+".md", markedPage(i))
		c.sees(id, i)
	}
	equal(t, "nodes", c.overview().ids(), []string{"30/deep/a"})
}

func TestGitCheckoutShowsInTheNextCall(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"both.md": markedPage(0), "only-0/deep/a.md": "A walrus, and [[both]].\n"})
	w.commitAll()
	w.git("branch", "branch-0")
	w.git("checkout", "-b", "branch-1")
	w.write("both.md", markedPage(1))
	w.rename("only-0", "only-1")
	w.commitAll()
	c := w.connect()
	for i := 0; i < 30 && !t.Failed(); i++ {
		w.git("checkout", fmt.Sprint("branch-", i%2))
		only := fmt.Sprint("only-", i%2, "/deep/a")
		c.sees("both", i%2)
		c.finds(marker(1 - i%2))
		c.finds("walrus", only)
		equal(t, "backlinks", c.backlinks("both"), []string{only})
	}
	equal(t, "git status", w.git("status", "--porcelain", "--ignored"), "")
}
