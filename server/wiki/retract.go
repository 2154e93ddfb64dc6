package wiki

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// RetractRequest names one finding, rule, relation or pinned view, as read_node gave it.
type RetractRequest struct {
	ID       string           `json:"id" jsonschema:"The node's id."`
	Finding  string           `json:"finding,omitempty" jsonschema:"The text of the finding to take back."`
	Settings okf.Settings     `json:"settings,omitempty" jsonschema:"That finding's settings, if several have the text."`
	Rule     *RulePattern     `json:"rule,omitempty" jsonschema:"The rule to take back."`
	Relation *RelationPattern `json:"relation,omitempty" jsonschema:"The relation to take back."`
	View     *string          `json:"view,omitempty" jsonschema:"The name of the view to unpin or, with finding, that finding's view."`
}

// A RulePattern is as much of a rule as tells it from the others.
type RulePattern struct {
	When     okf.Settings           `json:"when"`
	Outcomes map[string]okf.Outcome `json:"outcomes,omitempty" jsonschema:"Needed if several rules have this when."`
	Note     string                 `json:"note,omitempty"`
}

// A RelationPattern is as much of a relation as tells it from the others.
type RelationPattern struct {
	ID   string `json:"id" jsonschema:"The id that it points at."`
	Type string `json:"type,omitempty" jsonschema:"Needed if there are several to that id."`
}

// A retraction picks entries from one of a node's lists.
type retraction struct {
	field, key string
	matches    func(okf.Value) bool
	describe   func(okf.Value) string
}

func (r RetractRequest) retractions() (asked []retraction) {
	if r.Finding != "" {
		asked = append(asked, retraction{"finding", okf.KeyFindings, func(entry okf.Value) bool {
			finding := okf.FindingOf(entry)
			return strings.TrimSpace(finding.Text) == strings.TrimSpace(r.Finding) &&
				(r.Settings == nil || maps.Equal(finding.Settings, r.Settings)) && (r.View == nil || finding.View == *r.View)
		}, func(entry okf.Value) string { return describeFinding(okf.FindingOf(entry)) }})
	} else if r.View != nil && *r.View != "" {
		name := func(entry okf.Value) string { return okf.PinOf(entry).Name }
		asked = append(asked, retraction{"view", okf.KeyPins, func(entry okf.Value) bool { return name(entry) == *r.View }, name})
	}
	if p := r.Rule; p != nil {
		asked = append(asked, retraction{"rule", okf.KeyRules, func(entry okf.Value) bool {
			rule := okf.RuleOf(entry)
			return maps.Equal(rule.When, p.When) && (p.Outcomes == nil || maps.Equal(rule.Outcomes, p.Outcomes)) && (p.Note == "" || p.Note == rule.Note)
		}, func(entry okf.Value) string { return describeRule(okf.RuleOf(entry)) }})
	}
	if p := r.Relation; p != nil {
		asked = append(asked, retraction{"relation", okf.KeyRelations, func(entry okf.Value) bool {
			relation := okf.RelationOf(entry)
			return okf.Fold(relation.ID) == okf.Fold(p.ID) && (p.Type == "" || p.Type == relation.Type)
		}, func(entry okf.Value) string { return describeRelation(okf.RelationOf(entry)) }})
	}
	return asked
}

// Retract takes one finding, rule, relation or pinned view off a node.
func (w *Wiki) Retract(ctx context.Context, request RetractRequest) (*Receipt, error) {
	asked := request.retractions()
	if len(asked) != 1 {
		return nil, refuse("arguments", "give exactly one of finding, rule, relation and view")
	}
	receipt, err := w.rewrite(ctx, "id", request.ID, "retract", asked[0].apply)
	return receipt.says("Retracted the "+asked[0].field+".", ""), err
}

func (r retraction) apply(d *draft) error {
	entries := d.fields.Get(r.key).Entries()
	matched := slices.DeleteFunc(slices.Clone(entries), func(entry okf.Value) bool { return !r.matches(entry) })
	switch {
	case len(entries) == 0:
		return refuse(r.field, "the node has no %s", r.key)
	case len(matched) == 0:
		return refuse(r.field, "the node has no such %s; it has: %s", r.field, r.list(entries))
	case slices.ContainsFunc(matched, func(entry okf.Value) bool { return !entry.Equal(matched[0]) }):
		return refuse(r.field, "%d match, so say more of the one you mean: %s", len(matched), r.list(matched))
	}
	if left := slices.DeleteFunc(slices.Clone(entries), r.matches); len(left) > 0 {
		d.fields = d.fields.With(r.key, okf.List(left...))
	} else {
		d.fields = d.fields.Without(r.key)
	}
	return nil
}

func (r retraction) list(entries []okf.Value) string {
	var t text
	for _, entry := range entries {
		if t.Len() > pageListBytes {
			t.line("and more, which read_node lists")
			break
		}
		t.line("- %s", okf.Truncate(okf.OneLine(r.describe(entry)), maxNameBytes))
	}
	return "\n" + t.String()
}
