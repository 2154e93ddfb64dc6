package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// describe puts in words what s allows, in a phrase that can follow "must be".
func (d *document) describe(s *jsonschema.Schema) string {
	return cmp.Or(strings.Join(d.forms(s), " or "), "any value")
}

// forms lists the ways in which a value for s can be written. Null is left out,
// as it only stands for a missing option.
func (d *document) forms(s *jsonschema.Schema) (forms []string) {
	if s == nil {
		return nil
	}
	s = d.definition(s)
	switch {
	case s.Const != nil:
		return []string{literal(*s.Const)}
	case len(s.Enum) > 0:
		choices := make([]string, len(s.Enum))
		for i, choice := range s.Enum {
			choices[i] = literal(choice)
		}
		return []string{"one of " + strings.Join(choices, ", ")}
	case len(types(s)) == 0 && len(alternatives(s)) > 0:
		for _, alternative := range alternatives(s) {
			forms = append(forms, d.forms(alternative)...)
		}
		return slices.Compact(forms)
	}
	kinds := kindsOf(s)
	for _, kind := range []string{"boolean", "integer", "number", "string", "array", "object"} {
		noun, limits := d.phrase(s, kind)
		if slices.Contains(kinds, kind) || len(kinds) == 0 && limits != "" && kind != "integer" {
			forms = append(forms, noun+limits)
		}
	}
	return forms
}

// kindsOf returns the types of s that are worth naming. Where every scalar will
// do, that is only text, which needs no quotes then.
func kindsOf(s *jsonschema.Schema) []string {
	kinds := types(s)
	anyScalar := slices.Contains(kinds, "string") && slices.Contains(kinds, "number") && slices.Contains(kinds, "boolean")
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool {
		return kind == "null" || anyScalar && (kind == "number" || kind == "boolean")
	})
}

// phrase names a JSON type as a writer of YAML would, with the limits that s sets on it.
func (d *document) phrase(s *jsonschema.Schema, kind string) (noun, limits string) {
	switch kind {
	case "boolean":
		return "true or false", ""
	case "integer":
		return "a whole number", numberRange(s)
	case "number":
		return "a number", numberRange(s)
	case "string":
		if limits = size(s.MinLength, s.MaxLength, "characters"); s.Pattern != "" {
			limits += " that matches " + s.Pattern
		}
		return "text", limits
	case "array":
		if noun = "a list"; s.Items != nil && slices.Equal(kindsOf(d.definition(s.Items)), []string{"string"}) {
			noun += " of texts"
		}
		if limits = size(s.MinItems, s.MaxItems, "entries"); s.UniqueItems {
			limits += " without repeats"
		}
		return noun, limits
	}
	return "a mapping", size(s.MinProperties, s.MaxProperties, "keys")
}

func numberRange(s *jsonschema.Schema) string {
	if s.Minimum != nil && s.Maximum != nil {
		return fmt.Sprintf(" from %s to %s", literal(s.Minimum), literal(s.Maximum))
	}
	var bounds []string
	words := []string{" of at least ", " above ", " of at most ", " below "}
	for i, bound := range []*float64{s.Minimum, s.ExclusiveMinimum, s.Maximum, s.ExclusiveMaximum} {
		if bound != nil {
			bounds = append(bounds, words[i]+literal(bound))
		}
	}
	return strings.Join(bounds, " and")
}

func size(least, most *int, unit string) string {
	switch {
	case least != nil && most != nil:
		return fmt.Sprintf(" with %d to %d %s", *least, *most, unit)
	case most != nil:
		return fmt.Sprintf(" with at most %d %s", *most, unit)
	case least == nil || *least == 0:
		return ""
	case *least == 1:
		return " (not empty)"
	}
	return fmt.Sprintf(" with at least %d %s", *least, unit)
}
