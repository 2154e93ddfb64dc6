package stage_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

type tone string

func (tone) JSONSchema() *jsonschema.Schema { return &jsonschema.Schema{Enum: []any{"dry", "warm"}} }

type owner struct{ Name string }

func (*owner) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Required: []string{"name"}}
}

func TestTypesGiveTheirOwnSchemas(t *testing.T) {
	type section struct {
		Tones map[string]tone `json:"tones"`
	}
	type settings struct {
		Tone     *tone     `json:"tone" jsonschema:"How it sounds."`
		Owner    owner     `json:"owner"`
		Sections []section `json:"sections"`
	}
	const want = `{"type": "object", "additionalProperties": false, "properties": {
		"tone": {"enum": ["dry", "warm"], "description": "How it sounds."},
		"owner": {"type": "object", "required": ["name"]},
		"sections": {"type": ["null", "array"], "items": {"type": "object", "additionalProperties": false, "properties": {
			"tones": {"type": "object", "additionalProperties": {"enum": ["dry", "warm"]}}}}}}}`
	decode := func(text string) (value any) {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	for _, plugin := range []stage.Plugin{stage.Stage[settings]{}, stage.Importer[settings]{}} {
		got, err := plugin.OptionsSchema()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(decode(want), decode(got)); diff != "" {
			t.Errorf("%T: %s", plugin, diff)
		}
	}
}
