// Package options checks a plugin's options against the JSON Schema that the
// plugin describes, and turns that schema into a reference table.
//
// A schema is of draft 2020-12 or draft 7. It may refer to its own parts by
// JSON pointer, and to nothing else: nothing is ever fetched.
package options

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Fault is one wrong option.
type Fault struct {
	// Path leads to the option through string keys and int indexes. For a
	// missing option it leads to the mapping that lacks it, and it is empty for
	// a fault of the whole.
	Path []any
	// Message names the option, its value and what is allowed.
	Message string
}

// Check returns every fault of the options, in a fixed order. No options at all
// count as an empty mapping. An empty schema accepts everything, and a broken
// one is a single fault.
func Check(schemaJSON, optionsJSON []byte) []Fault {
	if len(bytes.TrimSpace(schemaJSON)) == 0 {
		return nil
	}
	d, err := parse(schemaJSON)
	if err != nil {
		return []Fault{{Message: fmt.Sprintf("the plugin's schema of its options is broken, which its author must mend: %v", err)}}
	}
	var options any
	if len(optionsJSON) > 0 {
		if err := json.Unmarshal(optionsJSON, &options); err != nil {
			return []Fault{{Message: fmt.Sprintf("the options are not JSON: %v", err)}}
		}
	}
	if options == nil {
		options = map[string]any{}
	}
	return d.faults(d.root, options, nil)
}

// faults says where and why s refuses a value. The library alone decides
// whether it does.
func (d *document) faults(s *jsonschema.Schema, value any, at path) []Fault {
	if s == nil {
		return nil
	}
	refusal := d.validate(s, value)
	if refusal == nil {
		return nil
	}
	var faults []Fault
	if !withinLimits(s, value) {
		faults = append(faults, d.mismatch(s, value, at))
	}
	switch value := value.(type) {
	case map[string]any:
		faults = append(faults, d.mappingFaults(s, value, at)...)
	case []any:
		faults = append(faults, d.listFaults(s, value, at)...)
	}
	for _, other := range slices.Concat(s.AllOf, []*jsonschema.Schema{d.target(s), d.consequence(s, value)}) {
		faults = append(faults, d.faults(other, value, at)...)
	}
	faults = append(faults, d.alternativeFaults(s, value, at)...)
	if len(faults) == 0 {
		return []Fault{at.fault("%s is %s, which is not allowed (%v)", at, show(value), innermost(refusal))}
	}
	return faults
}

// withinLimits judges a value by those keywords of s that describe puts in words.
func withinLimits(s *jsonschema.Schema, value any) bool {
	limits := jsonschema.Schema{
		Types: types(s), Enum: s.Enum, Const: s.Const,
		Minimum: s.Minimum, Maximum: s.Maximum, ExclusiveMinimum: s.ExclusiveMinimum, ExclusiveMaximum: s.ExclusiveMaximum,
		MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern,
		MinItems: s.MinItems, MaxItems: s.MaxItems, UniqueItems: s.UniqueItems,
		MinProperties: s.MinProperties, MaxProperties: s.MaxProperties,
	}
	return validateAlone(&limits, value) == nil
}

func (d *document) mappingFaults(s *jsonschema.Schema, mapping map[string]any, at path) (faults []Fault) {
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		if s.PropertyNames != nil && d.validate(s.PropertyNames, key) != nil {
			faults = append(faults, at.then(key).fault("the name of %s must be %s", at.then(key), d.describe(s.PropertyNames)))
		}
		for _, property := range schemasOfKey(s, key) {
			if isFalse(property) {
				faults = append(faults, unknownKey(s, key, at))
			} else {
				faults = append(faults, d.faults(property, mapping[key], at.then(key))...)
			}
		}
	}
	for _, key := range s.Required {
		if _, given := mapping[key]; !given {
			faults = append(faults, at.fault("%s is missing, and must be %s", at.then(key), d.describe(s.Properties[key])))
		}
	}
	return faults
}

func schemasOfKey(s *jsonschema.Schema, key string) (schemas []*jsonschema.Schema) {
	if property := s.Properties[key]; property != nil {
		schemas = append(schemas, property)
	}
	for _, pattern := range slices.Sorted(maps.Keys(s.PatternProperties)) {
		if matched, _ := regexp.MatchString(pattern, key); matched { // parse has compiled it
			schemas = append(schemas, s.PatternProperties[pattern])
		}
	}
	if len(schemas) == 0 && s.AdditionalProperties != nil {
		schemas = append(schemas, s.AdditionalProperties)
	}
	return schemas
}

// isFalse reports whether s is the schema `false`, which the library holds as
// the negation of the empty one.
func isFalse(s *jsonschema.Schema) bool { return s.Not != nil && reflect.ValueOf(*s.Not).IsZero() }

func (d *document) listFaults(s *jsonschema.Schema, list []any, at path) (faults []Fault) {
	leading := slices.Concat(s.PrefixItems, s.ItemsArray)
	for i, entry := range list {
		schema := s.Items
		if i < len(leading) {
			schema = leading[i]
		}
		faults = append(faults, d.faults(schema, entry, at.then(i))...)
	}
	return faults
}

// consequence returns the `then` or the `else` that applies to a value, or nil.
func (d *document) consequence(s *jsonschema.Schema, value any) *jsonschema.Schema {
	switch {
	case s.If == nil:
		return nil
	case d.validate(s.If, value) == nil:
		return s.Then
	}
	return s.Else
}

// alternativeFaults explains a value that fits no alternative by the one that
// comes closest: of the value's own shape, and with the fewest faults inside.
func (d *document) alternativeFaults(s *jsonschema.Schema, value any, at path) (fewest []Fault) {
	for _, alternative := range alternatives(s) {
		faults := d.faults(alternative, value, at)
		if len(faults) == 0 {
			return nil
		}
		if withinLimits(d.definition(alternative), value) && (fewest == nil || len(faults) < len(fewest)) {
			fewest = faults
		}
	}
	if fewest == nil && len(alternatives(s)) > 0 && withinLimits(s, value) {
		return []Fault{d.mismatch(s, value, at)}
	}
	return fewest
}
