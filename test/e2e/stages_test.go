package e2e

import (
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	t.Parallel()
	c := ingested(t, files{
		"raw/a.md": "# What is an error budget?\n\nAn error budget is the failure that a service may have.\n",
		"raw/b.md": "# Database failover runbook\n\n## Step 1\n\nPromote the replica.\n",
		"raw/c.md": "# Platform strategy\n\nA roadmap for long-term investment.\n",
		"raw/d.md": "# The insurance industry\n\n## Market size\n\nRegulation shapes this sector.\n",
		"raw/e.md": "---\ntype: memo\n---\n# Database failover runbook\n",
	}).connect()
	for id, want := range map[string]string{
		"a": "concept/", "b": "pattern-analysis/tactical", "c": "pattern-analysis/strategic", "d": "sector-deepdive/", "e": "memo/",
	} {
		n := c.node(id)
		equal(t, "the type of "+n.Title, n.Type+"/"+n.Subtype, want)
	}
}

func TestVariables(t *testing.T) {
	t.Parallel()
	got := newWiki(t, nil).connect().ingestDocument(args{"content": strings.Join([]string{
		"# Options\n",
		"- **Task Complexity**: Low / Medium / High",
		"* **Status:** [Draft / Under Review / Approved]",
		"- **Role in Story**: [Protagonist / Antagonist / Ally / etc.]",
		"- **Canon level**: [Core / Extended / Flavor — how important is this?]",
		"- **Team size**: 1-5 / 6-20 / 21+",
		"- **Größe**: Klein / Groß",
		"- **规模**: 小 / 中 / 大",
		"- **Docs**: https://example.org/a/b",
		"- **Due**: 10/24/18",
		"- **Rate**: 2 MB/s",
		"- **Unit test**: Write tests for modules / resources so that each behaves as expected",
		"- **Zone**: set `privateDNSZone` / `--private-dns-zone`",
		"\n```\n- **Fenced**: Low / High\n```\n",
	}, "\n")})
	equal(t, "variables", got.Variables, variables{
		"task_complexity": {"Low", "Medium", "High"},
		"status":          {"Draft", "Under Review", "Approved"},
		"role_in_story":   {"Protagonist", "Antagonist", "Ally"},
		"canon_level":     {"Core", "Extended", "Flavor"},
		"team_size":       {"1-5", "6-20", "21+"},
		"größe":           {"Klein", "Groß"},
		"规模":              {"小", "中", "大"},
	})
}

func TestMetricsAreNeverVariables(t *testing.T) {
	t.Parallel()
	got := newWiki(t, nil).connect().ingestDocument(args{"content": `# Support

## Expected outcomes

- **Risk Level**: Low / High

## KPIs

| Measure | Target |
| --- | --- |
| First reply | One hour |

## Staff

- **Lead**: Whoever is on duty
`})
	equal(t, "metrics", got.Metrics, map[string]string{"risk_level": "Low / High", "first_reply": "One hour"})
	equal(t, "variables", got.Variables, nil)
}

func TestWhichFenceIsAWidget(t *testing.T) {
	t.Parallel()
	fence := func(info, code string) string { return "\n```" + info + "\n" + code + "\n```\n" }
	const scripted = "<button>Go</button><script>document.title = 'Go'</script>"
	w := newWiki(t, files{
		"raw/marked.md":   fence("html", "<p>Sample</p>") + fence("html widget", "<p>Chosen</p>"),
		"raw/scripted.md": fence("html", scripted),
		"raw/sample.md":   fence("html", "<p>Sample</p>"),
		"raw/two.md":      fence("html", scripted) + fence("html", scripted),
		"raw/remote.md":   fence("html widget", `<script src="https://example.org/a.js"></script>`),
		"raw/react.md":    fence("jsx widget", "export default () => <p>Hello</p>"),
	})
	got := w.ingest(0)
	equal(t, "widgets", len(w.snapshot("widgets")), 2)
	contains(t, w.read("widgets/Widget_marked.html"), "Chosen")
	contains(t, w.read("widgets/Widget_scripted.html"), scripted)
	contains(t, got.of("raw/remote.md").remarks(), "example.org")
	contains(t, got.of("raw/react.md").remarks(), "jsx")
	equal(t, "remarks on a code sample", got.of("raw/sample.md").Diagnostics, nil)

	w.write("raw/scripted.md", fence("html", "<p>First</p>")+fence("html", "<p>Second</p>"))
	w.ingest(0)
	contains(t, w.read("widgets/Widget_scripted.html"), "First")

	c := w.connect()
	c.ingestDocument(args{"content": "# Sent\n" + fence("html", "<p>First</p>") + fence("html", "<p>Second</p>")})
	contains(t, w.read("widgets/Widget_sent.html"), "First")
	contains(t, c.ingestDocument(args{"content": "# Legacy\n" + fence("jsx", "export default () => <p>Hello</p>")}).remarks(), "jsx")
}

func TestBadConfigStopsTheIngest(t *testing.T) {
	t.Parallel()
	type fault struct{ config, mention string }
	each(t, map[string]fault{
		"stage command":    {"stages:\n  - command: [git, init, ran]\n", "plugin trust"},
		"importer command": {"importers:\n  - command: [git, init, ran]\n", "plugin trust"},
		"unknown stage":    {"stages:\n  - use: clasify\n", "classify"},
		"unknown option":   {"stages:\n  - use: classify\n    options: {fallback: note}\n", "fallback"},
	}, func(t *testing.T, f fault) {
		w := newWiki(t, files{"okfwiki.yaml": f.config, "raw/a.md": playbook, "wiki/b.md": "# B\n"})
		w.untouched(".", func() {
			stdout, stderr := w.run(1, "ingest")
			contains(t, stdout+stderr, f.mention)
			stdout, _ = w.run(1, "check")
			contains(t, stdout, "okfwiki.yaml:", f.mention)
			c := w.connect()
			contains(t, c.refusal("ingest_document", args{"content": "# C\n"}), f.mention)
			equal(t, "a node's title", c.node("b").Title, "B")
		})
	})
}
