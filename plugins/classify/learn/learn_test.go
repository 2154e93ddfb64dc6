package learn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func example(typeName, text string) stage.Document {
	return stagetest.Document("---\ntype: " + typeName + "\n---\n" + text)
}

// word spells a number in letters, since all digits are alike to the learner.
func word(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
}

// generated returns documents of which signal is the share of words that tell the type.
func generated(seed uint64, count, types, length int, signal float64) []stage.Document {
	random := rand.New(rand.NewPCG(seed, 0))
	docs := make([]stage.Document, count)
	for i := range docs {
		words := make([]string, length)
		for j := range words {
			if words[j] = word(random.IntN(3000)); random.Float64() < signal {
				words[j] = word(10_000 + i%types*100 + random.IntN(10))
			}
		}
		docs[i] = example("type-"+word(i%types), "# "+strings.Join(words[:4], " ")+"\n"+strings.Join(words[4:], " "))
	}
	return docs
}

func mustTrain(t testing.TB, docs []stage.Document) (*Model, Report) {
	t.Helper()
	trained, report, err := Train(docs)
	if err != nil {
		t.Fatal(err)
	}
	model, err := Parse(trained.Text())
	if err != nil {
		t.Fatal(err)
	}
	return model, report
}

func TestReportAndConfidenceHoldOnNewDocuments(t *testing.T) {
	model, report := mustTrain(t, generated(1, 600, 4, 30, 0.1))
	var outcomes []Outcome
	for _, doc := range generated(2, 1000, 4, 30, 0.1) {
		guess, _ := model.Guess(&doc)
		outcomes = append(outcomes, Outcome{doc.Frontmatter.Get("type").Strings(), guess.Type, guess.Confidence})
	}
	score := ScoreOf(outcomes)
	if difference := score.Accuracy - report.Accuracy; score.Accuracy < 0.7 || max(difference, -difference) > 0.08 {
		t.Errorf("the report says %.2f, and new documents give %.2f", report.Accuracy, score.Accuracy)
	}
	for _, band := range score.Calibration {
		if band.Documents == 0 || float64(band.Right) < band.From*float64(band.Documents) {
			t.Errorf("not calibrated: %+v", band)
		}
	}
}

// Neither the frontmatter, a folder nor a copy may give the answer away.
func TestNoiseIsNotLearned(t *testing.T) {
	docs := generated(1, 200, 2, 30, 0)
	for i := range docs {
		docs[i].Path = "raw/" + docs[i].Frontmatter.Text("type") + "/a.md"
	}
	if _, report := mustTrain(t, slices.Concat(docs, docs)); report.Accuracy > 0.65 || report.Calibration[0].Documents > 0 {
		t.Errorf("noise scores %+v", report.Score)
	}
}

func TestFileIsSmallAndDeterministicAndHasNoWords(t *testing.T) {
	for _, types := range []int{2, 10, 60} {
		docs := generated(1, 240, types, 150, 0.1)
		first, _ := mustTrain(t, docs)
		slices.Reverse(docs)
		second, _ := mustTrain(t, docs)
		if text := first.Text(); text != second.Text() || len(text) > 300_000 || strings.Contains(text, word(10_009)) {
			t.Errorf("%d types: %d bytes, the same in another order: %v", types, len(text), text == second.Text())
		}
	}
}

func TestOddExamples(t *testing.T) {
	model, report := mustTrain(t, []stage.Document{
		example("会议", "# 周一会议纪要"), example("会议", "# 产品会议纪要"), example("[会议, Rezept]", "# 年度会议纪要"), example("会议", ""),
		example("Rezept", "# Äpfel backen"), example("rezept", "# ÄPFEL kochen"), example("Rezept", "# Äpfel braten"),
		example("rare", "# One"), example("", "# None"),
	})
	if diff := cmp.Diff(map[string]int{"rare": 1}, report.LeftOut); diff != "" || report.Examples != 7 {
		t.Errorf("%d examples; left out: %s", report.Examples, diff)
	}
	for text, want := range map[string]string{"# 安全会议": "会议", "# äpfel schälen": "Rezept"} {
		doc := stagetest.Document(text)
		if guess, _ := model.Guess(&doc); guess.Type != want || guess.Confidence > 0.97 || !strings.ContainsAny(guess.Reasons[0], "会ä") {
			t.Errorf("%q gives %+v, want %s", text, guess, want)
		}
	}
	if guess, found := model.Guess(&stage.Document{Title: "Unknown"}); found {
		t.Errorf("a document with no known word gives %+v", guess)
	}
}

func TestRefusals(t *testing.T) {
	for want, docs := range map[string][]stage.Document{
		"found none":                   nil,
		"found type-a (9)":             generated(1, 9, 1, 9, 1),
		"found type-a (3), type-b (2)": generated(1, 5, 2, 9, 1),
		"the limit is 100":             generated(1, 303, 101, 9, 1),
		"share no words":               slices.Repeat([]stage.Document{{Frontmatter: example("[a, b]", "").Frontmatter}}, 3),
	} {
		if _, _, err := Train(docs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	const start = `{"version":1,"types":["a","b"],"sharpness":2,"weights":`
	for text, want := range map[string]string{
		`{"types":7,"version":2}`: "upgrade okfwiki", "<<<<<<< HEAD": "is damaged", "{}": "is damaged",
		start + `{"1f":[1]}}`: "is damaged", start + `{"x":[1,2]}}`: "is damaged",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestWords(t *testing.T) {
	const text = "On-call: café_2 在k8s上 \xff काम"
	var got []string
	for start, end := range Words(text) {
		got = append(got, text[start:end])
	}
	if diff := cmp.Diff([]string{"On", "call", "café", "2", "在", "k8s", "上", "काम"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSkim(t *testing.T) {
	var s skim
	s.read("# One\n\n---\nTwo\n===\n#tag [a](http://b) c\n  ```sh\n# code\n```\n## [Three](x)\n")
	if diff := cmp.Diff([]string{"One", "Two", "[Three"}, s.headings); diff != "" {
		t.Error(diff)
	}
	if prose := string(s.prose); !strings.Contains(prose, "a c") || strings.Contains(prose, "code") {
		t.Errorf("the prose is %q", prose)
	}
}

func FuzzGuess(f *testing.F) {
	model, _ := mustTrain(f, generated(1, 6, 2, 5, 1))
	f.Add(model.Text(), "# baaab [a](b\n```\n会议")
	f.Fuzz(func(t *testing.T, text, body string) {
		if model, err := Parse(text); err == nil {
			if guess, found := model.Guess(&stage.Document{Title: body, Body: body}); found && !(guess.Confidence > 0 && guess.Confidence < 1) {
				t.Errorf("got %+v", guess)
			}
		}
	})
}

func BenchmarkTrain(b *testing.B) {
	docs := generated(1, 1000, 7, 1000, 0.02)
	for b.Loop() {
		mustTrain(b, docs)
	}
}
