package wiki

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func (t *text) sliders(variables map[string][]string, metrics map[string]string) {
	bulletsByName(t, "Variables", variables, func(options []string) string { return strings.Join(options, " | ") })
	bulletsByName(t, "Metrics", metrics, asIs)
}

func (r Ref) describe() string { return r.ID + " (" + r.Title + ")" }

func describeOutcome(o okf.Outcome) string { return o.Value + " (" + o.Status + ")" }

func describeRule(rule okf.Rule) string {
	var outcomes []string
	for _, metric := range slices.Sorted(maps.Keys(rule.Outcomes)) {
		outcomes = append(outcomes, metric+" = "+describeOutcome(rule.Outcomes[metric]))
	}
	return strings.TrimSpace(fmt.Sprintf("under %s: %s. %s", rule.When, strings.Join(outcomes, "; "), rule.Note))
}

func describeRelation(r okf.Relation) string { return r.Type + " " + r.ID }

func describeFinding(finding okf.Finding) string {
	if finding.By != "" {
		finding.Date += " by " + finding.By
	}
	if finding.View != "" {
		finding.Date += fmt.Sprintf(" in the view %q", finding.View)
	}
	return strings.TrimSpace(fmt.Sprintf("%s under %s: %s", finding.Date, finding.Settings, finding.Text))
}

func (p *Page) String() string {
	var t text
	t.field("id", p.ID)
	t.field("title", p.Title)
	t.field("type", strings.TrimSpace(p.Type+" "+p.Subtype))
	t.field("path", p.Path)
	t.field("revision", p.Revision)
	t.field("other frontmatter", string(p.Frontmatter))
	t.field("problem", p.Problem)
	t.sliders(p.Variables, p.Metrics)
	bulletsByName(&t, "Outcomes under these settings", p.Outcomes, describeOutcome)
	t.field("Note", p.Note)
	bullets(&t, "Rules", p.Rules, describeRule)
	bullets(&t, "Pinned views, with the numbers as they are now", p.Views, PinnedView.describe)
	bullets(&t, "Findings", p.Findings, describeFinding)
	bullets(&t, "Relations", p.Relations, describeRelation)
	bullets(&t, "Backlinks", p.Backlinks, Ref.describe)
	bullets(&t, "Outline (pass one as section)", p.Outline, asIs)
	if p.NextCursor != "" {
		bulletsByName(&t, fmt.Sprintf("This is a part. Call again with cursor %q for more of", p.NextCursor), p.Totals, strconv.Itoa)
	}
	t.line("\nText:\n%s", p.Body)
	return t.String()
}
