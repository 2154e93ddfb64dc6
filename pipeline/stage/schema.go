package stage

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Schemer is a type within a plugin's options that gives its own JSON Schema,
// for what a Go type cannot say: a set of choices, a range, a default, or a
// value that may be written in two ways. A field's `jsonschema:"…"` tag is its
// description, with or without a Schemer.
//
// JSONSchema is called on the zero value. A default in it only documents: a
// missing option still reaches New as the zero value.
type Schemer interface {
	JSONSchema() *jsonschema.Schema
}

// PluginName implements [Plugin].
func (s Stage[Options]) PluginName() string { return s.Name }

// OptionsSchema implements [Plugin].
func (Stage[Options]) OptionsSchema() (string, error) { return schemaOf[Options]() }

// PluginName implements [Plugin].
func (i Importer[Options]) PluginName() string { return i.Name }

// OptionsSchema implements [Plugin].
func (Importer[Options]) OptionsSchema() (string, error) { return schemaOf[Options]() }

// ownMark is the $comment by which a Schemer's schema is known again among the
// inferred ones.
const ownMark = "own"

func schemaOf[Options any]() (string, error) {
	own := map[reflect.Type]*jsonschema.Schema{}
	collectOwn(reflect.TypeFor[Options](), own)
	schema, err := jsonschema.For[Options](&jsonschema.ForOptions{TypeSchemas: own})
	if err != nil {
		return "", fmt.Errorf("its options have no JSON Schema: %w", err)
	}
	agreeWithDecoder(schema)
	text, err := json.Marshal(schema)
	return string(text), err
}

// collectOwn enters every type within t, with its own schema or with nil.
func collectOwn(t reflect.Type, own map[reflect.Type]*jsonschema.Schema) {
	if _, seen := own[t]; seen {
		return
	}
	own[t] = nil
	if schemer, ok := reflect.TypeAssert[Schemer](reflect.New(t)); ok {
		marked := *schemer.JSONSchema()
		marked.Comment = ownMark
		own[t] = &marked
		return
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		collectOwn(t.Elem(), own)
	case reflect.Struct:
		for field := range t.Fields() {
			collectOwn(field.Type, own)
		}
	}
}

// agreeWithDecoder makes inferred options optional, since the decoder leaves a
// missing one at its zero value. What a Schemer requires stays required.
func agreeWithDecoder(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if schema.Comment == ownMark {
		schema.Comment = ""
		// The library adds null to a pointer's types even where there were none,
		// which would allow nothing else.
		if slices.Equal(schema.Types, []string{"null"}) {
			schema.Types = nil
		}
		return
	}
	schema.Required = nil
	agreeWithDecoder(schema.Items)
	agreeWithDecoder(schema.AdditionalProperties)
	for _, property := range schema.Properties {
		agreeWithDecoder(property)
	}
}
