package preserve

import (
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func fields(t *testing.T, yaml string) okf.Fields {
	t.Helper()
	f, err := okf.ParseYAML(yaml)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func reingest(t *testing.T, source, kept string) stagetest.Result {
	t.Helper()
	doc := stage.Document{Frontmatter: fields(t, source), Previous: &stage.Node{Kept: fields(t, kept)}}
	return stagetest.Start(t, Stage(), "").Try(doc)
}

func TestKeeps(t *testing.T) {
	for name, tt := range map[string]struct{ source, kept, want string }{
		"nothing":      {"findings: [a]", "", ""},
		"created":      {"created:", "created: 2020-01-02", "created: 2020-01-02"},
		"own created":  {"created: 2021-03-04", "created: 2020-01-02", ""},
		"three lists":  {"", "{rules: [{when: {}}], findings: [a], relations: [{id: b}]}", "{rules: [{when: {}}], findings: [a], relations: [{id: b}]}"},
		"pinned views": {"", "pinned_views: [{name: a, spec: {limit: 5}}]", "pinned_views: [{name: a, spec: {limit: 5}}]"},
		"own first":    {"findings: [b, c]", "findings: [a, b]", "findings: [b, c, a]"},
		"key order":    {"relations: [{type: uses, id: 1}]", `relations: [{id: "1", type: uses}]`, "relations: [{type: uses, id: 1}]"},
		"not a list":   {"findings: a", "findings: [b]", "findings: [a, b]"},
		"blank":        {`findings: ""`, "findings: [b]", "findings: [b]"},
		"variables":    {"", "variables: {size: [S, L]}", ""},
	} {
		if got := reingest(t, tt.source, tt.kept).Patch.Set; !okf.Map(got...).Equal(okf.Map(fields(t, tt.want)...)) {
			t.Errorf("%s: got\n%swant %s", name, okf.Render(got, ""), tt.want)
		}
	}
}

func TestRuleThatCannotFire(t *testing.T) {
	const rule = "rules: [{when: {size: L, risk: Low}}]\n"
	for name, tt := range map[string]struct{ source, edited, reason string }{
		"fires":         {"variables: {size: [S, L], risk: [Low]}", "", ""},
		"option gone":   {"variables: {size: [S, M], risk: [Low]}", "", "allowed: S, M"},
		"variable gone": {"variables: {size: [S, L]}", "", `"risk" is not a variable`},
		"added by hand": {"variables: {size: [S], risk: [Low]}", "variables: {size: [S, L]}", ""},
		"cut by hand":   {"variables: {size: [S, L], risk: [Low]}", "variables: {size: [S]}", "allowed: S"},
	} {
		t.Run(name, func(t *testing.T) {
			result := reingest(t, tt.source, rule+tt.edited)
			if len(result.Patch.Set.Rules()) != 1 {
				t.Errorf("the rule was not kept: %v", result.Patch.Set)
			}
			want := "warning rule-cannot-fire:0"
			if tt.reason == "" {
				want = ""
			}
			if got := strings.Join(result.Reported(), ", "); got != want {
				t.Fatalf("reported %q, want %q", got, want)
			}
			for _, d := range result.Diagnostics {
				if !strings.Contains(d.Message, "size=L") || !strings.Contains(d.Message, tt.reason) || d.Remedy == "" {
					t.Errorf("%q lacks the rule, the reason or the remedy", d)
				}
			}
		})
	}
}

func TestFirstIngestChecksOwnRules(t *testing.T) {
	result := stagetest.Start(t, Stage(), "").Run(t, "---\nrules: [{when: {size: L}}]\n---\n")
	if len(result.Patch.Set) != 0 || len(result.Diagnostics) != 1 {
		t.Errorf("got %+v, want only a warning", result)
	}
}
