package options_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/options"
)

// tagger has the shapes that generators in other languages write: an id,
// references, a nullable by anyOf, and a type that contains itself.
const tagger = `{
	"$id": "https://example.com/tagger", "type": "object", "additionalProperties": false,
	"properties": {
		"mode": {"enum": ["strict", "loose"], "default": "loose", "description": "Either | or,\nin two lines."},
		"limit": {"type": "integer", "minimum": 1, "maximum": 10},
		"share": {"anyOf": [{"type": "number", "exclusiveMinimum": 0, "maximum": 1}, {"type": "null"}], "default": null},
		"labels": {"type": "object", "propertyNames": {"pattern": "^[a-z]+$"}, "additionalProperties": {"type": "boolean"}},
		"rules": {"type": "array", "maxItems": 2, "items": {"$ref": "#/$defs/a%20rule~1"}}
	},
	"$defs": {"a rule/": {
		"type": "object", "additionalProperties": false, "required": ["name"], "description": "A rule.",
		"properties": {
			"name": {"type": "string", "minLength": 1},
			"words": {"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
			"unless": {"allOf": [{"$ref": "#/$defs/a%20rule~1"}]}
		}
	}}
}`

func fault(message string, path ...any) options.Fault {
	return options.Fault{Path: path, Message: message}
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		schema, options string
		want            []options.Fault
	}{
		"right":        {tagger, `{"mode":"strict","limit":10,"share":null,"rules":[{"name":"a","words":["b"],"unless":{"name":"c"}}]}`, nil},
		"no options":   {tagger, ``, nil},
		"null options": {tagger, `null`, nil},
		"no schema":    {``, `{"any":1}`, nil},
		"empty schema": {`{}`, `{"any":1}`, nil},
		"no mapping":   {tagger, `[1]`, []options.Fault{fault(`options is [1], but must be a mapping`)}},
		"every fault": {tagger, `{"limit":11,"mode":"stirct","share":0}`, []options.Fault{
			fault(`limit is 11, but must be a whole number from 1 to 10`, "limit"),
			fault(`mode is "stirct", but must be one of "strict", "loose"; did you mean "strict"?`, "mode"),
			fault(`share is 0, but must be a number above 0 and of at most 1`, "share"),
		}},
		"unknown keys": {tagger, `{"Limits":1,"zebra":2}`, []options.Fault{
			fault(`Limits is not an option (allowed: labels, limit, mode, rules, share); did you mean "limit"?`, "Limits"),
			fault(`zebra is not an option (allowed: labels, limit, mode, rules, share)`, "zebra"),
		}},
		"takes none": {`{"type":"object","additionalProperties":false}`, `{"a":1}`, []options.Fault{
			fault(`a is not an option: none is taken here, so remove it`, "a"),
		}},
		"deep": {tagger, `{"rules":[{"name":"a","words":["b",2024]},{"words":{},"unless":{"name":null}}]}`, []options.Fault{
			fault(`rules[0].words[1] is 2024, but must be text; put it in quotes`, "rules", 0, "words", 1),
			fault(`rules[1].unless.name is empty, but must be text (not empty)`, "rules", 1, "unless", "name"),
			fault(`rules[1].words is {}, but must be text or a list of texts`, "rules", 1, "words"),
			fault(`rules[1].name is missing, and must be text (not empty)`, "rules", 1),
		}},
		"a list and its entry": {tagger, `{"rules":[{"name":"a"},{"name":"b"},3]}`, []options.Fault{
			fault(`rules is [{"name":"a"},{"name":"b"},3], but must be a list with at most 2 entries`, "rules"),
			fault(`rules[2] is 3, but must be a mapping`, "rules", 2),
		}},
		"free keys": {tagger, `{"labels":{"A":true,"b":"yes"}}`, []options.Fault{
			fault(`the name of labels.A must be text that matches ^[a-z]+$`, "labels", "A"),
			fault(`labels.b is "yes", but must be true or false`, "labels", "b"),
		}},
		"long value": {tagger, `{"limit":"` + strings.Repeat("é", 500) + `"}`, []options.Fault{
			fault(`limit is "`+strings.Repeat("é", 59)+`…, but must be a whole number from 1 to 10`, "limit"),
		}},
		"condition": {`{"if":{"required":["a"]},"then":{"patternProperties":{"^b":{"const":1}}}}`, `{"a":0,"b2":2}`, []options.Fault{
			fault(`b2 is 2, but must be 1`, "b2"),
		}},
		"draft 7": {`{"$schema":"http://json-schema.org/draft-07/schema#","properties":{"pair":{"items":[{"type":"string"},{"$ref":"#/definitions/n"}]}},"definitions":{"n":{"type":"number"}}}`,
			`{"pair":["a","b"]}`, []options.Fault{fault(`pair[1] is "b", but must be a number`, "pair", 1)}},
		"any scalar": {`{"properties":{"n":{"type":["string","number","boolean","null"]}}}`, `{"n":[]}`, []options.Fault{
			fault(`n is [], but must be text`, "n"),
		}},
		"a rare keyword": {`{"properties":{"n":{"multipleOf":2}}}`, `{"n":3}`, []options.Fault{
			fault(`n is 3, which is not allowed (multipleOf: 3/1 is not a multiple of 2.000000)`, "n"),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, options.Check([]byte(c.schema), []byte(c.options))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestABrokenSchemaIsOneFault(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":`:                         "unexpected end",
		`{"pattern":"("}`:                  "missing closing )",
		`{"properties":{"a":null}}`:        "nil",
		`{"$ref":"other.json"}`:            `refers to "other.json"`,
		`{"$ref":"#/$defs/gone"}`:          `refers to "#/$defs/gone"`,
		`{"$ref":"#"}`:                     "circle",
		`{"anyOf":[{"not":{"$ref":"#"}}]}`: "circle",
		`{"$schema":"http://json-schema.org/draft-04/schema#"}`: "draft-04",
	} {
		got := options.Check([]byte(schema), []byte(`{"a":1,"b":2}`))
		if len(got) != 1 || len(got[0].Path) > 0 || !strings.Contains(got[0].Message, "is broken") || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s: got %v, want one fault with %q", schema, got, want)
		}
	}
}

// Every fault's path must lead to something that the user wrote.
func FuzzCheck(f *testing.F) {
	f.Add(tagger, `{"limit":0,"labels":{"A":1},"rules":[{"words":[1]},{"unless":{"nome":""}}]}`)
	f.Add(`{"prefixItems":[false],"items":{"$ref":"#"},"if":{"minItems":1},"else":{"oneOf":[true,{}]}}`, `[1,[],[2]]`)
	f.Fuzz(func(t *testing.T, schema, given string) {
		options.Reference([]byte(schema))
		for _, fault := range options.Check([]byte(schema), []byte(given)) {
			var value any
			_ = json.Unmarshal([]byte(given), &value) // a fault of syntax has no path
			for _, step := range fault.Path {
				found := true
				if key, ok := step.(string); ok {
					value, found = value.(map[string]any)[key]
				} else {
					value = value.([]any)[step.(int)]
				}
				if !found {
					t.Fatalf("%v leads nowhere", fault)
				}
			}
		}
	})
}

func TestReference(t *testing.T) {
	want := strings.ReplaceAll(`| Option | Value | Default | Meaning |
| --- | --- | --- | --- |
| 'labels' | a mapping |  |  |
| 'labels.<name>' | true or false |  |  |
| 'limit' | a whole number from 1 to 10 |  |  |
| 'mode' | one of "strict", "loose" | '"loose"' | Either \| or, in two lines. |
| 'rules' | a list with at most 2 entries |  |  |
| 'rules[].name' | text (not empty) | required |  |
| 'rules[].unless' | a mapping |  | A rule. |
| 'rules[].words' | text or a list of texts |  |  |
| 'share' | a number above 0 and of at most 1 |  |  |
`, "'", "`")
	if diff := cmp.Diff(want, options.Reference([]byte(tagger))); diff != "" {
		t.Error(diff)
	}
	for _, schema := range []string{``, `{"type":"object","additionalProperties":false}`, `{"$ref":"#"}`} {
		if got := options.Reference([]byte(schema)); got != "" {
			t.Errorf("%s: got %q, want no table", schema, got)
		}
	}
}
