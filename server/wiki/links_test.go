package wiki

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEachWayToLink(t *testing.T) {
	links := map[string]string{
		"relative":    "[x](../Team/On%20Call.md#hours)",
		"no-ending":   "[x](<../team/on call>)",
		"rooted":      "[x](/Team/On%20Call.md)",
		"reference":   "[x][r]\n\n[r]: ../Team/On%20Call.md",
		"name":        "[[on call]]",
		"path":        "[[Team/On Call.md#Hours|label]]",
		"embed":       "![[On Call#^block]]",
		"alias":       "[[Pager]]",
		"title":       "[[Carrying the pager]]",
		"frontmatter": "---\nsee: [\"[[On Call]]\"]\n---\n",
		"resource":    "---\nsources: [{resource: Team/On Call.md}]\n---\n",
		"relation":    "---\nrelations: [{type: needs, id: rota}]\n---\n",
	}
	files := tree{
		"Team/On Call.md": "---\nid: rota\naliases: Pager\n---\n# Carrying the pager\n",
		"from/code.md":    "`[[On Call]]`\n\n```\n[[On Call]]\n```\n[x](https://example.org/Team/On%20Call.md)",
	}
	for name, text := range links {
		files["from/"+name+".md"] = text
	}
	backlinks := newFixture(t, files).read("rota").Backlinks
	for _, ref := range backlinks {
		delete(links, strings.TrimPrefix(ref.ID, "from/"))
	}
	if len(links) > 0 || len(backlinks) != len(files)-2 {
		t.Errorf("backlinks are %v, and these are missing: %v", backlinks, links)
	}
}

func TestGaps(t *testing.T) {
	f := newFixture(t, tree{
		"raw/changed.md": "[[hub]]", "raw/clash.md": "[[hub]]",
		"wiki/hub.md":   "---\nvariables: {v: [a]}\n---\n[[Wanted]] `[[Ghost]]` ![[pic.png]] [x](/site/path) [i](index.md)",
		"wiki/dead.md":  "---\nvariables: {v: [a]}\nrules: [{when: {v: b}}]\nfindings: [{text: t, settings: {v: a}}]\nrelations: [nowhere]\n---\n[w](wanted.md)",
		"wiki/old.md":   "---\nstale_after: 2020-01-01\nwidgetId: W\nsource_files: [raw/gone.md]\n---\n[[hub]]",
		"wiki/past.md":  "---\nstatus: deprecated\n---\n[[made]]",
		"wiki/made.md":  "---\ngenerated: {by: agent/1}\n---\n[[past]]",
		"wiki/alone.md": "---\nstale_after: 2999-01-01T00:00:00Z\n---\n",
	})
	f.ingestAll()
	must(f.Edit(t.Context(), EditRequest{ID: "clash", Append: "mine"}))
	f.put(tree{"raw/changed.md": "[[hub]] new", "raw/clash.md": "[[hub]] new"})
	var got []string
	for _, gap := range must(f.Gaps(t.Context(), GapsRequest{Limit: 99})).Gaps {
		got = append(got, fmt.Sprint(gap.Score, " ", gap.Kind, " ", gap.ID))
	}
	want := []string{
		"4 unexplored-variables hub", "3 unwritten-page wanted", "2 dangling-relation nowhere",
		"2 deprecated-node past", "2 unverified-node made", "1 conflicting-source clash",
		"1 rule-cannot-fire dead", "1 unported-widget old", "1 undistilled-findings dead", "1 stale-source changed",
		"1 vanished-source old", "1 stale-node old", "1 unlinked-node alone",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	f.put(tree{"raw/changed.md": "[[hub]]"})
	equal(t, "stale sources once it is put back", must(f.Gaps(t.Context(), GapsRequest{Limit: 1})).GapCounts["stale-source"], 0)
}
