package schema

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// ParseSpec reads JSON. It refuses an unknown key, since to drop one would answer another question.
func ParseSpec(text string) (spec Spec, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&spec); err != nil {
		return Spec{}, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return spec, nil
}

// JSONSchema describes a [Spec] to a model.
func JSONSchema() *jsonschema.Schema {
	spec, err := jsonschema.For[Spec](nil)
	if err != nil {
		panic(err) // a mistake in Spec, which any test meets
	}
	withoutNulls(spec)
	spec.Properties["every"].Enum = choices(append(Steps(), AutoStep))
	spec.Properties["chart_type"].Enum = choices(Charts())
	spec.Properties["measures"].Items.Properties["aggregate"].Enum = choices(Aggregates())
	spec.Properties["filters"].Items.Properties["op"].Enum = choices(Operators())
	return spec
}

// withoutNulls makes each "null or array" an array, since not every host takes two types.
func withoutNulls(s *jsonschema.Schema) {
	for _, property := range s.Properties {
		if property.Items != nil {
			property.Type, property.Types = "array", nil
			withoutNulls(property.Items)
		}
	}
}

func choices[T ~string](names []T) (values []any) {
	for _, name := range names {
		values = append(values, string(name))
	}
	return values
}
