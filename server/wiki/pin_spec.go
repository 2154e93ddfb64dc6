package wiki

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// ParseSpec reads a [Spec] from JSON, and refuses an unknown key.
func ParseSpec(text string) (Spec, error) { return schema.ParseSpec(text) }

// specValue has the keys in the order in which a Spec declares them.
func specValue(spec Spec) (okf.Value, error) {
	encoded, err := json.Marshal(spec)
	var decoded map[string]any
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	value := okf.ValueOf(decoded)
	slices.SortFunc(value.Fields, func(a, b okf.Field) int {
		return bytes.Index(encoded, []byte(`"`+a.Key+`":`)) - bytes.Index(encoded, []byte(`"`+b.Key+`":`))
	})
	return value, err
}

func specOf(pin okf.Pin) (spec Spec, err error) {
	fields := slices.Clone(pin.Spec.Fields)
	for i, field := range fields {
		if field.Key != "top" && field.Key != "ascending" {
			fields[i].Value = quoted(field.Value)
		}
	}
	if spec, err = ParseSpec(string(okf.Map(fields...).AppendJSON(nil))); err != nil {
		return spec, fmt.Errorf("its spec is not one: %w", err)
	}
	return spec, nil
}

// quoted makes text of each literal, since people write `when: 2025` without quotes.
func quoted(value okf.Value) okf.Value {
	if value.Kind == okf.KindLiteral {
		return okf.Text(value.Text)
	}
	value.Items, value.Fields = slices.Clone(value.Items), slices.Clone(value.Fields)
	for i, item := range value.Items {
		value.Items[i] = quoted(item)
	}
	for i, field := range value.Fields {
		value.Fields[i].Value = quoted(field.Value)
	}
	return value
}
