package pipeline_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func nested(depth int) okf.Value {
	value := okf.Text("core")
	for range depth - 1 {
		value = okf.List(value)
	}
	return value
}

func finding(text string) okf.Value { return okf.Map(fields("text", okf.Text(text))...) }

func TestPatchesAreChecked(t *testing.T) {
	twice := okf.Fields{{Key: "a"}, {Key: "a"}}
	tests := map[string]struct {
		patch   stage.Patch
		refusal string
	}{
		"set host key":     {stage.Patch{Set: fields("widgetId", okf.Text("x"))}, "`widgetId`"},
		"remove host key":  {stage.Patch{Remove: []string{"source_files"}}, "`source_files`"},
		"empty key":        {stage.Patch{Set: fields("", okf.Text("x"))}, "empty key"},
		"empty inner key":  {stage.Patch{Set: fields("a", okf.List(okf.Map(okf.Field{})))}, "empty key"},
		"key twice":        {stage.Patch{Set: twice}, "twice"},
		"inner key twice":  {stage.Patch{Set: fields("b", okf.Map(twice...))}, "twice"},
		"set and removed":  {stage.Patch{Set: twice[:1], Remove: []string{"a"}}, "twice"},
		"deepest":          {stage.Patch{Set: fields("a", nested(32))}, ""},
		"too deep":         {stage.Patch{Set: fields("a", nested(33))}, "deeper than 32"},
		"huge frontmatter": {stage.Patch{Set: fields("a", okf.Text(strings.Repeat("x", 1<<20)))}, "over 1 MiB"},
		"largest widget":   {stage.Patch{Widget: strings.Repeat("x", 2<<20)}, ""},
		"huge widget":      {stage.Patch{Widget: strings.Repeat("x", 2<<20+1)}, "over 2 MiB"},
		"huge body":        {refusal: "over 32 MiB"},
		"nan":              {refusal: "NaN"},
		"certain":          {stage.Patch{Confidence: 1}, ""},
		"overconfident":    {stage.Patch{Confidence: 1.01}, "1.01"},
		"negative":         {stage.Patch{Confidence: -1}, "-1"},
		"wrong shape":      {stage.Patch{Set: fields("variables", okf.Text("x"))}, "not a map"},
	}
	patches := map[string]stage.Patch{}
	var docs []stage.Document
	for _, name := range slices.Sorted(maps.Keys(tests)) {
		patches[name] = tests[name].patch
		docs = append(docs, stage.Document{Path: name})
	}
	for i, got := range run(t, open(t, scripted(t, "bad", patches)), docs...) {
		name := docs[i].Path
		refusal := tests[name].refusal
		if got.Failed() != (refusal != "") {
			t.Errorf("%s: diagnostics = %v", name, got.Diagnostics)
		} else if got.Failed() {
			d := got.Diagnostics[0]
			if d.Code != "patch-refused" || d.Stage != "bad" || d.Path != name || !strings.Contains(d.Message, refusal) {
				t.Errorf("%s: got %#v, want it to mention %s", name, d, refusal)
			}
			if len(got.Frontmatter)+len(got.Body)+len(got.Widget) > 0 {
				t.Errorf("%s: part of the patch was applied", name)
			}
		}
	}
}

func TestInheritedMistakesAreNotTheStages(t *testing.T) {
	own, kept, fresh := okf.Map(okf.Field{Key: "own"}), okf.Map(okf.Field{Key: "kept"}), okf.Map(okf.Field{Key: "fresh"})
	noOptions := okf.Field{Key: "size", Value: okf.List()}
	patches := map[string]stage.Patch{
		"inherited": {Set: fields("findings", okf.List(own, kept, finding("new"))).
			With("variables", okf.Map(noOptions, okf.Field{Key: "risk", Value: okf.Texts("Low", "High")}))},
		"fresh": {Set: fields("findings", okf.List(own, kept, fresh))},
	}
	p := open(t, scripted(t, "merge", patches))
	for path := range patches {
		got := run(t, p, stage.Document{
			Path:        path,
			Frontmatter: fields("findings", own).With("variables", okf.Map(noOptions)),
			Previous:    &stage.Node{Kept: fields("findings", okf.List(kept))},
		})[0]
		if got.Failed() != (path == "fresh") {
			t.Errorf("%s: diagnostics = %v", path, got.Diagnostics)
		}
	}
}

func TestRecordsCannotBeDropped(t *testing.T) {
	id, why := okf.Field{Key: "id", Value: okf.Text("other")}, okf.Field{Key: "why", Value: okf.Text("cost")}
	kept := fields("findings", okf.List(finding("a"), finding("b"))).With("relations", okf.List(okf.Map(id, why)))
	p := open(t, scripted(t, "careless", map[string]stage.Patch{
		"reordered": {Set: fields("findings", okf.List(finding("b"), finding("c"), finding("a"))).With("relations", okf.List(okf.Map(why, id)))},
		"altered":   {Set: kept.With("findings", okf.List(finding("a"), finding("B")))},
	}))
	for path, want := range map[string][]string{"reordered": nil, "altered": {"1 of the findings"}, "untouched": {"2 of the findings", "1 of the relations"}} {
		got := run(t, p, stage.Document{Path: path, Previous: &stage.Node{Kept: kept}})[0]
		matches := func(d okf.Diagnostic, loss string) bool {
			return got.Failed() && strings.Contains(d.Message, loss) && strings.Contains(d.Remedy, "preserve stage")
		}
		if !slices.EqualFunc(got.Diagnostics, want, matches) {
			t.Errorf("%s: diagnostics = %v, want losses %q", path, got.Diagnostics, want)
		}
	}
}
