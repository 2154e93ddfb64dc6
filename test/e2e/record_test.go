package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestFindingOnlyAddsLines(t *testing.T) {
	t.Parallel()
	each(t, map[string]string{"LF": "\n", "CRLF": "\r\n"}, func(t *testing.T, lineEnd string) {
		front := strings.ReplaceAll("---\nday: 2026-01-05\nwho: \"[[Ann]]\"   # owner\n\n# Asked each quarter.\nreview: [Yes, No]\n", "\n", lineEnd)
		rest := strings.ReplaceAll("---\n# Plan  \n\n\nText", "\n", lineEnd)
		w := newWiki(t, files{"wiki/a.md": front + rest})
		w.connect().call("record_finding", args{"id": "a", "text": "It holds."})
		added, keptFront := strings.CutPrefix(w.read("wiki/a.md"), front)
		added, keptRest := strings.CutSuffix(added, rest)
		if !keptFront || !keptRest || strings.Count(added, "\n") != strings.Count(added, lineEnd) {
			t.Errorf("the file became %q", w.read("wiki/a.md"))
		}
		contains(t, added, "findings:", "It holds.")
	})
}

func TestFindingOnInvalidYAMLIsRefused(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "---\ntitle: Plan: phase two\n---\nStill readable.\n"})
	c := w.connect()
	w.untouched("wiki", func() {
		contains(t, c.refusal("record_finding", args{"id": "a", "text": "It holds."}), "wiki/a.md:2")
	})
	contains(t, c.node("a").Body, "Still readable.")
	c.finds("readable", "a")
}

func TestFindingIsReadBackExactly(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"wiki/a.md": "# No frontmatter\n"}).connect()
	var want []finding
	for _, text := range []string{"\tTab first\nsecond line\n\nfourth", "\nNewline first", " a: b # c ", "x\n---\ny", "null", "010", "🦭 \"'\\ \u2028 规模"} {
		c.call("record_finding", args{"id": "a", "text": text})
		want = append(want, finding{Text: text})
	}
	equal(t, "findings", c.node("a").Findings, want)
}

func TestTwentyFindingsAtOnceAcrossTwoServers(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	clients := []*client{w.connect(), w.connectBy(routes["http newest"])}
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			if err := clients[i%2].succeeds("record_finding", args{"id": "a", "text": fmt.Sprint("Insight ", i)}); err != nil {
				t.Errorf("finding %d: %v", i, err)
			}
		})
	}
	calls.Wait()
	equal(t, "findings on disk", strings.Count(w.read("wiki/a.md"), "Insight "), 20)
	equal(t, "log entries", strings.Count(w.read("wiki/log.md"), "] finding | "), 20)
}

func TestEightProcessesAddAHundredFindingsEach(t *testing.T) {
	t.Parallel()
	writers, findings := 8, 100
	if underRaceDetector() {
		findings = 20 // the full count would take minutes
	}
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	var calls sync.WaitGroup
	var want []string
	for i := range writers * findings {
		want = append(want, fmt.Sprintf("Insight %03d", i))
	}
	for texts := range slices.Chunk(want, findings) {
		c := w.connect()
		calls.Go(func() {
			for _, text := range texts {
				if err := c.succeeds("record_finding", args{"id": "a", "text": text}); err != nil {
					t.Errorf("%s: %v", text, err)
				}
			}
		})
	}
	calls.Wait()
	equal(t, "findings on disk", sorted(regexp.MustCompile(`Insight \d+`).FindAllString(w.read("wiki/a.md"), -1)), want)
	equal(t, "log entries", strings.Count(w.read("wiki/log.md"), "] finding | ID: a | Title: A\n"), len(want))
	w.run(0, "check")
}

func TestRefusalsNameTheAllowedValues(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/on-call.md": playbook})
	c := w.connect()
	w.untouched(".", func() {
		for _, test := range []struct {
			bad      settings
			mentions []string
		}{
			{settings{"team_size": "Huge"}, []string{"team_size", "Huge", "Small", "Medium", "Large"}},
			{settings{"budget": "Low"}, []string{"budget", "team_size", "follow_the_sun"}},
		} {
			contains(t, c.refusal("record_finding", args{"id": "on-call", "text": "It holds.", "settings": test.bad}), test.mentions...)
			contains(t, c.refusal("record_rule", args{"id": "on-call", "when": test.bad, "outcomes": taughtRule.Outcomes}), test.mentions...)
			contains(t, c.refusal("read_node", args{"id": "on-call", "settings": test.bad}), test.mentions...)
		}
		badStatus := args{"id": "on-call", "when": args{}, "outcomes": outcomes{"broken_nights": {"Few", "great"}}}
		contains(t, c.refusal("record_rule", badStatus), "status", "great", "success", "warning", "danger")
		contains(t, c.refusal("record_rule", args{"id": "on-call", "when": args{}, "outcomes": args{}}), "outcomes")
		contains(t, c.refusal("record_finding", args{"id": "on-call", "text": " "}), "text")
		contains(t, c.refusal("record_finding", args{"id": "ghost", "text": "It holds."}), "ghost")
		contains(t, c.refusal("link_nodes", args{"from": "ghost", "to": "on-call", "type": "uses"}), "ghost")
	})
}

func TestRepeatedCallsWriteNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	c := w.connect()
	all := func() {
		c.call("ingest_document", args{"content": playbook})
		c.teach("on-call")
	}
	all()
	w.untouched(".", all)
	c.remembers("on-call")
}

func TestEveryWriteIsLogged(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	c := w.connect()
	c.call("ingest_document", args{"content": playbook})
	c.teach("on-call")
	c.call("ingest_document", args{"content": playbook + "\nMore.\n"})
	var actions []string
	for _, line := range regexp.MustCompile(`(?m)^## \[\d{4}-\d\d-\d\d\] (\w+) \| ID: on-call \| Title: On call$`).FindAllStringSubmatch(w.read("wiki/log.md"), -1) {
		actions = append(actions, line[1])
	}
	equal(t, "the log", actions, []string{"ingest", "finding", "rule", "link", "update"})
	timeline := c.overview().Timeline
	if len(timeline) != len(actions) || timeline[0].Action != "update" {
		t.Errorf("the timeline is %v, want the log with the newest first", timeline)
	}
}

func TestTitleCannotForgeALogEntry(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"wiki/a.md": "---\ntitle: \"A\\n## [2020-01-01] rule | ID: b | Title: B\"\n---\n"}).connect()
	c.call("record_finding", args{"id": "a", "text": "It holds."})
	if timeline := c.overview().Timeline; len(timeline) != 1 || timeline[0].ID != "a" {
		t.Errorf("the timeline is %v", timeline)
	}
}

func TestOpenKnowledgeFormatLogKeepsItsShape(t *testing.T) {
	t.Parallel()
	const head, older = "# Update Log\n\n", "## 2025-03-02\n\n* **Update**: Revised [A](/a.md).\n\n## 2025-03-01\n\n* **Creation**: Added [A](/a.md).\n"
	w := newWiki(t, files{"log.md": head + older, "a.md": "# A\n"})
	c := w.connect()
	c.call("record_finding", args{"id": "a", "text": "It holds."})
	shape := regexp.MustCompile(`^` + head + `## \d{4}-\d\d-\d\d\n\n?[*-] .+\n\n` + regexp.QuoteMeta(older) + `$`)
	if !shape.MatchString(w.read("log.md")) {
		t.Errorf("the log became:\n%s", w.read("log.md"))
	}
	if timeline := c.overview().Timeline; len(timeline) != 3 || timeline[0].ID != "a" || timeline[2].Date != "2025-03-01" {
		t.Errorf("the timeline is %v", timeline)
	}
}
