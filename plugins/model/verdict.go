package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

// A verdict is the model's answer.
type verdict struct {
	Type       string  `json:"type"`
	Subtype    string  `json:"subtype"`
	Reason     string  `json:"reason"`
	Confidence float64 `json:"confidence"`
}

// verdictSchema constrains the reply. The API takes no range for a number.
func verdictSchema(types taxonomy.Types) map[string]any {
	type property struct {
		Type string   `json:"type"`
		Enum []string `json:"enum,omitempty"`
	}
	subtypes := []string{""}
	for _, t := range types {
		subtypes = append(subtypes, t.Subtypes.Names()...)
	}
	slices.Sort(subtypes)
	return map[string]any{
		"type":                 "object",
		"additionalProperties": false,
		"required":             []string{"type", "subtype", "reason", "confidence"},
		// The model writes in this order, which a map would lose.
		"properties": struct {
			Type       property `json:"type"`
			Subtype    property `json:"subtype"`
			Reason     property `json:"reason"`
			Confidence property `json:"confidence"`
		}{property{"string", types.Names()}, property{"string", slices.Compact(subtypes)}, property{Type: "string"}, property{Type: "number"}},
	}
}

// parseVerdict accepts only a type of the taxonomy, and drops a subtype that is
// not that type's. The API may change the letter case of a name.
func parseVerdict(text []byte, types taxonomy.Types) (verdict, error) {
	v := verdict{Confidence: -1}
	if err := json.Unmarshal(text, &v); err != nil {
		return v, fmt.Errorf("the model's reply is not the JSON that was asked for: %w", err)
	}
	t, known := types.Find(v.Type)
	if !known {
		return v, fmt.Errorf("the model chose the type %.60q, which is not one of %s", v.Type, strings.Join(types.Names(), ", "))
	}
	if v.Confidence < 0 || v.Confidence > 1 {
		return v, errors.New("the model's reply has no confidence from 0 to 1")
	}
	subtype, _ := t.Subtypes.Find(v.Subtype)
	return verdict{t.Name, subtype.Name, okf.Truncate(okf.OneLine(v.Reason), messageBytes), v.Confidence}, nil
}
