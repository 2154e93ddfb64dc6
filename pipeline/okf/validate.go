package okf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ValidateFields returns an error for each known key of the wrong shape, and for
// a value that could not be written and read back.
func ValidateFields(fields Fields) []Diagnostic {
	return validate(fields, func(...any) int { return 0 })
}

// Validate returns what is wrong with the syntax or the shapes of a file's
// frontmatter, by line.
func (f *File) Validate() []Diagnostic {
	if f.Problem != nil {
		return []Diagnostic{*f.Problem}
	}
	return validate(f.Frontmatter, f.Line)
}

// DeadRules returns an error for each rule that is outside the file's variables.
func (f *File) DeadRules() (found []Diagnostic) {
	variables := f.Frontmatter.Variables()
	for i, entry := range f.Frontmatter.Get(KeyRules).Entries() {
		if err := variables.Check(RuleOf(entry).When); err != nil {
			found = append(found, Diagnostic{
				Severity: SeverityError, Code: "rule-cannot-fire", Line: f.Line(KeyRules, i),
				Message: "this rule cannot fire: " + err.Error(), Remedy: "change its `when`, or remove it",
			})
		}
	}
	return found
}

func validate(fields Fields, lineOf func(steps ...any) int) []Diagnostic {
	var found []Diagnostic
	report := func(message, remedy string, steps ...any) {
		found = append(found, Diagnostic{
			Severity: SeverityError, Code: "invalid-" + Slug(fmt.Sprint(steps[0]), "-"),
			Message: message, Remedy: remedy, Line: lineOf(steps...),
		})
	}
	if err := checkLimits(Map(fields...), 0); err != nil {
		report(err.Error(), "simplify it", "frontmatter")
	}
	for _, field := range fields {
		key, value := field.Key, field.Value
		if value.Kind == KindNull {
			continue
		}
		switch key {
		case KeyID, KeyTitle, KeyWidget, KeyType, KeySubtype:
			if value.Kind == KindMap {
				report("`"+key+"` is a map, not text", "put the value in quotes", key)
			}
		case KeyVariables, KeyMetrics:
			if value.Kind != KindMap && len(value.Entries()) > 0 {
				report("`"+key+"` is not a map", "write one indented `name: value` line for each", key)
			}
			for _, variable := range value.Fields {
				if key == KeyVariables && len(variable.Value.Strings()) == 0 {
					report(fmt.Sprintf("the variable %q has no options", variable.Key), "list them, as in [Low, High]", key, variable.Key)
				}
			}
		case KeyRules, KeyFindings, KeyRelations, KeyPins:
			for i, entry := range value.Entries() {
				if message, remedy := checkEntry(key, entry); message != "" {
					report(message, remedy, key, i)
				}
			}
		}
	}
	return found
}

func checkEntry(key string, entry Value) (message, remedy string) {
	switch {
	case key == KeyFindings && FindingOf(entry).Text == "":
		return "a finding has no text", "give it a `text`"
	case key == KeyRelations && RelationOf(entry).ID == "":
		return "a relation has no id", "give it the `id` of a node"
	case key == KeyPins && (PinOf(entry).Name == "" || PinOf(entry).Spec.Kind != KindMap):
		return "a pinned view needs a `name` and a `spec`", "pin it again with build_view"
	case key != KeyRules:
		return "", ""
	case !isRule(entry):
		return "a rule must be a map whose `when` is a map", "write it as `when: {variable: Option}` and `outcomes`"
	}
	for _, outcome := range entry.Fields.Get("outcomes").Fields {
		if status := outcome.Value.Fields.Text("status"); status != "" && !slices.Contains(Statuses(), status) {
			return fmt.Sprintf("the outcome %q has the status %q", outcome.Key, status), "use " + strings.Join(Statuses(), ", ")
		}
	}
	return "", ""
}

// checkLimits holds a value that did not come from YAML to the parser's limits.
func checkLimits(value Value, depth int) error {
	switch {
	case depth > maxDepth:
		return fmt.Errorf("a value is nested deeper than %d levels", maxDepth)
	case len(value.Fields) > maxKeys:
		return fmt.Errorf("a map has more than %d keys", maxKeys)
	case !utf8.ValidString(value.Text):
		return errors.New("a value is not valid UTF-8")
	}
	for _, item := range value.Items {
		if err := checkLimits(item, depth+1); err != nil {
			return err
		}
	}
	for _, field := range value.Fields {
		if len(field.Key) > maxKeyBytes {
			return fmt.Errorf("a key is longer than %d bytes", maxKeyBytes)
		}
		if err := checkLimits(field.Value, depth+1); err != nil {
			return err
		}
	}
	return nil
}
