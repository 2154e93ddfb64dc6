package classify

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
	"github.com/okfwiki/okfwiki/plugins/classify/learn"
)

const ownTypes = `types:
  note: Anything else
  Runbook:
    path: [ops/**, "*.run.md", "!**/README.md"]
    title: [runbook, 手册, ЖУРНАЛ]
    headings: roll back
    words: [page the on-call, काम]
    subtypes:
      database: {words: [postgres, 数据库]}
      network:
  policy:
    frontmatter: {tags: [HR, legal], approver: }
    path: raw/Legal
    title: [policy, 101]
    words: [must not, employee]
`

func TestRules(t *testing.T) {
	s := stagetest.Start(t, Stage(), ownTypes)
	for _, c := range []struct{ path, text, want string }{
		{"a.md", "# Lunch", "note/ 0.1"},
		{"a.md", "# What is a playbook?", "note/ 0.1"},
		{"OPS/db/a.md", "# Leave policy", "Runbook/ 0.99"},
		{"x/disk.run.md", "", "Runbook/ 0.99"},
		{"ops/README.md", "", "note/ 0.1"},
		{"legal/a.md", "", "policy/ 0.99"},
		{"ops/a.md", "---\nTags: [x, hr]\n---\n", "policy/ 0.99"},
		{"a.md", "---\napprover: Legal\n---\n", "policy/ 0.99"},
		{"a.md", "---\napprover:\ntags: other\n---\n", "note/ 0.1"},
		{"a.md", "# Our POLICIES\n## Roll back", "policy/ 0.9"},
		{"a.md", "# Leave 101", "policy/ 0.9"},
		{"a.md", "# Policyholders", "note/ 0.1"},
		{"a.md", "# Policy runbook", "Runbook/ 0.5"},
		{"a.md", "# 运维手册\n重启数据库。", "Runbook/database 0.9"},
		{"a.md", "# Журнал", "Runbook/ 0.9"},
		{"a.md", "# A\nयह काम है", "Runbook/ 0.7"},
		{"a.md", "# A\nका म", "note/ 0.1"},
		{"a.md", "# A\n## How to roll-back\nEmployees must not.", "Runbook/ 0.8"},
		{"a.md", "# A\n## Roll\n## Back", "note/ 0.1"},
		{"a.md", "# A\nPage the on call. Employees must not.", "policy/ 0.7"},
		{"a.md", strings.Repeat("Filler. ", 5000) + "Page the\non-call.", "Runbook/ 0.7"},
		{"legal/a.md", "---\ntype: RUNBOOK\n---\nPostgres", "/database 0"},
		{"legal/a.md", "---\ntype: [draft, note]\n---\n", "/ 0"},
		{"legal/a.md", "---\ntype: blog\n---\n", "policy/ 0.99"},
		{"a.md", "---\ntype: runbook\nsubtype: mine\n---\nPostgres", "/ 0"},
	} {
		doc := stagetest.Document(c.text)
		doc.Path = "raw/" + c.path
		patch := s.Try(doc).Patch
		if got := fmt.Sprint(describe(patch), " ", patch.Confidence); got != c.want || (len(patch.Set) > 0) != (len(patch.Reasons) > 0) {
			t.Errorf("%s, %.60q: got %s because %q, want %s", c.path, c.text, got, patch.Reasons, c.want)
		}
	}
}

func TestTypesMayBeOnlyNames(t *testing.T) {
	for options, want := range map[string]string{
		"types: [memo, 2024]": "memo/", "types: memo": "memo/", "types:": "concept/", "{types: [memo], default: unsorted}": "unsorted/",
	} {
		if got := describe(stagetest.Start(t, Stage(), options).Run(t, "# Lunch").Patch); got != want {
			t.Errorf("%s gives %s, want %s", options, got, want)
		}
	}
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for options, want := range map[string]string{
		"types: {memo: {titel: a}}":                            "types.memo.titel is not an option",
		"types: {memo: {title: '++'}}":                         `type "memo": title: "++" has no letter`,
		"types: {memo: {subtypes: {a: {path: '[[:nope:]]'}}}}": `type "memo": subtype "a": path: "[[:nope:]]" is not a pattern`,
		"model: '{'": "run `okfwiki train` again",
	} {
		if err := stagetest.Refusal(Stage().New, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", options, err, want)
		}
	}
}

func TestLearnedTypeComesAfterRulesAndWithinTypes(t *testing.T) {
	var examples []stage.Document
	for i := range 4 {
		for _, text := range []string{"type: runbook\n---\n# Restart server", "type: recipe\n---\n# Bake bread"} {
			examples = append(examples, stagetest.Document(fmt.Sprintf("---\n%s %d", text, i)))
		}
	}
	model, _, err := learn.Train(examples)
	if err != nil {
		t.Fatal(err)
	}
	withModel := "model: " + strconv.Quote(model.Text()) + "\n"
	for options, cases := range map[string]map[string]string{
		withModel:            {"# Restart it": "runbook/", "# Bake it": "recipe/", "---\ntype: mine\n---\n# Bake": "/"},
		withModel + ownTypes: {"# Restart it": "Runbook/", "# Bake it": "note/", "# Restart policy": "policy/"},
	} {
		s := stagetest.Start(t, Stage(), options)
		for text, want := range cases {
			if patch := s.Run(t, text).Patch; describe(patch) != want || slices.Contains(patch.Reasons, TrainedOn) {
				t.Errorf("%q is %s because %q, want %s", text, describe(patch), patch.Reasons, want)
			}
		}
		if reasons := s.Run(t, "# Restart server 2").Patch.Reasons; !slices.Contains(reasons, TrainedOn) {
			t.Errorf("an example is not recognised: %q", reasons)
		}
	}
}
