package taxonomy

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDecodeKeepsOrderAndSpelling(t *testing.T) {
	var got Types
	err := json.Unmarshal([]byte(`{"z": "Last \u003cone\u003e", "会议": null, "A": {"title": 1.0, "frontmatter": {"draft": [true]}, "subtypes": ["x"]}}`), &got)
	want := Types{
		{Name: "z", Description: "Last <one>"}, {Name: "会议"},
		{Name: "A", Title: []string{"1.0"}, Frontmatter: []Property{{"draft", []string{"true"}}}, Subtypes: Types{{Name: "x"}}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if found, _ := got.Find(" a"); found.Name != "A" {
		t.Errorf("found %+v", found)
	}
}

func TestWrongTypesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"memo": {"titel": "a"}}`:                         `type "memo": titel: no such key`,
		`{"memo": ["a"]}`:                                  `type "memo": it is a list`,
		`{"memo": {"description": ["a"]}}`:                 `type "memo": description: must be text`,
		`{"memo": {"words": {"a": "b"}}}`:                  `type "memo": words: must be text or a list`,
		`{"memo": {"frontmatter": "tags"}}`:                `type "memo": frontmatter: must map keys`,
		`{"memo": {"subtypes": {"a": {"subtypes": "b"}}}}`: `subtype "a": subtypes: a subtype has no`,
		`["memo", "Memo"]`:                                 `type "Memo" repeats "memo"`,
		`[{"memo": "a"}]`:                                  "types must be a list of names",
		`{" ": "a"}`:                                       "a type has no name",
	} {
		if err := json.Unmarshal([]byte(text), new(Types)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}
