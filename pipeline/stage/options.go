package stage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
)

// A builder makes a plugin's logic from its options. Every request carries the
// options, so it remembers the logic for the last ones.
type builder[Options, Logic any] struct {
	build func(Options) (Logic, error)

	mu      sync.Mutex
	options string // empty until logic is set
	logic   Logic
}

func (b *builder[Options, Logic]) logicFor(optionsJSON string) (logic Logic, err error) {
	optionsJSON = cmp.Or(optionsJSON, "{}")
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.options == optionsJSON {
		return b.logic, nil
	}
	if logic, err = wire.Build(optionsJSON, b.build); err != nil {
		return logic, err
	}
	b.options, b.logic = optionsJSON, logic
	return logic, nil
}

// refusal says what is wrong with the options, or returns "".
func (b *builder[Options, Logic]) refusal(optionsJSON string) string {
	if _, err := b.logicFor(optionsJSON); err != nil {
		return wire.UTF8(cmp.Or(strings.TrimPrefix(err.Error(), "json: "), "no reason given"))
	}
	return ""
}

// schemaOf returns the JSON Schema of an options struct.
func schemaOf[Options any]() (string, error) {
	schema, err := jsonschema.For[Options](nil)
	if err != nil {
		return "", fmt.Errorf("its options have no JSON Schema: %w", err)
	}
	requireNothing(schema)
	text, err := json.Marshal(schema)
	return string(text), err
}

// requireNothing makes the schema agree with the decoder, which leaves a
// missing option at its zero value.
func requireNothing(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	schema.Required = nil
	requireNothing(schema.Items)
	requireNothing(schema.AdditionalProperties)
	for _, property := range schema.Properties {
		requireNothing(property)
	}
}
