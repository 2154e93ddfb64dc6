package main

import (
	"slices"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestRowsBecomeVariables(t *testing.T) {
	result := stagetest.Start(t, plugin, "{options_column: Values, separator: /}").Run(t, `# On call

| Values | Why | **variable** |
| --- | --- | --- |
| Small / *Large* / Small | Load | Team size |
| Always | | Pager |
| Yes / No | | Team size |
| A / B |

| Metric | Values |
| --- | --- |
| Cost | Low / High |
`)
	if got := result.Frontmatter.Get(okf.KeyVariables); !got.Equal(okf.Map(okf.Field{Key: "team_size", Value: okf.Texts("Small", "Large")})) {
		t.Errorf("the variables are %s", got)
	}
	want := []string{"warning unusable-variable:6", "warning unusable-variable:7", "warning unusable-variable:8"}
	if got := result.Reported(); !slices.Equal(got, want) {
		t.Errorf("it reported %q, want %q", got, want)
	}
}

func TestTheSourcesOwnVariablesStay(t *testing.T) {
	result := stagetest.Start(t, plugin, "").Run(t, "---\nvariables: {risk: [Low, High]}\n---\n| Variable | Options |\n|-|-|\n| Size | S, L |\n")
	if len(result.Patch.Set) != 0 {
		t.Errorf("it sets %v", result.Patch.Set)
	}
}
