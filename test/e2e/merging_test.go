package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestSourceFrontmatterCarriesOver(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": `---
type: memo
owner: ops
variables: {pace: [Slow, Fast]}
source_files: [raw/forged.md]
widgetId: Widget_forged
ingested: forged
---
` + playbook})
	contains(t, w.read("wiki/a.md"), "owner: ops", "raw/a.md")
	lacks(t, w.read("wiki/a.md"), "forged")
	n := w.connect().node("a")
	equal(t, "type", n.Type, "memo")
	equal(t, "variables", n.Variables, variables{"pace": {"Slow", "Fast"}})
	equal(t, "the metric that a stage filled in", n.Metrics["broken_nights"], "Two a week")
}

func TestUntouchedContentFollowsTheSource(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "---\nowner: ops\nstatus: draft\ntags: [old, both]\n---\n" + playbook})
	w.write("raw/a.md", "---\nstatus: final\ntags: [both, fresh]\n---\n# On call\n\nPages wake the narwhal.\n\n- **Pace**: Slow / Fast\n")
	equal(t, "counts", w.ingest(0).tally(), counts{"updated": 1})
	contains(t, w.read("wiki/a.md"), "status: final", "both", "fresh", "narwhal")
	lacks(t, w.read("wiki/a.md"), "owner:", "draft", "old", "walrus", "broken_nights")
	equal(t, "variables", w.connect().node("a").Variables, variables{"pace": {"Slow", "Fast"}})
}

func TestHandEditsOfFrontmatterStay(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "---\nowner: ops\nstatus: draft\nreview: weekly\n---\n" + playbook})
	w.edit("wiki/a.md", "owner: ops\n", "# Agreed in March.\nowner:   'platform'\nadded: by hand\n")
	w.edit("wiki/a.md", "review: weekly\n", "")
	w.dropState()
	for _, version := range []string{"second", "third"} {
		w.write("raw/a.md", "---\nowner: "+version+"\nstatus: "+version+"\nreview: "+version+"\n---\n"+playbook)
		w.ingest(0)
		contains(t, w.read("wiki/a.md"), "# Agreed in March.\nowner:   'platform'\nadded: by hand\n", "status: "+version)
		lacks(t, w.read("wiki/a.md"), "\nreview:")
	}
}

func TestListEntriesMergeOneByOne(t *testing.T) {
	t.Parallel()
	source := func(ids ...string) string {
		return "---\nrelations:\n  - {type: uses, id: " + strings.Join(ids, "}\n  - {type: uses, id: ") + "}\n---\n# A\n"
	}
	w := ingested(t, files{"raw/a.md": source("dropped", "edited", "kept")})
	c := w.connect()
	c.call("link_nodes", args{"from": "a", "to": "recorded", "type": "uses"})
	w.edit("wiki/a.md", "id: edited", "id: by-hand")
	w.write("raw/a.md", source("edited", "kept", "added"))
	w.ingest(0)
	targets := counts{}
	for _, r := range c.node("a").Relations {
		targets[r.ID]++
	}
	equal(t, "relations", targets, counts{"by-hand": 1, "kept": 1, "added": 1, "recorded": 1})
}

func TestTypeSetByHandStays(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "# What is a walrus?\n"})
	w.edit("wiki/a.md", "type: concept", "type: memo")
	w.write("raw/a.md", "# Walrus runbook\n")
	w.ingest(0)
	equal(t, "type", w.connect().node("a").Type, "memo")
}

func TestEditedBodyStaysWhileTheSourceBodyDoes(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "---\nstatus: draft\n---\n" + playbook})
	w.edit("wiki/a.md", "walrus", "otter")
	w.edit("raw/a.md", "draft", "final")
	equal(t, "counts", w.ingest(0).tally(), counts{"updated": 1})
	contains(t, w.read("wiki/a.md"), "otter", "status: final")
}

// inConflict returns a wiki whose node says otter, and whose source narwhal.
func inConflict(t *testing.T) *wiki {
	t.Helper()
	w := ingested(t, files{"raw/a.md": playbook})
	w.edit("wiki/a.md", "walrus", "otter")
	w.edit("raw/a.md", "walrus", "narwhal")
	return w
}

func TestConflictShowsTheDifferenceAndWritesNothing(t *testing.T) {
	t.Parallel()
	w := inConflict(t)
	w.untouched("wiki", func() {
		stdout, _ := w.run(1, "ingest")
		contains(t, stdout, "-Pages wake the otter.", "+Pages wake the narwhal.", "overwrite", "keep")
		equal(t, "the next run", w.ingest(1).tally(), counts{"conflict": 1})
		w.dropState()
		equal(t, "on a fresh clone", w.ingest(1).tally(), counts{"conflict": 1})
	})
}

func TestOverwriteTakesTheSourceBody(t *testing.T) {
	t.Parallel()
	w := inConflict(t)
	c := w.connect()
	c.teach("a")
	w.ingest(0, "--overwrite")
	contains(t, c.node("a").Body, "narwhal")
	c.remembers("a")
	contains(t, w.saved(), "otter")
}

func TestKeepSettlesUntilTheSourceChangesAgain(t *testing.T) {
	t.Parallel()
	w := inConflict(t)
	w.ingest(0, "--keep")
	w.dropState()
	equal(t, "once settled", w.ingest(0).tally(), counts{"unchanged": 1})
	w.edit("raw/a.md", "narwhal", "beluga")
	equal(t, "after another change", w.ingest(1).tally(), counts{"conflict": 1})
	contains(t, w.read("wiki/a.md"), "otter")
}

func TestLineEndsAndByteOrderMarkAreNoEdit(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	for _, name := range []string{"raw/a.md", "wiki/a.md"} {
		w.write(name, "\ufeff"+strings.ReplaceAll(w.read(name), "\n", "\r\n"))
	}
	w.untouched("wiki", func() { equal(t, "counts", w.ingest(0).tally(), counts{"unchanged": 1}) })
	w.edit("raw/a.md", "walrus", "narwhal")
	equal(t, "after a real change", w.ingest(0).tally(), counts{"updated": 1})
	equal(t, "bare line feeds", strings.Count(w.read("wiki/a.md"), "\n")-strings.Count(w.read("wiki/a.md"), "\r\n"), 0)
}

func TestRequotedValueIsNoEdit(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "---\nstatus: draft\n---\n# A\n"})
	w.edit("wiki/a.md", "status: draft", "status: 'draft'")
	w.edit("raw/a.md", "draft", "final")
	w.ingest(0)
	contains(t, w.read("wiki/a.md"), "final")
}

func TestWidgetFollowsTheSourceUnlessEdited(t *testing.T) {
	t.Parallel()
	source := func(text string) string { return "# Dial\n\n```html widget\n<p>" + text + "</p>\n```\n" }
	w := ingested(t, files{"raw/edited.md": source("first"), "raw/removed.md": source("first")})
	w.edit("widgets/Widget_edited.html", "first", "by hand")
	w.writeAll(files{"raw/edited.md": source("second"), "raw/removed.md": "# Dial\n"})
	w.ingest(0)
	contains(t, w.read("widgets/Widget_edited.html"), "by hand")
	equal(t, "the widget whose block is gone", w.exists("widgets/Widget_removed.html"), false)
	lacks(t, w.read("wiki/removed.md"), "\nwidgetId:")
}

func TestRecordsAndCreatedSurviveReingest(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	c := w.connect()
	c.teach("a")
	w.edit("wiki/a.md", regexp.MustCompile(`(?m)^created: .*`).FindString(w.read("wiki/a.md")), "created: 2020-02-03")
	w.edit("raw/a.md", "Small / Medium", "Tiny / Medium")
	got := w.ingest(0).of("raw/a.md")
	contains(t, got.remarks(), "rule", "Small")
	contains(t, w.read("wiki/a.md"), "created: 2020-02-03")
	c.remembers("a")
}

func TestRecordsSurviveWithoutThePreserveStage(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook, "raw/b.md": "# B\n"})
	c := w.connect()
	c.teach("a")
	w.writeAll(files{"okfwiki.yaml": "stages:\n  - use: classify\n  - use: variables\n  - use: metrics\n", "raw/b.md": "# B\n\nMore.\n"})
	w.edit("raw/a.md", "walrus", "narwhal")
	got := w.ingest(1)
	equal(t, "counts", got.tally(), counts{"failed": 1, "updated": 1})
	contains(t, got.of("raw/a.md").remarks(), "preserve")
	c.remembers("a")
}

func TestSettingTheTypeClearsTheMarkOfAGuess(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/source.md": "# What is a walrus?\n", "raw/node.md": "# What is an otter?\n"})
	contains(t, w.read("wiki/node.md"), "guess:")
	w.edit("raw/source.md", "#", "---\ntype: concept\n---\n#")
	w.edit("wiki/node.md", "type: concept", "type: memo")
	w.edit("raw/node.md", "?\n", "?\n\nA mammal.\n")
	equal(t, "counts", w.ingest(0).tally(), counts{"updated": 2})
	lacks(t, w.read("wiki/source.md"), "guess:")
	lacks(t, w.read("wiki/node.md"), "guess:")
}
