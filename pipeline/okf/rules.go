package okf

import (
	"maps"
	"slices"
)

// StatusNeutral is the status of a metric that no rule speaks of.
const StatusNeutral = "neutral"

// Statuses are those that a rule can give an outcome.
func Statuses() []string { return []string{"success", "warning", "danger"} }

// An Outcome is what a metric shows under some settings.
type Outcome struct {
	Value  string `json:"value"`
	Status string `json:"status"`
}

// A Rule gives outcomes to the settings that match all of When.
type Rule struct {
	When     Settings           `json:"when"`
	Outcomes map[string]Outcome `json:"outcomes"`
	Note     string             `json:"note,omitempty"`
}

// RuleOf reads one entry of `rules`.
func RuleOf(entry Value) Rule {
	rule := Rule{When: textMap(entry.Fields.Get("when")), Outcomes: map[string]Outcome{}, Note: entry.Fields.Text("note")}
	for _, field := range entry.Fields.Get("outcomes").Fields {
		outcome := Outcome{Value: field.Value.Text, Status: StatusNeutral}
		if parts := field.Value.Fields; parts != nil {
			outcome.Value = parts.Text("value")
			if parts.Has("status") {
				outcome.Status = parts.Text("status")
			}
		}
		rule.Outcomes[field.Key] = outcome
	}
	return rule
}

// Value returns the rule as an entry of `rules`.
func (r Rule) Value() Value {
	var outcomes Fields
	for _, metric := range slices.Sorted(maps.Keys(r.Outcomes)) {
		outcome := r.Outcomes[metric]
		outcomes = append(outcomes, Field{metric, Map(Field{"value", Text(outcome.Value)}, Field{"status", Text(outcome.Status)})})
	}
	fields := Fields{{"when", r.When.Value()}, {"outcomes", Map(outcomes...)}}
	if r.Note != "" {
		fields = append(fields, Field{"note", Text(r.Note)})
	}
	return Map(fields...)
}

// Matches reports whether every entry of When equals its setting.
func (r Rule) Matches(settings Settings) bool {
	for name, wanted := range r.When {
		if value, set := settings[name]; !set || value != wanted {
			return false
		}
	}
	return true
}

// Rules reads the `rules` key, leaving out entries that are not rules.
func (f Fields) Rules() []Rule {
	rules := []Rule{}
	for _, entry := range f.Get(KeyRules).Entries() {
		if isRule(entry) {
			rules = append(rules, RuleOf(entry))
		}
	}
	return rules
}

// RankedRules returns the rules so that the first to match is the one that wins:
// the most specific first, and of equals the later.
func (f Fields) RankedRules() []Rule {
	rules := f.Rules()
	slices.Reverse(rules)
	slices.SortStableFunc(rules, func(a, b Rule) int { return len(b.When) - len(a.When) })
	return rules
}

// isRule keeps `when: High` from being read as a rule that always matches.
func isRule(entry Value) bool {
	when := entry.Fields.Get("when").Kind
	return entry.Kind == KindMap && (when == KindMap || when == KindNull)
}

// Metrics reads the `metrics` key.
func (f Fields) Metrics() map[string]string { return textMap(f.Get(KeyMetrics)) }

// Outcomes returns what each metric shows under the settings, and the note of
// the rule that decided.
func (f Fields) Outcomes(settings Settings) (outcomes map[string]Outcome, note string) {
	var winner Rule
	for _, rule := range f.RankedRules() {
		if rule.Matches(settings) {
			winner = rule
			break
		}
	}
	outcomes = map[string]Outcome{}
	for metric, text := range f.Metrics() {
		outcomes[metric] = Outcome{Value: text, Status: StatusNeutral}
	}
	maps.Copy(outcomes, winner.Outcomes)
	return outcomes, winner.Note
}
