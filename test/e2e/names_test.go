package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestSourceKeepsItsRelativePath(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/ops/On Call.md": playbook, "raw/start.md": "# Start\n\nSee [it](ops/On%20Call.md).\n"})
	got := w.ingest(0).of("raw/ops/On Call.md")
	equal(t, "id and path", []string{got.ID, got.Path}, []string{"ops/On Call", "wiki/ops/On Call.md"})
	equal(t, "backlinks", w.connect().node("ops/On Call").Backlinks, []ref{{"start"}})
}

func TestSimilarNamesGetANodeEachAndKeepIt(t *testing.T) {
	t.Parallel()
	sources := files{}
	for _, name := range []string{
		"on_call.md", "on-call.md", "on call.md", "a/README.md", "b/README.md", "plan.md", "plan.markdown",
		"index.md", "log.md", "build/a.md", "vendor/a.md", "node_modules/a.md", "规模.md",
	} {
		sources["raw/"+name] = "# Same title\n\nFrom " + name + ".\n"
	}
	w := newWiki(t, sources)
	first := w.ingest(0)
	equal(t, "counts", first.tally(), counts{"created": len(sources)})
	c := w.connect()
	equal(t, "nodes", c.overview().NodeCount, len(sources))
	for source, id := range first.ids() {
		contains(t, c.node(id).Body, "From "+strings.TrimPrefix(source, "raw/"))
	}
	w.dropState()
	equal(t, "ids on the next run", w.ingest(0).ids(), first.ids())
}

func TestTakenNameOrIDGivesAFreeOne(t *testing.T) {
	t.Parallel()
	type clash struct{ node, text, source string }
	each(t, map[string]clash{
		"letter case":   {"wiki/Plan.md", "# Mine\n", "raw/plan.md"},
		"normalisation": {"wiki/caf\u00e9.md", "# Mine\n", "raw/cafe\u0301.md"},
		"id":            {"wiki/other.md", "---\nid: plan\n---\n# Mine\n", "raw/plan.md"},
	}, func(t *testing.T, c clash) {
		w := newWiki(t, files{c.node: c.text, c.source: "# Theirs\n"})
		got := w.ingest(0).of(c.source)
		equal(t, "status", got.Status, "created")
		if strings.EqualFold(got.ID, "plan") || got.ID == "cafe\u0301" || got.ID == "caf\u00e9" {
			t.Errorf("the id %q was taken", got.ID)
		}
		equal(t, "the older node", w.read(c.node), c.text)
	})
}

func TestLinksResolveThroughSourceFiles(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/index.md": "# Contents\n", "raw/page.md": "# Page\n\nBack to [the contents](index.md).\n"})
	id := w.ingest(0).of("raw/index.md").ID
	equal(t, "backlinks", w.connect().node(id).Backlinks, []ref{{"page"}})
}

func TestSourceFollowsItsNodeWhenTheNodeIsMoved(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/on-call.md": playbook})
	w.rename("wiki/on-call.md", "wiki/ops/rota.md")
	w.edit("raw/on-call.md", "walrus", "narwhal")
	got := w.ingest(0).of("raw/on-call.md")
	equal(t, "status and path", []string{got.Status, got.Path}, []string{"updated", "wiki/ops/rota.md"})
	equal(t, "a node under the old name", w.exists("wiki/on-call.md"), false)
}

func TestWidgetIDIsFlatFreeAndChosenOnce(t *testing.T) {
	t.Parallel()
	source := func(text string) string { return "# Dial\n\n```html widget\n<p>" + text + "</p>\n```\n" }
	w := ingested(t, files{"raw/a/dial.md": source("first"), "raw/a-dial.md": source("second"), "widgets/Widget_a_dial.html": "mine"})
	widgetOf := func(path string) string {
		match := regexp.MustCompile(`(?m)^widgetId: "?(Widget_[^/"\s]+)"?$`).FindStringSubmatch(w.read(path))
		if match == nil {
			t.Fatalf("no flat widgetId in:\n%s", w.read(path))
		}
		return "widgets/" + match[1] + ".html"
	}
	first := widgetOf("wiki/a/dial.md")
	contains(t, w.read(first), "first")
	contains(t, w.read(widgetOf("wiki/a-dial.md")), "second")
	equal(t, "the widget that was there", w.read("widgets/Widget_a_dial.html"), "mine")

	w.write("raw/a/dial.md", strings.Replace(source("third"), "Dial", "Gauge", 1))
	w.ingest(0)
	equal(t, "the widget after a change of title", widgetOf("wiki/a/dial.md"), first)
	contains(t, w.read(first), "third")
}

func TestRenamedSourceTakesOverItsNode(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/on-call.md": playbook})
	w.connect().teach("on-call")
	w.rename("raw/on-call.md", "raw/ops/rota.md")
	w.home = newFolder(t, nil) // a rename is told from the files alone
	equal(t, "ids", w.ingest(0).ids(), map[string]string{"raw/ops/rota.md": "on-call"})
	c := w.connect()
	c.remembers("on-call")
	contains(t, w.read(c.node("on-call").Path), "raw/ops/rota.md")
	equal(t, "gaps", c.overview().gapIDs("vanished-source"), nil)
}

func TestContentOfTwoVanishedSourcesIsNoRename(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook, "raw/b.md": playbook})
	w.remove("raw/a.md")
	w.rename("raw/b.md", "raw/c.md")
	equal(t, "ids", w.ingest(0).ids(), map[string]string{"raw/c.md": "c"})
	equal(t, "gaps", w.connect().overview().gapIDs("vanished-source"), []string{"a", "b"})
}

func TestCopyOfASourceIsNoRename(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	w.write("raw/b.md", playbook)
	equal(t, "id", w.ingest(0, "raw/b.md").of("raw/b.md").ID, "b")
}

func TestPruneSparesHumanWork(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{
		"raw/bare.md": "# Bare\n\nOnly a pangolin.\n", "raw/taught.md": playbook, "raw/edited.md": "# Edited\n\nText.\n",
		"raw/tagged.md": "# Tagged\n", "raw/stays.md": "# Stays\n", "wiki/by-hand.md": "# By hand\n",
	})
	c := w.connect()
	c.teach("taught")
	w.edit("wiki/edited.md", "Text.", "Better text.")
	w.edit("wiki/tagged.md", "---\n", "---\nowner: ops\n")
	for _, name := range []string{"bare", "taught", "edited", "tagged"} {
		w.remove("raw/" + name + ".md")
	}
	w.untouched("wiki", func() {
		w.ingest(0)
		w.ingest(0, "--prune", "--dry-run")
		w.ingest(0, "--prune", "raw/stays.md")
	})
	equal(t, "gaps", len(c.overview().gapIDs("vanished-source")), 4)

	w.ingest(0, "--prune")
	equal(t, "nodes", c.overview().ids(), []string{"by-hand", "edited", "stays", "tagged", "taught"})
	contains(t, w.saved(), "Only a pangolin.")
}

// saved is the text of everything kept for undoing.
func (w *wiki) saved() string {
	var all strings.Builder
	for _, text := range w.snapshot(".okfwiki") {
		all.WriteString(text)
	}
	return all.String()
}

func TestOkfignoreExcludesSources(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"raw/.okfignore":  "# not ready\ndrafts/\n*.tmp.md\n!keep.tmp.md\n/top.md\n",
		"raw/drafts/a.md": "# A\n", "raw/ops/drafts/b.md": "# B\n", "raw/c.tmp.md": "# C\n", "raw/top.md": "# Top\n",
		"raw/keep.tmp.md": "# Keep\n", "raw/ops/top.md": "# Lower\n", "raw/.hidden/d.md": "# D\n",
	})
	w.ingest(0)
	equal(t, "nodes", w.connect().overview().ids(), []string{"keep.tmp", "ops/top"})
}
