package options

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/google/jsonschema-go/jsonschema"
)

// shownRunes is the most of a value that a message repeats.
const shownRunes = 60

// A path leads to an option, and prints as in types[2].name.
type path []any

func (p path) then(step any) path { return append(slices.Clip(p), step) }

func (p path) String() string {
	if len(p) == 0 {
		return "options"
	}
	var text strings.Builder
	for _, step := range p {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&text, "[%d]", index)
		} else {
			fmt.Fprintf(&text, ".%s", step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func (p path) fault(format string, arguments ...any) Fault {
	return Fault{Path: p, Message: fmt.Sprintf(format, arguments...)}
}

func (d *document) mismatch(s *jsonschema.Schema, value any, at path) Fault {
	fault := at.fault("%s is %s, but must be %s", at, show(value), d.describe(s))
	switch value := value.(type) {
	case string:
		var choices []string
		for _, choice := range s.Enum {
			choices = append(choices, fmt.Sprint(choice))
		}
		fault.Message += didYouMean(value, choices)
	case float64, bool:
		if d.validate(s, show(value)) == nil {
			fault.Message += "; put it in quotes"
		}
	}
	return fault
}

func unknownKey(s *jsonschema.Schema, key string, at path) Fault {
	known := slices.Sorted(maps.Keys(s.Properties))
	known = slices.DeleteFunc(known, func(name string) bool { return isFalse(s.Properties[name]) })
	allowed := slices.Clone(known)
	for _, pattern := range slices.Sorted(maps.Keys(s.PatternProperties)) {
		allowed = append(allowed, "names that match "+pattern)
	}
	if at = at.then(key); len(allowed) == 0 {
		return at.fault("%s is not an option: none is taken here, so remove it", at)
	}
	return at.fault("%s is not an option (allowed: %s)%s", at, strings.Join(allowed, ", "), didYouMean(key, known))
}

// didYouMean offers the nearest of the known words, if one is near.
func didYouMean(word string, known []string) (offer string) {
	least := shownRunes
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		// Two swapped letters are a distance of 2, which a word of 4 letters allows.
		if distance <= min(len(candidate)/2, 2+len(candidate)/10) && distance < least {
			least, offer = distance, fmt.Sprintf("; did you mean %q?", candidate)
		}
	}
	return offer
}

// show writes a value for a message, cut short if it is long.
func show(value any) string {
	if value == nil {
		return "empty"
	}
	text := []rune(literal(value))
	if len(text) > shownRunes {
		return string(text[:shownRunes]) + "…"
	}
	return string(text)
}

func literal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

// innermost drops the library's trail through the schema.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
