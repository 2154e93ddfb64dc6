package taxonomy

import "github.com/google/jsonschema-go/jsonschema"

// JSONSchema describes all that [Types.UnmarshalJSON] accepts.
func (Types) JSONSchema() *jsonschema.Schema {
	types := namesSchema("Your own types: a list of names, or a map from each name to its description and rules")
	types.AdditionalProperties.Properties["subtypes"] = namesSchema("Its subtypes, written as types are")
	return types
}

func namesSchema(description string) *jsonschema.Schema {
	names := textsSchema(description, "object")
	names.AdditionalProperties = scalarSchema("A type's description, or its keys", "object")
	names.AdditionalProperties.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	names.AdditionalProperties.Properties = map[string]*jsonschema.Schema{
		"description": scalarSchema("What the type is for, as a person or a model needs to know it"),
		"frontmatter": {
			Description:          "Frontmatter keys, each with the values that pick the type; with none, any value does",
			Types:                []string{"object", "null"},
			AdditionalProperties: textsSchema(""),
		},
		"path":     textsSchema("Patterns, in gitignore's syntax, for a source's path under raw/"),
		"title":    textsSchema("Words or phrases in the title"),
		"headings": textsSchema("Words or phrases in a heading"),
		"words":    textsSchema("Words or phrases anywhere in the text"),
	}
	return names
}

func textsSchema(description string, also ...string) *jsonschema.Schema {
	texts := scalarSchema(description, append(also, "array")...)
	texts.Items = scalarSchema("")
	return texts
}

// scalarSchema takes numbers and booleans too, since YAML makes them of 101 and true.
func scalarSchema(description string, also ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Description: description, Types: append(also, "string", "number", "boolean", "null")}
}
