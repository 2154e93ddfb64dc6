package schema

import "github.com/google/jsonschema-go/jsonschema"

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
