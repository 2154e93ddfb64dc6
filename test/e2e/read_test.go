package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestOddFilesLoad(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{
		"wiki/rule.md":    "---\nHello\n",
		"wiki/string.md":  "---\ntags: one\ntype: memo\n---\n# String\n",
		"wiki/list.md":    "---\ntags: [one, two]\ntype: [memo, note]\n---\n# List\n",
		"wiki/null.md":    "---\ntags:\ntype: null\n---\n# Null\n",
		"wiki/toml.md":    "+++\ntitle = \"From TOML\"\n+++\nText.\n",
		"wiki/windows.md": "\ufeff---\r\ntitle: From Windows\r\n---\r\n# Heading\r\n",
		"wiki/empty.md":   "",
		"wiki/large.md":   "# Large\n\n" + strings.Repeat("x", 64<<10) + strings.Repeat("\n\nA line of prose.", 75_000),
	}).connect()
	for id, title := range map[string]string{
		"rule": "rule", "string": "String", "list": "List", "null": "Null", "toml": "From TOML", "windows": "From Windows", "empty": "empty", "large": "Large",
	} {
		equal(t, "the title of "+id, c.node(id).Title, title)
	}
	contains(t, c.node("rule").Body, "Hello")
	c.finds("hello", "rule")
	c.finds("prose", "large")
	c.finds("toml", "toml")
	equal(t, "nodes with a tag", sorted(decode[hits](t, c.call("search_wiki", args{"tag": "one"})).ids()), []string{"list", "string"})
}

func TestHandEditsShowInTheNextCall(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	c := w.connect()
	for i := range 20 { // edits of one size, within one tick of a coarse clock
		title := fmt.Sprintf("Edit %02d", i)
		w.write("wiki/a.md", "# "+title+"\n")
		equal(t, "title", c.node("a").Title, title)
	}
	w.write("wiki/new/deep/b.md", "See [[a]].\n")
	equal(t, "backlinks after an addition", c.node("a").Backlinks, []ref{{"new/deep/b"}})
	w.rename("wiki/new", "wiki/moved")
	equal(t, "nodes after a rename", c.overview().ids(), []string{"a", "moved/deep/b"})
	w.write("wiki/moved/deep/b.md", "# No link\n")
	equal(t, "backlinks after an edit there", c.node("a").Backlinks, nil)
	w.remove("wiki/a.md")
	c.refusal("read_node", args{"id": "a"})
	must(t, os.RemoveAll(w.path("wiki")))
	w.write("wiki/c.md", "# C\n")
	equal(t, "nodes after the folder is replaced", c.overview().ids(), []string{"c"})
}

func TestMostSpecificRuleWins(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"wiki/a.md": `---
variables: {remote: [Yes, No], version: [1.0, 1.10, 010]}
metrics: {cost: Unknown, risk: Unrated}
rules:
  - {when: {remote: Yes, version: 1.0}, outcomes: {cost: {value: Specific, status: danger}}}
  - {when: {remote: Yes}, outcomes: {cost: {value: Earlier, status: warning}, risk: {value: High, status: danger}}}
  - {when: {version: 010}, outcomes: {cost: {value: Later, status: warning}}}
  - {when: {}, outcomes: {cost: {value: Baseline, status: success}}}
---
`}).connect()
	equal(t, "variables", c.node("a").Variables, variables{"remote": {"Yes", "No"}, "version": {"1.0", "1.10", "010"}})
	for _, test := range [][4]string{
		{"Yes", "1.0", "Specific", "Unrated"}, {"Yes", "1.10", "Earlier", "High"}, {"Yes", "010", "Later", "Unrated"}, {"No", "1.0", "Baseline", "Unrated"},
	} {
		got := decode[node](t, c.call("read_node", args{"id": "a", "settings": settings{"remote": test[0], "version": test[1]}})).Outcomes
		equal(t, "settings and outcomes", [4]string{test[0], test[1], got["cost"].Value, got["risk"].Value}, test)
	}
}

func TestReadOneSection(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"wiki/a.md": playbook}).connect()
	body := decode[node](t, c.call("read_node", args{"id": "a", "section": "Variables"})).Body
	contains(t, body, "Team size")
	lacks(t, body, "walrus", "Broken nights")
	contains(t, c.refusal("read_node", args{"id": "a", "section": "Budget"}), "Budget", "Variables", "Metrics")
}

func TestLongNodeComesInPages(t *testing.T) {
	t.Parallel()
	body := "# Long\n\n" + strings.Repeat("数据库 and some prose.\n", 6000)
	c := newWiki(t, files{"wiki/a.md": body}).connect()
	page := c.node("a")
	equal(t, "paged", page.NextCursor != "", true)
	joined := page.Body
	for page.NextCursor != "" {
		page = decode[node](t, c.call("read_node", args{"id": "a", "cursor": page.NextCursor}))
		joined += page.Body
	}
	equal(t, "the pages, joined", joined, body)
}

func TestOverviewComesInPages(t *testing.T) {
	t.Parallel()
	c := ingested(t, manySources(250)).connect()
	seen := counts{}
	pages := 0
	for arguments := (args{}); arguments["cursor"] != ""; pages++ {
		a := c.call("open_wiki", arguments)
		page := decode[overview](t, a)
		contains(t, a.text, page.NextCursor)
		for _, id := range page.ids() {
			seen[id]++
			equal(t, "listings of "+id, seen[id], 1)
		}
		arguments["cursor"] = page.NextCursor
	}
	equal(t, "nodes listed, and whether paged", []any{len(seen), pages > 1}, []any{250, true})
}

func TestViewRunsNothingFromTheText(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"wiki/a.md": "# A\n\n**Bold** <script>alert(1)</script> [link](javascript:alert(1))\n"}).connect()
	html := decode[struct{ HTML string }](t, c.call("get_node", args{"id": "a"})).HTML
	contains(t, html, "<strong>Bold</strong>")
	lacks(t, html, "<script", "javascript:")
}
