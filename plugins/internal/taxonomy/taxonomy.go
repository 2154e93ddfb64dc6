// Package taxonomy is the `types` option that the classify and model stages
// share: an organization's own types and subtypes, and the rules that pick them.
package taxonomy

import (
	"slices"
	"strings"
)

// Types are the types to choose from, in the order written. None means that no
// taxonomy is configured.
type Types []Type

// A Type is a type or a subtype. Any one of its rules is enough to pick it.
type Type struct {
	Name, Description string

	Frontmatter []Property
	// Path holds patterns in gitignore's syntax.
	Path []string
	// Title, Headings and Words hold words and phrases.
	Title, Headings, Words []string

	Subtypes Types
}

// A Property is a frontmatter key with the values that match. With none, any does.
type Property struct {
	Key    string
	Values []string
}

// Default returns the types of a wiki that configures none.
func Default() Types {
	return Types{
		{Name: "concept", Description: "Explains what something is and how it works"},
		{Name: "pattern-analysis", Description: "Says how to act or decide in a situation that recurs", Subtypes: Types{
			{Name: "tactical", Description: "Day-to-day procedures and operations"},
			{Name: "strategic", Description: "Long-term direction and investment"},
		}},
		{Name: "sector-deepdive", Description: "Surveys an industry or a market"},
	}
}

// Find returns the type with this name, in any letter case.
func (t Types) Find(name string) (Type, bool) {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(t, func(candidate Type) bool { return strings.EqualFold(candidate.Name, name) })
	if i < 0 {
		return Type{}, false
	}
	return t[i], true
}

// Names returns the types' names.
func (t Types) Names() []string {
	names := make([]string, len(t))
	for i := range t {
		names[i] = t[i].Name
	}
	return names
}
