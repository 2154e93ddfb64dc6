package wiki

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Card is a metric with its outcome.
type Card struct {
	Name string `json:"name"`
	okf.Outcome
}

// A RankedRule is a rule in a list whose first match is the winner, which leaves an
// app nothing to do but compare settings.
type RankedRule struct {
	okf.Rule
	variables okf.Variables
	metrics   []Card
}

// MarshalJSON adds the cards that show when the rule wins. They are worked out only
// for the rules of one page, as there are as many as rules times metrics.
func (r RankedRule) MarshalJSON() ([]byte, error) {
	shown := struct {
		okf.Rule
		Cards   []Card `json:"cards"`
		CanFire bool   `json:"can_fire"`
		Problem string `json:"problem,omitempty"`
	}{Rule: r.Rule, Cards: r.cards(), CanFire: true}
	if err := r.variables.Check(r.When); err != nil {
		shown.CanFire, shown.Problem = false, okf.Truncate(err.Error(), maxLineBytes)
	}
	return json.Marshal(shown)
}

// cards has the node's metrics in their order, then any that only the rule names.
func (r RankedRule) cards() []Card {
	cards, others := append([]Card{}, r.metrics...), maps.Clone(r.Outcomes)
	for i, card := range cards {
		if outcome, named := others[card.Name]; named {
			cards[i].Outcome = outcome
			delete(others, card.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		cards = append(cards, Card{name, others[name]})
	}
	return cards
}

func metricCards(fields okf.Fields) (cards []Card) {
	texts := fields.Metrics()
	for _, metric := range fields.Get(okf.KeyMetrics).Fields {
		cards = append(cards, Card{metric.Key, okf.Outcome{Value: texts[metric.Key], Status: okf.StatusNeutral}})
	}
	return cards
}

func rankRules(fields okf.Fields, metrics []Card) (ranked []RankedRule) {
	variables := fields.Variables()
	for _, rule := range fields.RankedRules() {
		ranked = append(ranked, RankedRule{rule, variables, metrics})
	}
	return ranked
}
