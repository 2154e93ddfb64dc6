package wiki

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func (f *fixture) search(request SearchRequest) *SearchResults {
	return must(f.Search(f.t.Context(), request))
}

func (r *SearchResults) ids() (ids []string) {
	for _, result := range r.Results {
		ids = append(ids, result.ID)
	}
	return ids
}

// found returns the ids that a query finds, the best first.
func (f *fixture) found(query string) string {
	return strings.Join(f.search(SearchRequest{Query: query}).ids(), " ")
}

func TestSearchTakesWhatPeopleType(t *testing.T) {
	f := newFixture(t, tree{
		"zh.md":      "数据库故障处理流程",
		"rota.md":    "# Rota\nWhoever is on call has the pager. It escalated with urgency at the Café.",
		"sharp.md":   "# Builds\nCI/CD for C# and foo-bar.",
		"plus.md":    "# Compilers\nWe like c++, unclosed or not.",
		"finding.md": "---\nfindings:\n  - text: Quokkas help\n---\n",
		"rule.md":    "---\nrules:\n  - when: {}\n    outcomes: {}\n    note: Mind the wombat\n---\n",
	})
	for query, want := range map[string]string{
		"故障": "zh", "who is on call?": "rota", "CI/CD": "sharp", "C#": "sharp", "c++": "plus", "foo-bar": "sharp", `"unclosed`: "plus",
		"which zeppelin has the pager?": "rota", "escalating": "rota", "cafe": "rota", "urgncy": "rota", "quokka": "finding", "wombat": "rule",
		`NEAR(x:* ^`: "", `""`: "", "\x00\xff": "", "'; DROP TABLE nodes": "",
	} {
		equal(t, query, f.found(query), want)
	}
	equal(t, "the note", strings.Join(f.search(SearchRequest{Query: "urgncy"}).Notes, ""), `No node has "urgncy", so it was corrected to "urgency".`)
}

func TestSearchFilters(t *testing.T) {
	f := newFixture(t, tree{
		"wiki/log.md":        "",
		"wiki/ops/a.md":      "---\ntype: Runbook\ntags: ['#Team/db']\nowner: '[[People/Ann|Annie]]'\nrating: 7.0\nverified: {by: 'human:ann'}\n---\nword",
		"wiki/ops/deep/b.md": "---\ntags: team, other\nowner: [Bo, ann]\ndraft: true\nstatus: draft\nverified: [{by: 'process:x'}]\n---\nword",
		"wiki/opsy/c.md":     "---\nstale_after: 2001-01-01\ngenerated: {by: bot}\n---\nword #inline `a #code`\n```\n#fenced\n```",
	})
	const a, b, c = "ops/a", "ops/deep/b", "opsy/c"
	where := func(key string, value any) SearchRequest { return SearchRequest{Where: map[string]any{key: value}} }
	for _, test := range []struct {
		request SearchRequest
		want    []string
	}{
		{SearchRequest{Type: "runbook"}, []string{a}},
		{SearchRequest{Tag: "#team"}, []string{a, b}},
		{SearchRequest{Tag: "team/DB"}, []string{a}},
		{SearchRequest{Tag: "tea"}, nil},
		{SearchRequest{Tag: "inline"}, []string{c}},
		{where("tags", []any{"code", "fenced"}), nil},
		{SearchRequest{Folder: "ops"}, []string{a, b}},
		{SearchRequest{Folder: "wiki/ops/deep/"}, []string{b}},
		{SearchRequest{Folder: "wiki"}, []string{a, b, c}},
		{SearchRequest{Tag: "team", Where: map[string]any{"owner": "bo"}}, []string{b}},
		{where("Owner", "Ann"), []string{a, b}},
		{where("owner", "[[Bo]]"), []string{b}},
		{where("rating", 7.0), []string{a}},
		{where("draft", true), []string{b}},
		{where("status", "stable"), []string{a, c}},
		{where("status", []any{"draft", "deprecated"}), []string{b}},
		{where("stale", true), []string{c}},
		{where("stale", false), []string{a, b}},
		{where("verified", true), []string{a, b}},
		{where("verified", "human-reviewed"), []string{a}},
		{where("generated.by", "bot"), []string{c}},
	} {
		for _, test.request.Query = range []string{"", "word"} {
			if got := slices.Sorted(slices.Values(f.search(test.request).ids())); !slices.Equal(got, test.want) {
				t.Errorf("%+v found %q, want %q", test.request, got, test.want)
			}
		}
	}
}

func TestSearchResultShowsWhatTheFormatSays(t *testing.T) {
	f := newFixture(t, tree{"a.md": "---\ntype: Metric\ndescription: What we earn\ntags: [finance]\nstatus: deprecated\n" +
		"stale_after: 2001-01-01T00:00:00Z\nverified: {by: 'process:nightly'}\n---\n# Revenue\n## Refunds\nThey are subtracted."})
	results := f.search(SearchRequest{Query: "subtract"})
	if diff := cmp.Diff([]SearchResult{{
		Ref: Ref{"a", "Revenue"}, Type: "Metric", Path: "a.md", Section: "Refunds", Snippet: "They are subtracted.",
		Description: "What we earn", Tags: []string{"finance"}, Status: "deprecated", Stale: true, Trust: "machine-confirmed",
	}}, results.Results); diff != "" {
		t.Error(diff)
	}
	equal(t, "text", results.String(), "Matching nodes: 1\n\nResults:\n"+
		"- a (Revenue), a.md, Metric, deprecated, machine-confirmed, stale, #finance\n  What we earn\n  [Refunds] They are subtracted.\n")
}

func TestSearchPages(t *testing.T) {
	f := newFixture(t, tree{"0.md": ""})
	for i := range 7 {
		name := fmt.Sprint(i, ".md")
		f.put(tree{name: []string{"red fox", "fox red"}[i%2]})
		if err := os.Chtimes(filepath.Join(f.dir, name), time.Time{}, time.Unix(int64(1e9+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	for query, want := range map[string]string{"": "[6 5 4][3 2 1][0]", "fox": "[0 1 2][3 4 5][6]", `"red fox"`: "[0 2 4][6]"} {
		got := ""
		for request := (SearchRequest{Query: query, Limit: 3}); got == "" || request.Cursor != ""; {
			results := f.search(request)
			got, request.Cursor = got+fmt.Sprint(results.ids()), results.NextCursor
		}
		equal(t, "pages of "+query, got, want)
	}
}

func TestSearchRefusals(t *testing.T) {
	f := newFixture(t, nil)
	for want, request := range map[string]SearchRequest{
		"query: it has 2001 bytes": {Query: strings.Repeat("x", 2001)},
		"limit: -1":                {Limit: -1},
		"cursor":                   {Cursor: "x"},
		"outer.inner":              {Where: map[string]any{"a": map[string]any{"b": 1.0}}},
		"allowed: true, false":     {Where: map[string]any{"stale": "soon"}},
	} {
		_, err := f.Search(t.Context(), request)
		refused(t, err, want)
	}
	equal(t, "matches in an empty wiki", f.found("anything"), "")
}

func TestLikelyLinks(t *testing.T) {
	f := newFixture(t, tree{
		"a.md": "# Postgres failover\nPromote the replica when the primary database is lost.",
		"b.md": "# Postgres replicas\nA replica follows the primary database, ready for failover.",
		"c.md": "# Lunch\nThe canteen has soup on Fridays, when the kitchen is open.",
	})
	f.Load()
	equal(t, "like a", fmt.Sprint(f.likelyLinks(f.lookUp("a"))), "[b]")
	equal(t, "like c", fmt.Sprint(f.likelyLinks(f.lookUp("c"))), "[]")
}

func TestAFilterThatNothingPassesIsNamed(t *testing.T) {
	f := newFixture(t, tree{"ops/a.md": "---\ntype: runbook\nowner: Ann\n---\nwords"})
	results := must(f.Search(t.Context(), SearchRequest{Query: "words", Type: "runbok", Folder: "ops", Where: map[string]any{"owner": "Bo"}}))
	equal(t, "notes", strings.Join(results.Notes, " "), `No node has the type "runbok". Types in use: runbook. No node has the owner "Bo".`)
	results = f.search(SearchRequest{Where: map[string]any{"owner": []any{"Bo", "Cy"}}})
	equal(t, "notes", strings.Join(results.Notes, " "), `No node has the owner "Bo or Cy".`)
}

func TestSearchTextHasADescriptionOnce(t *testing.T) {
	f := newFixture(t, tree{"wiki/a.md": "---\ndescription: All about the walrus.\n---\nAll about the walrus.\n\n## Food\n\nClams.\n"})
	equal(t, "repeats", strings.Count(f.search(SearchRequest{Query: "walrus"}).String(), "All about"), 1)
	equal(t, "other snippets", strings.Count(f.search(SearchRequest{Query: "clams"}).String(), "Clams."), 1)
}
