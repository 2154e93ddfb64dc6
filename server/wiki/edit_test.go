package wiki

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func TestEdit(t *testing.T) {
	const page = "---\ntags: [a] # mine\n---\n# T\n\nintro\n\n## One\n\n- x\n\n### Sub\ndeep\n\n## Two\nlast"
	tests := []struct {
		name     string
		request  EditRequest
		old, new string
	}{
		{"replace", EditRequest{Old: "intro\n\n## One", New: new("hi\n\n## Uno")}, "intro\n\n## One", "hi\n\n## Uno"},
		{"delete text", EditRequest{Old: "deep", New: new("")}, "deep", ""},
		{"section", EditRequest{Section: "one", Content: new("new")}, "- x\n\n### Sub\ndeep", "new"},
		{"section with its heading", EditRequest{Section: "### Sub", Content: new("### Sub\nnew\n")}, "deep", "new"},
		{"last section", EditRequest{Section: "Two", Content: new("a\nb")}, "last", "a\nb"},
		{"append", EditRequest{Append: "end"}, "last", "last\n\nend\n"},
		{"append to a section", EditRequest{Section: "Sub", Append: "more"}, "deep", "deep\n\nmore"},
		{"append again", EditRequest{Append: "last"}, "last", "last"},
		{"set", EditRequest{Set: map[string]any{"n1": 1e6, "note": "a: b"}}, "mine\n", "mine\nnote: \"a: b\"\nn1: 1000000\n"},
		{"unset", EditRequest{Set: map[string]any{"tags": nil}}, "tags: [a] # mine\n", ""},
	}
	for _, test := range tests {
		for _, eol := range []string{"\n", "\r\n"} {
			t.Run(test.name, func(t *testing.T) {
				f := newFixture(t, tree{"p.md": strings.ReplaceAll(page, "\n", eol)})
				test.request.ID = "p"
				receipt := must(f.Edit(t.Context(), test.request))
				equal(t, "file", f.files()["p.md"], strings.ReplaceAll(strings.Replace(page, test.old, test.new, 1), "\n", eol))
				equal(t, "revision", receipt.Revision, f.read("p").Revision)
			})
		}
	}
}

func TestEditRefusals(t *testing.T) {
	f := newFixture(t, tree{"p.md": "# A\n## N\nx x\n## N\ny\n"})
	stale := f.read("p").Revision
	f.put(tree{"p.md": "# A\n## N\nx x\n## N\nz\n"})
	before := f.files()["p.md"]
	for want, request := range map[string]EditRequest{
		f.read("p").Revision: {Revision: stale, Append: "a"},
		"exactly one of":     {Append: "a", Old: "z", New: new("")},
		"give both":          {Old: "z"},
		"occurs 2 times":     {Old: "x", New: new("")},
		"not in the body":    {Old: "q", New: new("")},
		`"N (2)"`:            {Section: "N", Content: new("")},
		"# A; ## N":          {Section: "Q", Content: new("")},
		"move_node":          {Set: map[string]any{"id": "q"}},
		"record_finding":     {Set: map[string]any{"findings": nil}},
		"ingest owns":        {Set: map[string]any{"widgetId": "x"}},
		"not a map":          {Set: map[string]any{"variables": "x"}},
	} {
		request.ID = "p"
		refused(t, errorOf(f.Edit(t.Context(), request)), want)
	}
	equal(t, "file", f.files()["p.md"], before)
	if _, err := os.Stat(filepath.Join(f.dir, ".okfwiki")); err == nil {
		t.Error("a refusal made the state folder")
	}
}

func TestAChosenTypeIsNoGuessAndStays(t *testing.T) {
	f := newFixture(t, tree{"raw/a.md": "one\n", "raw/b.md": "one too\n"})
	f.ingestAll()
	must(f.Edit(t.Context(), EditRequest{ID: "a", Set: map[string]any{"type": "guessed"}}))
	must(f.Edit(t.Context(), EditRequest{ID: "b", Set: map[string]any{"type": "mine"}}))
	for _, text := range []string{"two\n", "---\ntype: theirs\n---\n"} {
		f.put(tree{"raw/a.md": text, "raw/b.md": text})
		equal(t, "ingest", f.ingestAll(), "2 updated")
		equal(t, "a", f.read("a").Type+f.read("a").Subtype, "guessedtoo")
		equal(t, "b", f.read("b").Type+f.read("b").Subtype, "mine")
		equal(t, "marked as a guess", strings.Contains(f.files()["wiki/a.md"], "guess:"), false)
	}
}

func TestRetract(t *testing.T) {
	const page = "---\nvariables: {v: [a, b]}\n---\n"
	f := newFixture(t, tree{"p.md": page})
	ctx := t.Context()
	outcomes := func(value string) map[string]okf.Outcome {
		return map[string]okf.Outcome{"m": {Value: value, Status: "success"}}
	}
	for _, option := range []string{"a", "b"} {
		must(f.RecordFinding(ctx, FindingRequest{ID: "p", Text: "same", Settings: okf.Settings{"v": option}}))
		must(f.RecordRule(ctx, RuleRequest{ID: "p", Outcomes: outcomes(option)}))
	}
	must(f.Link(ctx, LinkRequest{"p", "q", "needs"}))

	refused(t, errorOf(f.Retract(ctx, RetractRequest{ID: "p", Finding: "same"})), "2 match", "v=a", "v=b")
	refused(t, errorOf(f.Retract(ctx, RetractRequest{ID: "p", Rule: &RulePattern{}})), "2 match")
	refused(t, errorOf(f.Retract(ctx, RetractRequest{ID: "p", Relation: &RelationPattern{ID: "r"}})), "needs q")
	for _, request := range []RetractRequest{
		{Finding: "same", Settings: okf.Settings{"v": "a"}},
		{Finding: "same"},
		{Rule: &RulePattern{Outcomes: outcomes("b")}},
		{Rule: &RulePattern{}},
		{Relation: &RelationPattern{ID: "q"}},
	} {
		request.ID = "p"
		must(f.Retract(ctx, request))
	}
	equal(t, "file", f.files()["p.md"], page)
}

func TestARetractedRuleOfTheSourceStaysOut(t *testing.T) {
	const source = "---\nrelations: [x, y]\n---\n"
	f := newFixture(t, tree{"raw/a.md": source})
	f.ingestAll()
	must(f.Retract(t.Context(), RetractRequest{ID: "a", Relation: &RelationPattern{ID: "x"}}))
	f.put(tree{"raw/a.md": strings.Replace(source, "y]", "y, z]", 1)})
	f.ingestAll()
	relations := f.read("a").Relations
	equal(t, "relations", len(relations) == 2 && relations[0].ID == "y" && relations[1].ID == "z", true)
}

func TestALongNodeComesWholeInPages(t *testing.T) {
	body := "# Top\n" + strings.Repeat("## Part\n"+strings.Repeat("小", 9000)+"\n", 5)
	f := newFixture(t, tree{"p.md": body})
	var joined strings.Builder
	for cursor, more := "", true; more; more = cursor != "" {
		page := must(f.Read(t.Context(), ReadRequest{ID: "p", Cursor: cursor}))
		equal(t, "page is small", len(page.Body) <= pageBodyBytes, true)
		joined.WriteString(page.Body)
		cursor = page.NextCursor
	}
	equal(t, "pages make the body", joined.String() == body, true)
	equal(t, "outline", len(f.read("p").Outline), 6)
}
