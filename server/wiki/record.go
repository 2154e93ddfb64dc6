package wiki

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// FindingRequest records an insight.
type FindingRequest struct {
	ID       string       `json:"id" jsonschema:"The node's id."`
	Text     string       `json:"text" jsonschema:"The insight, in words that stand alone."`
	Settings okf.Settings `json:"settings,omitempty" jsonschema:"The option of each variable under which it was seen."`
	View     string       `json:"view,omitempty" jsonschema:"The name of the node's pinned view in which it was seen."`
}

// RecordFinding adds a finding to a node.
func (w *Wiki) RecordFinding(ctx context.Context, request FindingRequest) (*Receipt, error) {
	if strings.TrimSpace(request.Text) == "" {
		return nil, refuse("text", "it is empty; say what was found")
	}
	if err := checkText("text", request.Text); err != nil {
		return nil, err
	}
	finding := okf.Finding{Date: time.Now().Format(time.DateOnly), Text: request.Text, Settings: request.Settings, By: UserOf(ctx), View: request.View}
	receipt, err := w.rewrite(ctx, "id", request.ID, actionFinding, func(d *draft) error {
		if err := d.fields.Variables().Check(request.Settings); err != nil {
			return refuse("settings", "%v", err)
		}
		if err := checkPinned(d.fields, request.View); err != nil {
			return err
		}
		d.add(okf.KeyFindings, finding.Value(), func(entry okf.Value) bool {
			known := okf.FindingOf(entry)
			return known.Text == finding.Text && known.View == finding.View && maps.Equal(known.Settings, finding.Settings)
		})
		return nil
	})
	return receipt.says("Recorded the finding.", "The node has this finding already."), err
}

// RuleRequest records a rule.
type RuleRequest struct {
	ID       string                 `json:"id" jsonschema:"The node's id."`
	When     okf.Settings           `json:"when" jsonschema:"The option that each named variable must have. Empty makes the baseline rule."`
	Outcomes map[string]okf.Outcome `json:"outcomes" jsonschema:"For each metric, the value to show and its status."`
	Note     string                 `json:"note,omitempty" jsonschema:"Why, in a sentence or two."`
}

func (r RuleRequest) check() error {
	const maxOutcomes = 100
	if len(r.Outcomes) == 0 || len(r.Outcomes) > maxOutcomes {
		return refuse("outcomes", "it has %d metrics; give from 1 to %d, each as {value, status}", len(r.Outcomes), maxOutcomes)
	}
	problems := []error{checkText("note", r.Note)}
	for _, metric := range slices.Sorted(maps.Keys(r.Outcomes)) {
		field, outcome := fmt.Sprintf("outcomes.%.100s", metric), r.Outcomes[metric]
		problems = append(problems, checkLine("outcomes", metric, maxNameBytes), checkText(field+".value", outcome.Value))
		if strings.TrimSpace(metric) == "" || strings.TrimSpace(outcome.Value) == "" {
			problems = append(problems, refuse(field, "a metric needs a name and a value"))
		}
		if !slices.Contains(okf.Statuses(), outcome.Status) {
			problems = append(problems, refuse(field+".status", "%.100q is not a status; allowed: %s", outcome.Status, strings.Join(okf.Statuses(), ", ")))
		}
	}
	return errors.Join(problems...)
}

// RecordRule adds a rule to a node. It supersedes earlier rules with the same
// `when` by coming after them.
func (w *Wiki) RecordRule(ctx context.Context, request RuleRequest) (*Receipt, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	rule := okf.Rule{When: request.When, Outcomes: request.Outcomes, Note: request.Note}
	isSame := func(entry okf.Value) bool { return okf.RuleOf(entry).Value().Equal(rule.Value()) }
	receipt, err := w.rewrite(ctx, "id", request.ID, actionRule, func(d *draft) error {
		if err := d.fields.Variables().Check(request.When); err != nil {
			return refuse("when", "%v", err)
		}
		entries, entry := d.fields.Get(okf.KeyRules).Entries(), rule.Value()
		// A rule that is there but superseded moves to the end, to count again.
		if i := slices.IndexFunc(entries, isSame); i >= 0 && slices.ContainsFunc(entries[i+1:], func(later okf.Value) bool {
			return maps.Equal(okf.RuleOf(later).When, rule.When)
		}) {
			entry, d.fields = entries[i], d.fields.With(okf.KeyRules, okf.List(slices.Delete(slices.Clone(entries), i, i+1)...))
		}
		d.add(okf.KeyRules, entry, isSame)
		return nil
	})
	return receipt.says("Recorded the rule for "+rule.When.String()+".", "The node has this rule already."), err
}

// LinkRequest records a relation.
type LinkRequest struct {
	From string `json:"from" jsonschema:"The id of the node that gets the relation."`
	To   string `json:"to" jsonschema:"The id that it points at. One with no node yet becomes a gap."`
	Type string `json:"type" jsonschema:"How they relate, such as depends-on, refines or contradicts."`
}

// A LinkReceipt acknowledges a relation.
type LinkReceipt struct {
	From string `json:"from"`
	To   string `json:"to"`
	Type string `json:"type"`
	*Receipt
}

// Link adds a typed relation from one node to another.
func (w *Wiki) Link(ctx context.Context, request LinkRequest) (*LinkReceipt, error) {
	relation := okf.Relation{Type: strings.TrimSpace(request.Type), ID: strings.TrimSpace(request.To)}
	switch err := errors.Join(checkLine("type", relation.Type, maxNameBytes), checkLine("to", relation.ID, maxLineBytes)); {
	case err != nil:
		return nil, err
	case relation.Type == "":
		return nil, refuse("type", "it is empty; say how the nodes relate, as in depends-on")
	case relation.ID == "":
		return nil, refuse("to", "it is empty; give the id of a node")
	}
	caveat := ""
	receipt, err := w.rewrite(ctx, "from", request.From, actionLink, func(d *draft) error {
		switch target, missing := w.find("to", relation.ID); {
		case missing != nil:
			caveat = fmt.Sprintf(" It is a gap until that page is written (%v).", missing)
		case target == w.lookUp(request.From):
			return refuse("to", "%q is the node itself; give another node's id", relation.ID)
		default:
			relation.ID = target.ID
		}
		d.add(okf.KeyRelations, relation.Value(), func(entry okf.Value) bool { return okf.RelationOf(entry) == relation })
		return nil
	})
	link := fmt.Sprintf("%q %s %q.%s", receipt.ID, relation.Type, relation.ID, caveat)
	return &LinkReceipt{receipt.ID, relation.ID, relation.Type, receipt.says("Linked: "+link, "Linked already: "+link)}, err
}
