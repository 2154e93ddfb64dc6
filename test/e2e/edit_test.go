package e2e

import (
	"strings"
	"testing"
)

// versions lists the writes that `restore` can undo, newest first.
func (w *wiki) versions(id string) (actions []string) {
	w.t.Helper()
	type version struct {
		ReplacedBy string `json:"replaced_by"`
	}
	for _, v := range runJSON[struct{ Versions []version }](w, 0, "restore", id, "--list").Versions {
		actions = append(actions, v.ReplacedBy)
	}
	return actions
}

const plan = "---\nowner: 'Ann'   # for now\n\nreview: [Yes, No]\n---\n# Plan\n\nFeed the walrus.  \n\n## Risks\n\nNone.\n\n## Dates\n\nSoon.\n"

func TestEditChangesOnlyItsPartAndCanBeUndone(t *testing.T) {
	t.Parallel()
	type change struct {
		edit     args
		old, new string
	}
	each(t, map[string]change{
		"replace": {args{"old": "walrus", "new": "narwhal"}, "walrus", "narwhal"},
		"section": {args{"section": "Risks", "content": "A narwhal."}, "None.", "A narwhal."},
		"append":  {args{"append": "A narwhal."}, "Soon.\n", "Soon.\n\nA narwhal.\n"},
		"set":     {args{"set": args{"mascot": "narwhal"}}, "No]\n", "No]\nmascot: narwhal\n"},
	}, func(t *testing.T, test change) {
		w := newWiki(t, files{"wiki/plan.md": plan})
		c := w.connect()
		test.edit["id"], test.edit["revision"] = "plan", c.node("plan").Revision
		revision := decode[node](t, c.call("edit_node", test.edit)).Revision
		equal(t, "the file", w.read("wiki/plan.md"), strings.Replace(plan, test.old, test.new, 1))
		equal(t, "the revision", revision, c.node("plan").Revision)
		c.finds("narwhal", "plan")
		w.run(0, "restore", "plan")
		equal(t, "the restored file", w.read("wiki/plan.md"), plan)
		c.finds("narwhal")
	})
}

func TestEditWithAnOldRevisionGivesTheCurrentOne(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/plan.md": plan})
	c := w.connect()
	old := c.node("plan").Revision
	w.edit("wiki/plan.md", "Soon.", "Late.")
	w.untouched("wiki", func() {
		contains(t, c.refusal("edit_node", args{"id": "plan", "revision": old, "append": "More."}), c.node("plan").Revision)
	})
}

func TestUnclearEditIsRefusedWithTheRemedy(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/plan.md": plan})
	c := w.connect()
	w.untouched("wiki", func() {
		contains(t, c.refusal("edit_node", args{"id": "plan", "old": "narwhal", "new": "x"}), "old")
		contains(t, c.refusal("edit_node", args{"id": "plan", "old": "## ", "new": "x"}), "old", "2")
		contains(t, c.refusal("edit_node", args{"id": "plan", "old": "walrus"}), "new")
		contains(t, c.refusal("edit_node", args{"id": "plan", "section": "Costs", "content": "x"}), "Costs", "Risks", "Dates")
		contains(t, c.refusal("edit_node", args{"id": "plan", "append": "x", "set": args{"a": "b"}}), "append", "set")
	})
}

func TestRetractTakesBackOneRecordUntilRestored(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/on-call.md": playbook})
	c := w.connect()
	untaught := w.read("wiki/on-call.md")
	c.teach("on-call")
	contains(t, c.refusal("retract", args{"id": "on-call", "finding": "Never said."}), taughtFinding.Text)
	c.call("retract", args{"id": "on-call", "finding": taughtFinding.Text})
	c.finds("burn")
	w.run(0, "restore", "on-call")
	c.remembers("on-call")
	c.call("retract", args{"id": "on-call", "finding": taughtFinding.Text})
	c.call("retract", args{"id": "on-call", "rule": args{"when": taughtRule.When}})
	c.call("retract", args{"id": "on-call", "relation": args{"id": taughtRelation.ID}})
	equal(t, "the node with all taken back", w.read("wiki/on-call.md"), untaught)
}

func TestMoveKeepsEveryLinkAndCausesNoConflict(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{
		"raw/on-call.md":      playbook + "\nSee [alerts](alerts.md).\n",
		"raw/alerts.md":       "# Alerts\n",
		"raw/by/wikilink.md":  "# Wikilink\n\n[[on-call#Metrics|the rota]]\n",
		"raw/by/markdown.md":  "# Markdown\n\n[the rota](../on-call.md#metrics)\n",
		"raw/by/relation.md":  "---\nrelations: [{type: uses, id: on-call}]\n---\n# Relation\n",
		"wiki/handwritten.md": "---\nabout: \"[[on-call]]\"\n---\n`[[on-call]]`\n",
	})
	c := w.connect()
	resolves := func(id string) {
		t.Helper()
		equal(t, "the links to "+id, c.backlinks(id), []string{"by/markdown", "by/relation", "by/wikilink", "handwritten"})
		equal(t, "the link from it", c.backlinks("alerts"), []string{id})
	}
	contains(t, c.refusal("move_node", args{"id": "on-call", "to": "Alerts"}), "lerts")
	w.untouched("raw", func() { c.call("move_node", args{"id": "on-call", "to": "ops/Paging (new)"}) })
	resolves("ops/Paging (new)")
	c.finds("walrus", "ops/Paging (new)")
	contains(t, w.read("wiki/handwritten.md"), "`[[on-call]]`")
	equal(t, "the next ingest", w.ingest(0).tally(), counts{"unchanged": 5})

	w.dropState()
	for name, text := range w.texts("raw") {
		w.write(name, text+"\nMore.\n")
	}
	equal(t, "an ingest of changed sources", w.ingest(0).tally(), counts{"updated": 5})
	resolves("ops/Paging (new)")
	c.call("move_node", args{"id": "ops/Paging (new)", "to": "rota"})
	resolves("rota")
	w.run(0, "restore", "rota")
	resolves("ops/Paging (new)")
}

func TestDeletedNodeStaysAwayUntilRestored(t *testing.T) {
	t.Parallel()
	const id = "on-call [1]" // a pattern, to gitignore
	w := ingested(t, files{"raw/on-call [1].md": playbook + widgetFence, "raw/alerts.md": "# Alerts\n"})
	c := w.connect()
	c.teach(id)
	c.call("link_nodes", args{"from": "alerts", "to": id, "type": "wakes"})
	page, widgets := w.read("wiki/on-call [1].md"), w.texts("widgets")
	deleted := c.call("delete_node", args{"id": id})
	contains(t, deleted.text, "alerts", "restore")
	equal(t, "what linked to it", decode[node](t, deleted).Backlinks, []ref{{"alerts"}})
	equal(t, "the next ingest", w.ingest(0).tally(), counts{"unchanged": 1})
	equal(t, "dangling relations", len(c.overview().gapIDs("dangling-relation")), 1)
	c.finds("walrus")

	w.run(0, "restore", id)
	equal(t, "the node", w.read("wiki/on-call [1].md"), page)
	equal(t, "its widget", w.texts("widgets"), widgets)
	equal(t, "the ingest after that", w.ingest(0).tally(), counts{"unchanged": 2})
	c.finds("walrus", id)
}

func TestRestoreBringsBackASourceAndKeepsLaterRecords(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	c := w.connect()
	c.call("ingest_document", args{"content": playbook})
	equal(t, "the id", c.ingestDocument(args{"content": strings.Replace(playbook, "walrus", "narwhal", 1)}).ID, "on-call")
	c.finds("narwhal", "on-call")
	c.finds("walrus")
	c.teach("on-call")
	equal(t, "the versions", w.versions("on-call"), []string{"link", "rule", "finding", "update"})
	w.run(0, "restore", "on-call")
	equal(t, "the source", w.read("raw/on-call.md"), playbook)
	c.finds("walrus", "on-call")
	c.remembers("on-call")
	equal(t, "the next ingest", w.ingest(0).tally(), counts{"unchanged": 1})
	w.run(0, "restore", "on-call")
	c.finds("narwhal", "on-call")
	_, stderr := w.run(1, "restore", "ghost")
	contains(t, stderr, "ghost")
}
