package e2e

import (
	"errors"
	"fmt"
	"testing"
)

// A step is one write: a tool's call or, with no tool, a batch ingest.
type step struct {
	tool      string
	arguments args
	// byHand edits the sources first.
	byHand func(*wiki)
}

func (s step) prepare(w *wiki) {
	if s.byHand != nil {
		s.byHand(w)
	}
}

// begin returns the process that does the step, and a function that sees it through.
func (s step) begin(w *wiki, c *client) (doer *process, finish func() error) {
	if s.tool != "" {
		return c.server, func() error { return c.succeeds(s.tool, s.arguments) }
	}
	p := w.start("ingest", "--prune")
	return p, func() error {
		if <-p.exited; p.status != 0 {
			return errors.New(p.stdout.String() + p.stderr.String())
		}
		return nil
	}
}

// killWords come and go in the course of the script.
var killWords = []string{"walrus", "narwhal", "ocelot", "pangolin", "quokka"}

func newKillWiki(t *testing.T) *wiki {
	t.Helper()
	w := newWiki(t, files{
		logFile:                     "# Log\n\n",
		"wiki/" + bystander + ".md": "# Bystander\n",
		"wiki/guide.md":             "---\nrelations:\n  - {type: uses, id: on-call}\n---\n# Guide\n\nSee [[on-call]] and [this](on-call.md).\n",
		"raw/on-call.md":            playbook + widgetFence,
		"raw/alerts.md":             "# Alerts\n\nThey reach [whoever is on call](on-call.md).\n",
	})
	w.env = []string{"TMPDIR=" + w.home.root} // a killed host cannot remove its plugins' sockets
	return w
}

const widgetFence = "\n```html widget\n<p>A dial</p>\n```\n"

// writePages writes more sources than one commit takes. Their widgets compete for names.
func writePages(w *wiki, word string) {
	for i := range 80 {
		text := fmt.Sprintf("# Page %d\n\nThe %s of team %d.\n", i/2, word, i%2)
		if i%10 < 2 {
			text += widgetFence
		}
		w.write(fmt.Sprintf("raw/team-%d/page-%d.md", i%2, i/2), text)
	}
}

func killScript() []step {
	return []step{
		{byHand: func(w *wiki) { writePages(w, "walrus") }},
		{tool: "record_finding", arguments: args{"id": "on-call", "text": "An ocelot got in."}},
		{tool: "record_finding", arguments: args{"id": "team-0/page-3", "text": "So did a quokka."}},
		{tool: "edit_node", arguments: args{"id": "guide", "append": "Mind the pangolin."}},
		{byHand: func(w *wiki) { writePages(w, "narwhal") }},
		{tool: "ingest_document", arguments: args{"id": "ops/rota", "content": "# Rota\n\nThe quokka is first.\n" + widgetFence}},
		{tool: "move_node", arguments: args{"id": "on-call", "to": "ops/paging"}},
		{tool: "edit_node", arguments: args{"id": "ops/paging", "old": "walrus", "new": "pangolin"}},
		{tool: "ingest_document", arguments: args{"id": "ops/rota", "content": "# Rota\n\nThe ocelot is first.\n"}},
		{tool: "record_rule", arguments: args{"id": "ops/paging", "when": taughtRule.When, "outcomes": taughtRule.Outcomes, "note": "Ask the walrus."}},
		{tool: "delete_node", arguments: args{"id": "team-1/page-0"}},
		{tool: "retract", arguments: args{"id": "ops/paging", "finding": "An ocelot got in."}},
		{tool: "move_node", arguments: args{"id": "guide", "to": "ops/"}},
		{tool: "delete_node", arguments: args{"id": "ops/rota"}},
		{byHand: func(w *wiki) {
			w.rename("raw/team-0", "raw/crew")
			w.remove("raw/team-1")
		}},
	}
}
