package e2e

import (
	"strings"
	"testing"
)

const olderSource = "# Triage\n\nSort tickets by walrus.\n\n- **Task Complexity**: Low / Medium / High\n"

// olderWiki is a wiki in the format of the OKF Wiki app, which has no `ingested` key.
func olderWiki() files {
	return files{
		"raw/triage.md":              olderSource,
		"widgets/Widget_triage.html": "<p>The older widget</p>",
		"wiki/index.md":              "# Index\n",
		"wiki/log.md":                "# Log\n\n## [2026-07-10] ingest | ID: triage | Title: Triage\n",
		"wiki/triage.md": `---
type: pattern-analysis
subtype: tactical
id: triage
title: "Triage"
created: "2026-07-10"
source_files:
  - "raw/triage.md"
variables:
  task_complexity: [Low, Medium, High]
metrics:
  gain: "Depends on the mix"
rules:
  - when: { task_complexity: High }
    outcomes:
      gain: { value: "12%", status: warning }
    note: "Hard tickets need a person."
findings:
  - date: "2026-07-10"
    text: "Hard tickets erode the gain."
    settings: { task_complexity: High }
relations:
  - type: depends-on
    id: routing
widgetId: Widget_triage
---

` + olderSource,
	}
}

func TestOlderWikiOpensUnchanged(t *testing.T) {
	t.Parallel()
	w := newWiki(t, olderWiki())
	w.untouched(".", func() {
		c := w.connect()
		o := c.overview()
		equal(t, "nodes", o.ids(), []string{"triage"})
		equal(t, "timeline", o.Timeline, []logEntry{{"2026-07-10", "ingest", "triage", "Triage"}})
		n := decode[node](t, c.call("read_node", args{"id": "triage", "settings": settings{"task_complexity": "High"}}))
		equal(t, "outcomes", n.Outcomes, outcomes{"gain": {"12%", "warning"}})
		equal(t, "findings", n.Findings, []finding{{"Hard tickets erode the gain.", settings{"task_complexity": "High"}}})
		equal(t, "relations", n.Relations, []relation{{"depends-on", "routing"}})
		contains(t, string(c.call("get_node", args{"id": "triage"}).structured), "The older widget")
	})
}

func TestBatchHasNoBaselineForAnOlderNode(t *testing.T) {
	t.Parallel()
	w := newWiki(t, olderWiki())
	w.untouched("wiki", func() {
		equal(t, "with equal bodies", w.ingest(0).tally(), counts{"unchanged": 1})
		w.edit("raw/triage.md", "walrus", "narwhal")
		equal(t, "with different bodies", w.ingest(1).tally(), counts{"conflict": 1})
	})
	w.ingest(0, "--overwrite")
	contains(t, w.read("wiki/triage.md"), "narwhal", "Hard tickets erode", "Hard tickets need", "routing", "Depends on the mix")
}

func TestDocumentTakesTheReplacedSourceAsBaseline(t *testing.T) {
	t.Parallel()
	revised := args{"content": strings.NewReplacer("walrus", "narwhal", "High", "High / Extreme").Replace(olderSource)}
	t.Run("untouched", func(t *testing.T) {
		w := newWiki(t, olderWiki())
		c := w.connect()
		equal(t, "status", c.ingestDocument(revised).Status, "updated")
		equal(t, "variables", c.node("triage").Variables, variables{"task_complexity": {"Low", "Medium", "High", "Extreme"}})
		contains(t, w.read("wiki/triage.md"), "narwhal", `created: "2026-07-10"`, "Hard tickets erode", "Depends on the mix", "Widget_triage")
	})
	t.Run("edited by hand", func(t *testing.T) {
		w := newWiki(t, olderWiki())
		w.edit("wiki/triage.md", "walrus", "otter")
		equal(t, "status", w.connect().ingestDocument(revised).Status, "conflict")
	})
}
