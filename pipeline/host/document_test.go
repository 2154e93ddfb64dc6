package host_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func TestStageGetsOnlyWhatItNeeds(t *testing.T) {
	opening := strings.Repeat("x", stage.OpeningBytes-1)
	whole := stage.Document{
		Path: "raw/caf\xe9.md", Title: "Title", Direct: true, BodyLine: 4,
		Frontmatter: okf.Fields{{Key: "a", Value: okf.Text("b")}},
		Body:        opening + "é is cut whole",
		Outline: okf.Outline{
			Headings: []okf.Heading{{Level: 2, Text: "Heading", Line: 5}},
			Bullets:  []okf.Bullet{{Label: "Label", Rest: ": rest", Line: 6}},
			Tables:   []okf.Table{{Header: []string{"a", ""}, Rows: [][]string{{"", "d"}}, Line: 7}},
			Fences:   []okf.Fence{{Info: "html widget", Code: "<p>", Line: 10}},
			Links:    []okf.Link{{Target: "other.md"}},
		},
		Previous: &stage.Node{Kept: okf.Fields{{Key: "created", Value: okf.Literal("2026-01-05")}}, HasWidget: true},
	}
	for needs, add := range map[stage.Parts]func(*stage.Document){
		stage.Frontmatter: func(d *stage.Document) { d.Frontmatter = whole.Frontmatter },
		stage.Body:        func(d *stage.Document) { d.Body = whole.Body },
		stage.Opening:     func(d *stage.Document) { d.Opening = opening },
		stage.Headings:    func(d *stage.Document) { d.Outline.Headings = whole.Outline.Headings },
		stage.Bullets:     func(d *stage.Document) { d.Outline.Bullets = whole.Outline.Bullets },
		stage.Tables:      func(d *stage.Document) { d.Outline.Tables = whole.Outline.Tables },
		stage.Fences:      func(d *stage.Document) { d.Outline.Fences = whole.Outline.Fences },
		stage.Previous:    func(d *stage.Document) { d.Previous = whole.Previous },
	} {
		want := stage.Document{Path: "raw/caf\uFFFD.md", Title: "Title", Direct: true, BodyLine: 4}
		add(&want)
		patches := must(open(t, 0, "mirror", fmt.Sprint(needs)).Process(t.Context(), []*stage.Document{&whole}))
		var got stage.Document
		must(0, json.Unmarshal([]byte(patches[0].Widget), &got))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("needs %b: %s", needs, diff)
		}
	}
}

func TestValuesSurviveTheRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	docs := make([]*stage.Document, 500)
	for i := range docs {
		docs[i] = &stage.Document{Frontmatter: randomFields(random, 4)}
	}
	for i, patch := range must(open(t, 0, "mirror", fmt.Sprint(stage.Frontmatter)).Process(t.Context(), docs)) {
		if diff := cmp.Diff(docs[i].Frontmatter, patch.Set); diff != "" {
			t.Fatal(diff)
		}
	}
}

func randomText(random *rand.Rand) string {
	texts := []string{"", "~", "1.0", "010", "true", " a\r\nb ", "\x00", "规模", "🙂"}
	return texts[random.IntN(len(texts))]
}

func randomFields(random *rand.Rand, depth int) (fields okf.Fields) {
	for range random.IntN(5) {
		fields = fields.With(randomText(random), randomValue(random, depth))
	}
	return fields
}

func randomValue(random *rand.Rand, depth int) okf.Value {
	switch kind := okf.Kind(random.IntN(5)); {
	case kind == okf.KindMap && depth > 0:
		return okf.Map(randomFields(random, depth-1)...)
	case kind == okf.KindList && depth > 0:
		var items []okf.Value
		for range random.IntN(4) {
			items = append(items, randomValue(random, depth-1))
		}
		return okf.List(items...)
	default:
		return okf.Value{Kind: kind % okf.KindList, Text: randomText(random)}
	}
}
