package options

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// selfURI names the plugin's schema, so that a part of it can be referred to.
const selfURI = "okfwiki://options/schema"

// A document is a plugin's whole schema, any part of which can judge a value.
// The library only tells the first thing that is wrong with the whole.
type document struct {
	root     *jsonschema.Schema
	byRef    map[string]*jsonschema.Schema // as in "#/$defs/rule"
	refOf    map[*jsonschema.Schema]string
	resolved map[*jsonschema.Schema]*jsonschema.Resolved
}

func parse(schemaJSON []byte) (*document, error) {
	d := &document{
		root:     new(jsonschema.Schema),
		byRef:    map[string]*jsonschema.Schema{},
		refOf:    map[*jsonschema.Schema]string{},
		resolved: map[*jsonschema.Schema]*jsonschema.Resolved{},
	}
	if err := json.Unmarshal(schemaJSON, d.root); err != nil {
		return nil, err
	}
	d.index("#", d.root)
	finished := map[*jsonschema.Schema]bool{}
	for s := range d.refOf {
		if err := d.checkRefs(s, finished); err != nil {
			return nil, err
		}
	}
	// The library tells of a draft that it does not know only when it validates.
	blank := jsonschema.Schema{Schema: d.root.Schema}
	if err := validateAlone(&blank, nil); err != nil {
		return nil, err
	}
	_, err := d.root.Resolve(nil)
	return d, err
}

func (d *document) index(ref string, s *jsonschema.Schema) {
	if s == nil {
		return
	}
	// Without ids, the library finds for a reference the same part as we do.
	s.ID = ""
	d.byRef[ref], d.refOf[s] = s, ref
	for keyword, child := range map[string]*jsonschema.Schema{
		"items": s.Items, "additionalItems": s.AdditionalItems, "contains": s.Contains, "unevaluatedItems": s.UnevaluatedItems,
		"additionalProperties": s.AdditionalProperties, "propertyNames": s.PropertyNames, "unevaluatedProperties": s.UnevaluatedProperties,
		"not": s.Not, "if": s.If, "then": s.Then, "else": s.Else,
	} {
		d.index(ref+"/"+keyword, child)
	}
	for keyword, children := range map[string][]*jsonschema.Schema{
		"prefixItems": s.PrefixItems, "items": s.ItemsArray, "allOf": s.AllOf, "anyOf": s.AnyOf, "oneOf": s.OneOf,
	} {
		for i, child := range children {
			d.index(ref+"/"+keyword+"/"+strconv.Itoa(i), child)
		}
	}
	for keyword, children := range map[string]map[string]*jsonschema.Schema{
		"$defs": s.Defs, "definitions": s.Definitions, "properties": s.Properties, "patternProperties": s.PatternProperties,
		"dependentSchemas": s.DependentSchemas, "dependencies": s.DependencySchemas,
	} {
		for name, child := range children {
			d.index(ref+"/"+keyword+"/"+strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1"), child)
		}
	}
}

// target returns the part that s refers to, or nil.
func (d *document) target(s *jsonschema.Schema) *jsonschema.Schema {
	ref, _ := url.PathUnescape(s.Ref)
	return d.byRef[ref]
}

// checkRefs refuses references that lead out of the schema, and those that lead
// back to s for the same value, on which the library overflows the stack.
func (d *document) checkRefs(s *jsonschema.Schema, finished map[*jsonschema.Schema]bool) error {
	done, seen := finished[s]
	switch {
	case s == nil || done:
		return nil
	case seen:
		return errors.New("its references go round in a circle")
	case s.DynamicRef != "" || s.Ref != "" && d.target(s) == nil:
		return fmt.Errorf(`it refers to %q; only a $ref to a part of itself, such as "#/$defs/name", is followed`, s.Ref+s.DynamicRef)
	}
	finished[s] = false
	next := slices.Concat([]*jsonschema.Schema{d.target(s), s.Not, s.If, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf)
	for _, dependents := range []map[string]*jsonschema.Schema{s.DependentSchemas, s.DependencySchemas} {
		for _, dependent := range dependents {
			next = append(next, dependent)
		}
	}
	for _, other := range next {
		if err := d.checkRefs(other, finished); err != nil {
			return err
		}
	}
	finished[s] = true
	return nil
}

// validate judges a value by one part of the schema.
func (d *document) validate(s *jsonschema.Schema, value any) (err error) {
	if d.resolved[s] == nil {
		fragment := url.URL{Fragment: strings.TrimPrefix(d.refOf[s], "#")}
		entry := jsonschema.Schema{Schema: d.root.Schema, Ref: selfURI + fragment.String()}
		load := func(*url.URL) (*jsonschema.Schema, error) { return d.root, nil }
		if d.resolved[s], err = entry.Resolve(&jsonschema.ResolveOptions{Loader: load}); err != nil {
			return err
		}
	}
	return d.resolved[s].Validate(value)
}

// validateAlone judges a value by a schema that refers to nothing.
func validateAlone(s *jsonschema.Schema, value any) error {
	resolved, err := s.Resolve(nil)
	if err != nil {
		return err
	}
	return resolved.Validate(value)
}

// definition returns the part that says what kind of value s takes, which may
// lie behind references.
func (d *document) definition(s *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case len(types(s)) > 0:
		return s
	case s.Ref != "":
		return d.definition(d.target(s))
	case len(s.AllOf) == 1:
		return d.definition(s.AllOf[0])
	}
	return s
}

func types(s *jsonschema.Schema) []string {
	if s.Type != "" {
		return []string{s.Type}
	}
	return s.Types
}

func alternatives(s *jsonschema.Schema) []*jsonschema.Schema { return slices.Concat(s.AnyOf, s.OneOf) }
