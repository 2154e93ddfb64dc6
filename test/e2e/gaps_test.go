package e2e

import (
	"slices"
	"testing"
)

func TestGapsAreFoundExplainedAndClosed(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/on-call.md": playbook, "wiki/dial.md": "---\nwidgetId: Widget_dial\nrelations: [{type: uses, id: alerts}]\n---\n"})
	c := w.connect()
	o := c.overview()
	kinds := map[string]string{"dangling-relation": "alerts", "unported-widget": "dial", "unexplored-variables": "on-call", "unlinked-node": "on-call"}
	for kind, id := range kinds {
		if !slices.Contains(o.gapIDs(kind), id) {
			t.Errorf("no gap %s for %s in %+v", kind, id, o.Gaps)
		}
	}
	for _, g := range o.Gaps {
		if g.What == "" || g.Why == "" || g.Effect == "" {
			t.Errorf("%+v is not explained", g)
		}
		contains(t, g.Prompt, g.ID)
	}

	c.teach("on-call")
	c.call("ingest_document", args{"content": "# Alerts\n"})
	w.write("widgets/Widget_dial.html", "<p>Dial</p>")
	for kind := range kinds {
		equal(t, "gaps of the kind "+kind, c.overview().gapIDs(kind), nil)
	}
}

func TestGapsAreRankedByDependents(t *testing.T) {
	t.Parallel()
	const sliders = "---\nvariables: {pace: [Slow, Fast]}\n---\n"
	o := newWiki(t, files{
		"wiki/leaf.md": sliders, "wiki/popular.md": sliders,
		"wiki/1.md": "---\nrelations: [{type: uses, id: wanted}, {type: uses, id: popular}]\n---\n",
		"wiki/2.md": "---\nrelations: [{type: uses, id: wanted}, {type: uses, id: popular}]\n---\n",
		"wiki/3.md": "---\nrelations: [{type: uses, id: wanted}, {type: a, id: rare}, {type: b, id: rare}, {type: c, id: rare}, {type: d, id: rare}]\n---\n",
	}).connect().overview()
	equal(t, "dangling relations", o.gapIDs("dangling-relation"), []string{"wanted", "rare"})
	equal(t, "unexplored variables", o.gapIDs("unexplored-variables"), []string{"popular", "leaf"})
	equal(t, "the first two gaps", []string{o.Gaps[0].ID, o.Gaps[1].ID}, []string{"wanted", "popular"})
	equal(t, "sorted by score", slices.IsSortedFunc(o.Gaps, func(a, b gap) int { return b.Score - a.Score }), true)
}

func TestLinkInCodeIsNoLink(t *testing.T) {
	t.Parallel()
	c := ingested(t, files{"raw/a.md": "`[[Ghost]]` and `[[b]]`, but [[Phantom]].\n\n```\n[[Ghost]] [[b]]\n```\n", "raw/b.md": "# B\n"}).connect()
	equal(t, "unwritten pages", c.overview().gapIDs("unwritten-page"), []string{"Phantom"})
	equal(t, "backlinks", c.node("b").Backlinks, nil)
}
