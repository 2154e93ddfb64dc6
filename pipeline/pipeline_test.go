package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func TestLaterStagesSeeEarlierPatches(t *testing.T) {
	body := "# New\n\n[[Other]]\n"
	p := open(t,
		scripted(t, "first", map[string]stage.Patch{"a.md": {
			Set:         fields("type", okf.Text("guide")).With("title", okf.Text("Renamed")),
			Remove:      []string{"draft"},
			Body:        &body,
			Widget:      "<p>",
			Confidence:  0.7,
			Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityNote, Code: "hello", Message: "hi", Line: 3, Path: "forged", Stage: "forged"}},
		}}),
		host.Spec{Name: "second", Command: plugintest.Command("witness")},
	)
	frontmatter := func() okf.Fields {
		return fields("title", okf.Text("Old")).With("draft", okf.Literal("true")).With("owner", okf.Text("ops"))
	}
	doc := stage.Document{Path: "a.md", Title: "Old", BodyLine: 6, Frontmatter: frontmatter(), Body: "old"}

	want := []pipeline.Proposal{{
		Frontmatter: fields("title", okf.Text("Renamed")).With("owner", okf.Text("ops")).With("type", okf.Text("guide")).
			With("seen", okf.Text("Renamed|guide|"+body+"|[{1 New 6}]")),
		Body:        body,
		Outline:     okf.ParseOutline(body, 6),
		Widget:      "<p>",
		TypedBy:     "first",
		Confidence:  0.7,
		Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityNote, Code: "hello", Message: "hi", Line: 3, Path: "a.md", Stage: "first"}},
	}}
	if diff := cmp.Diff(want, run(t, p, doc), cmpopts.IgnoreFields(pipeline.Proposal{}, "Steps")); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(frontmatter(), doc.Frontmatter); diff != "" {
		t.Error("the caller's document changed:", diff)
	}
}

func TestConfidenceBelongsToTheLastType(t *testing.T) {
	guess := stage.Patch{Set: fields("type", okf.Text("guide")), Confidence: 0.5}
	p := open(t,
		scripted(t, "first", map[string]stage.Patch{"kept": guess, "overruled": guess, "removed": guess}),
		scripted(t, "second", map[string]stage.Patch{
			"kept":      {Set: fields("owner", okf.Text("ops")), Confidence: 0.9},
			"overruled": {Set: fields("type", okf.Text("memo"))},
			"removed":   {Remove: []string{"type"}},
		}),
	)
	for path, want := range map[string]float64{"kept": 0.5, "overruled": 1, "removed": 0} {
		if got := run(t, p, stage.Document{Path: path})[0].Confidence; got != want {
			t.Errorf("%s: confidence = %v, want %v", path, got, want)
		}
	}
}

func TestFailedDocumentSkipsLaterStages(t *testing.T) {
	rejection := stage.Patch{Set: fields("owner", okf.Text("ops")), Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityError}}}
	p := open(t, scripted(t, "first", map[string]stage.Patch{"rejected": rejection}), tag("reached", 0))
	for i, got := range run(t, p, stage.Document{Path: "error"}, stage.Document{Path: "rejected"}, stage.Document{Path: "good"}) {
		if good := i == 2; got.Failed() == good || (len(got.Frontmatter) > 0) != good {
			t.Errorf("document %d: %+v", i, got)
		}
	}
}

func TestConcurrentRunsKeepTheirOrder(t *testing.T) {
	p := open(t, tag("one", stage.Body), tag("two", stage.Opening))
	body := strings.Repeat("x", 40<<10) // enough for several batches
	var wg sync.WaitGroup
	for worker := range 4 {
		wg.Go(func() {
			docs := make([]stage.Document, 150)
			for i := range docs {
				docs[i] = stage.Document{Path: fmt.Sprint(worker, "/", i), Body: body}
			}
			proposals, err := p.Run(t.Context(), docs)
			if err != nil || len(proposals) != len(docs) {
				t.Errorf("%d proposals, error %v", len(proposals), err)
			}
			for i, got := range proposals {
				if path := docs[i].Path; got.Frontmatter.Text("one") != path || got.Frontmatter.Text("two") != path {
					t.Errorf("%s has %v", path, got.Frontmatter)
				}
			}
		})
	}
	wg.Wait()
}

func TestLargestDocument(t *testing.T) {
	body := strings.Repeat("x", 32<<20)
	doc := stage.Document{Path: "big.md", Body: body, Outline: okf.Outline{Fences: []okf.Fence{{Code: body}}}}
	if got := run(t, open(t, tag("seen", stage.Body|stage.Fences)), doc)[0]; !got.Frontmatter.Has("seen") {
		t.Error(got.Diagnostics)
	}
}

func TestRunErrors(t *testing.T) {
	docs := []stage.Document{{Path: "a.md"}}
	_, err := open(t, tag("fine", 0), tag("", 0)).Run(t.Context(), docs)
	if d, _ := errors.AsType[okf.Diagnostic](err); d.Code != "plugin-options" || !strings.Contains(d.Message, "`key` is missing") {
		t.Errorf("with wrong options: %v", err)
	}

	p := open(t, tag("fine", 0))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Run(cancelled, docs); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	run(t, p, docs...)
	p.Close()
	if _, err := p.Run(t.Context(), docs); !errors.Is(err, host.ErrClosed) {
		t.Errorf("when closed: %v", err)
	}
}

// BenchmarkRun measures the cost of the plugin calls: five stages that do next to
// nothing, and ask for about what the built-in ones do.
func BenchmarkRun(b *testing.B) {
	p := open(b,
		tag("a", stage.Frontmatter|stage.Opening|stage.Headings),
		tag("b", stage.Frontmatter|stage.Headings|stage.Bullets),
		tag("c", stage.Frontmatter|stage.Headings|stage.Bullets|stage.Tables),
		tag("d", stage.Fences|stage.Previous),
		tag("e", stage.Frontmatter|stage.Previous),
	)
	section := "## Section\n\n" + strings.Repeat("Some words of prose. ", 20) + "\n\n- **Team size**: Small / Medium / Large\n\n### Detail\n\n"
	extras := "| Metric | Value |\n| - | - |\n" + strings.Repeat("| Lead time | 2 days |\n", 5) + "\n```sh\n" + strings.Repeat("make release\n", 30) + "```\n\n"
	body := strings.Repeat(strings.Repeat(section, 4)+extras, 2)
	frontmatter := fields("title", okf.Text("Release strategy")).With("tags", okf.Texts("ops", "release")).With("created", okf.Literal("2026-01-05"))
	doc := stage.Document{Path: "raw/release.md", Title: "Release strategy", Frontmatter: frontmatter, Body: body, Outline: okf.ParseOutline(body, 1)}
	run(b, p, doc)

	for _, n := range []int{1, 64} {
		b.Run(fmt.Sprint("batch=", n), func(b *testing.B) {
			docs := slices.Repeat([]stage.Document{doc}, n)
			b.ReportAllocs()
			for b.Loop() {
				run(b, p, docs...)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/doc")
		})
	}
}
