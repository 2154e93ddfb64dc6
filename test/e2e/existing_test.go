package e2e

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestExistingFoldersOpenUntouched(t *testing.T) {
	t.Parallel()
	type existing struct {
		content files
		// The first node has a walrus in it, and the others link to it.
		ids []string
	}
	each(t, map[string]existing{
		"vault": {files{
			".obsidian/app.json": "{}", ".trash/Old.md": "A walrus.\n", "Files/tusk.png": "\x89PNG",
			"People/Ann Lee.md":   "\ufeff---\r\naliases:\r\n  - Annie\r\ntags: person\r\n---\r\nKeeps a walrus. ![[tusk.png]]\r\n",
			"Daily/2026-01-05.md": "Met [[annie#Work|her]].", "Embed.md": "![[Ann Lee]]\n", "Key.md": "---\nwho: \"[[Ann Lee]]\"\n---\n",
		}, []string{"People/Ann Lee", "Daily/2026-01-05", "Embed", "Key"}},
		"docs": {files{
			"guide/README.md": "# Guide\n\nA walrus.\n", "README.md": "# Docs\n\n[Guide](guide/)\n", "node_modules/x/README.md": "A walrus.\n",
			"api/calls.md": "+++\ntitle = \"Calls\"\n+++\nSee [the guide][g].\n\n[g]: ../guide/README.md#top\n",
		}, []string{"guide/README", "README", "api/calls"}},
		"bundle": {files{
			"index.md": "# Index\n\n* [Orders](tables/orders.md)\n", "log.md": "# Update Log\n\n## 2025-03-01\n\n* **Creation**: Began.\n",
			"tables/orders.md":   "---\ntype: Table\ndescription: One row for each walrus sold.\n---\n# Schema\n",
			"metrics/revenue.md": "---\ntype: Metric\n---\nFrom [orders](/tables/orders.md).\n",
		}, []string{"tables/orders", "metrics/revenue"}},
	}, func(t *testing.T, test existing) {
		w := newWiki(t, test.content)
		w.untouched(".", func() {
			c := w.connect()
			equal(t, "nodes", c.overview().ids(), sorted(test.ids))
			equal(t, "backlinks", c.backlinks(test.ids[0]), test.ids[1:])
			equal(t, "unwritten pages", c.overview().gapIDs("unwritten-page"), nil)
			c.finds("walrus", test.ids[0])
			for _, id := range test.ids {
				c.call("get_node", args{"id": id})
			}
			listed, err := c.ListResources(t.Context(), nil)
			must(t, err)
			for _, resource := range listed.Resources {
				_, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: resource.URI})
				must(t, err)
			}
			for _, command := range []string{"check", "gaps", "search"} {
				w.run(0, command)
			}
		})
		equal(t, "a state folder appeared", w.exists(".okfwiki"), false)
	})
}

func TestOpenKnowledgeFormatKeysShowInResultsAndGaps(t *testing.T) {
	t.Parallel()
	c := newWiki(t, files{"orders.md": `---
description: One row for each sale.
tags: [sales]
status: draft
stale_after: 2020-01-01
verified: [{by: "human:ann", at: 2019-01-05T10:00:00Z}]
---
# Orders
`}).connect()
	found := c.call("search_wiki", args{"query": "orders"})
	got := decode[hits](t, found).Results[0]
	got.Section, got.Snippet = "", ""
	equal(t, "the result", got, hit{
		ID: "orders", Title: "Orders", Path: "orders.md", Description: "One row for each sale.",
		Tags: []string{"sales"}, Status: "draft", Stale: true, Trust: "human-reviewed",
	})
	contains(t, found.text, "draft", "stale", "human-reviewed")
	equal(t, "stale nodes", c.overview().gapIDs("stale-node"), []string{"orders"})
}
