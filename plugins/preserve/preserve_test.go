package preserve

import (
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/testdoc"
)

func fields(t *testing.T, yaml string) okf.Fields {
	t.Helper()
	f, err := okf.ParseYAML(yaml)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func reingest(t *testing.T, source, kept string) stage.Patch {
	t.Helper()
	doc := &stage.Document{Frontmatter: fields(t, source), Previous: &stage.Node{Kept: fields(t, kept)}}
	return testdoc.Start(t, Stage(), stage.NoOptions{})(doc)
}

func TestKeeps(t *testing.T) {
	for name, tt := range map[string]struct{ source, kept, want string }{
		"nothing":         {"findings: [a]", "", ""},
		"created":         {"created:", "created: 2020-01-02", "created: 2020-01-02"},
		"own created":     {"created: 2021-03-04", "created: 2020-01-02", ""},
		"all three lists": {"", "{rules: [{when: {}}], findings: [a], relations: [{id: b}]}", "{rules: [{when: {}}], findings: [a], relations: [{id: b}]}"},
		"own first":       {"findings: [b, c]", "findings: [a, b]", "findings: [b, c, a]"},
		"key order":       {"relations: [{type: uses, id: 1}]", `relations: [{id: "1", type: uses}]`, "relations: [{type: uses, id: 1}]"},
		"not a list":      {"findings: a", "findings: [b]", "findings: [a, b]"},
		"blank":           {`findings: ""`, "findings: [b]", "findings: [b]"},
		"variables":       {"", "variables: {size: [S, L]}", ""},
	} {
		if got := reingest(t, tt.source, tt.kept).Set; !okf.Map(got...).Equal(okf.Map(fields(t, tt.want)...)) {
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
			patch := reingest(t, tt.source, rule+tt.edited)
			if len(patch.Set.Rules()) != 1 {
				t.Errorf("the rule was not kept: %v", patch.Set)
			}
			want := "warning rule-cannot-fire:0"
			if tt.reason == "" {
				want = ""
			}
			if got := strings.Join(testdoc.Reported(patch), ", "); got != want {
				t.Fatalf("reported %q, want %q", got, want)
			}
			for _, d := range patch.Diagnostics {
				if !strings.Contains(d.Message, "size=L") || !strings.Contains(d.Message, tt.reason) || d.Remedy == "" {
					t.Errorf("%q lacks the rule, the reason or the remedy", d)
				}
			}
		})
	}
}

func TestFirstIngestChecksOwnRules(t *testing.T) {
	patch := testdoc.Start(t, Stage(), stage.NoOptions{})(testdoc.New("---\nrules: [{when: {size: L}}]\n---\n"))
	if len(patch.Set) != 0 || len(patch.Diagnostics) != 1 {
		t.Errorf("got %+v, want only a warning", patch)
	}
}
