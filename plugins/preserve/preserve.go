// Package preserve is the stage that carries over, when a source is ingested
// again, its node's `created` and what was recorded on it: rules, findings,
// relations and pinned views.
package preserve

import (
	"context"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// Stage returns the preserve stage.
func Stage() stage.Stage[stage.NoOptions] {
	return stage.Stage[stage.NoOptions]{
		Name:  "preserve",
		Needs: stage.Frontmatter | stage.Previous,
		New:   func(stage.NoOptions) (stage.Func, error) { return preserve, nil },
	}
}

func preserve(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	var patch stage.Patch
	var kept okf.Fields
	if doc.Previous != nil {
		kept = doc.Previous.Kept
	}
	if kept.Has(okf.KeyCreated) && !doc.Frontmatter.Has(okf.KeyCreated) {
		patch.Set = patch.Set.With(okf.KeyCreated, kept.Get(okf.KeyCreated))
	}
	for _, key := range okf.RecordedKeys() {
		if recorded := entries(kept, key); len(recorded) > 0 {
			patch.Set = patch.Set.With(key, okf.List(okf.Union(entries(doc.Frontmatter, key), recorded)...))
		}
	}
	rules := doc.Frontmatter.Rules()
	if patch.Set.Has(okf.KeyRules) {
		rules = patch.Set.Rules()
	}
	if len(rules) > 0 {
		patch.Diagnostics = checkRules(rules, overlay(doc.Frontmatter.Variables(), kept.Variables()))
	}
	return patch, nil
}

// entries returns a list's entries. A key that is left blank has none.
func entries(fields okf.Fields, key string) []okf.Value {
	if !fields.Has(key) {
		return nil
	}
	return fields.Get(key).Entries()
}

// overlay returns the variables, with the hand-edited ones winning by name.
func overlay(variables, edited okf.Variables) okf.Variables {
	names := make(map[string]bool, len(edited))
	for _, v := range edited {
		names[v.Name] = true
	}
	return append(slices.DeleteFunc(variables, func(v okf.Variable) bool { return names[v.Name] }), edited...)
}

func checkRules(rules []okf.Rule, variables okf.Variables) []okf.Diagnostic {
	var diagnostics []okf.Diagnostic
	for _, rule := range rules {
		if err := variables.Check(rule.When); err != nil {
			diagnostics = append(diagnostics, okf.Diagnostic{
				Severity: okf.SeverityWarning,
				Code:     "rule-cannot-fire",
				Message:  fmt.Sprintf("the rule for %s is kept but cannot fire: %v", rule.When, err),
				Remedy:   "put the variable or option back in the source, or change the rule's `when` or remove the rule",
			})
		}
	}
	return diagnostics
}
