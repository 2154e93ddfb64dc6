package e2e

import (
	"os"
	"strings"
	"testing"
)

func (w *wiki) commitAll() {
	w.t.Helper()
	w.git("init")
	w.git("add", ".")
	w.git("commit", "--message", "Start")
}

func TestServingTheDemoLeavesACloneClean(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"README.md": "# okfwiki\n", "docs/manual.md": "# Manual\n"})
	for _, name := range []string{"raw", "wiki", "widgets"} {
		must(t, os.CopyFS(w.path(name), os.DirFS(checkout+"/"+name)))
	}
	w.commitAll()
	c := w.connectBy(routes["http newest"], "--watch")
	eventually(t, "the first ingest ends", func() bool { return strings.Contains(c.server.stderr.String(), "unchanged") })
	equal(t, "nodes", c.overview().NodeCount, len(w.snapshot("raw")))
	equal(t, "git status", w.git("status", "--porcelain", "--ignored"), "")
}

func TestDemoIsASoundWiki(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.run(0, "init", "--demo")
	w.run(0, "check")
	c := w.connect()
	o := c.overview()
	equal(t, "an ingest", w.ingest(0).tally(), counts{"unchanged": o.NodeCount})
	equal(t, "widgets", len(w.snapshot("widgets")), 2)
	var all node
	for _, id := range o.ids() {
		n := c.node(id)
		all.Rules, all.Findings, all.Relations = append(all.Rules, n.Rules...), append(all.Findings, n.Findings...), append(all.Relations, n.Relations...)
	}
	if o.NodeCount < 8 || min(len(o.Gaps), len(all.Rules), len(all.Findings), len(all.Relations)) == 0 {
		t.Errorf("%d nodes, %d gaps, %d rules, %d findings, %d relations", o.NodeCount, len(o.Gaps), len(all.Rules), len(all.Findings), len(all.Relations))
	}
}

func TestStateFolderIgnoresItself(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/a.md": playbook})
	w.commitAll()
	w.ingest(0)
	equal(t, "git status", w.git("status", "--porcelain", "--untracked-files"), "?? wiki/a.md\n?? wiki/log.md")
}
