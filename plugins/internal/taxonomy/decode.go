package taxonomy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// UnmarshalJSON reads a map from names to types, or a list of names.
func (t *Types) UnmarshalJSON(text []byte) error {
	// JSON is YAML, and this parser keeps the order of keys and the spelling of numbers.
	fields, err := okf.ParseYAML("types: " + string(text))
	if err == nil {
		*t, err = decodeTypes(fields.Get("types"), "type")
	}
	return err
}

// decodeTypes decodes the types or the subtypes, as noun says.
func decodeTypes(value okf.Value, noun string) (Types, error) {
	entries := value.Fields
	if value.Kind != okf.KindMap {
		names, err := decodeTexts(value)
		if err != nil {
			return nil, fmt.Errorf("%ss must be a list of names, or a map from each name to its description and rules", noun)
		}
		for _, name := range names {
			entries = append(entries, okf.Field{Key: name})
		}
	}
	var types Types
	for _, entry := range entries {
		t := Type{Name: strings.TrimSpace(entry.Key)}
		if t.Name == "" {
			return nil, fmt.Errorf("a %s has no name", noun)
		}
		if first, taken := types.Find(t.Name); taken {
			return nil, fmt.Errorf("%s %q repeats %q: letter case does not tell names apart", noun, t.Name, first.Name)
		}
		if err := t.decode(entry.Value, noun); err != nil {
			return nil, fmt.Errorf("%s %q: %w", noun, t.Name, err)
		}
		types = append(types, t)
	}
	return types, nil
}

func (t *Type) decode(value okf.Value, noun string) error {
	switch value.Kind {
	case okf.KindList:
		return errors.New("it is a list; give a description, or keys such as `words:` with the list under one")
	case okf.KindText, okf.KindLiteral:
		t.Description = value.Text
	}
	for _, field := range value.Fields {
		if err := t.decodeKey(field, noun); err != nil {
			return fmt.Errorf("%s: %w", field.Key, err)
		}
	}
	return nil
}

func (t *Type) decodeKey(field okf.Field, noun string) (err error) {
	switch field.Key {
	case "description":
		if !field.Value.IsScalar() {
			return errors.New("must be text")
		}
		t.Description = strings.Join(field.Value.Strings(), "")
	case "frontmatter":
		t.Frontmatter, err = decodeProperties(field.Value)
	case "path":
		t.Path, err = decodeTexts(field.Value)
	case "title":
		t.Title, err = decodeTexts(field.Value)
	case "headings":
		t.Headings, err = decodeTexts(field.Value)
	case "words":
		t.Words, err = decodeTexts(field.Value)
	case "subtypes":
		if noun != "type" {
			return errors.New("a subtype has no subtypes of its own")
		}
		t.Subtypes, err = decodeTypes(field.Value, "subtype")
	default:
		return errors.New("no such key; the keys are description, frontmatter, path, title, headings, words and subtypes")
	}
	return err
}

func decodeProperties(value okf.Value) ([]Property, error) {
	if value.Kind != okf.KindMap && value.Kind != okf.KindNull {
		return nil, errors.New("must map keys to values, as in {tags: runbook}")
	}
	var properties []Property
	for _, field := range value.Fields {
		values, err := decodeTexts(field.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field.Key, err)
		}
		properties = append(properties, Property{field.Key, values})
	}
	return properties, nil
}

func decodeTexts(value okf.Value) ([]string, error) {
	if slices.ContainsFunc(value.Entries(), func(entry okf.Value) bool { return !entry.IsScalar() }) {
		return nil, errors.New("must be text or a list of texts; quote any that has a colon or a bracket")
	}
	return value.Strings(), nil
}
