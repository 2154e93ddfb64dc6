package conformance

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func set(key string, value any) stage.Patch {
	return stage.Patch{Set: okf.Fields{{Key: key, Value: okf.Text(fmt.Sprint(value))}}}
}

func stageOf(logic func(*stage.Document) stage.Patch) func() {
	return stage.Stage[stage.NoOptions]{Name: "subject", Needs: stage.Frontmatter | stage.Body, New: func(stage.NoOptions) (stage.Func, error) {
		return func(_ context.Context, doc *stage.Document) (stage.Patch, error) { return logic(doc), nil }, nil
	}}.Serve
}

func importerOf(extension string, logic func(content string) string) func() {
	return stage.Importer[stage.NoOptions]{Name: "subject", Extensions: []string{extension}, New: func(stage.NoOptions) (stage.ImportFunc, error) {
		return func(_ context.Context, source *stage.Source) (stage.Import, error) {
			content, err := io.ReadAll(source.Content)
			return stage.Import{Documents: []stage.ImportedDocument{{Markdown: logic(string(content))}}}, err
		}, nil
	}}.Serve
}

func valid(text string) string { return strings.ToValidUTF8(text, "?") }

func TestMain(m *testing.M) {
	var inFlight atomic.Int64
	plugintest.Main(m, map[string]func(){
		"stage":      stageOf(func(doc *stage.Document) stage.Patch { return set("bytes", len(doc.Body)) }),
		"junk":       func() { fmt.Println("hello") },
		"first byte": stageOf(func(doc *stage.Document) stage.Patch { return set("first", doc.Body[0]) }),
		"host's key": stageOf(func(doc *stage.Document) stage.Patch {
			return set(strings.Replace(doc.Title+" ", "On call ", okf.KeyWidget, 1), 1)
		}),
		"drops":        stageOf(func(*stage.Document) stage.Patch { return stage.Patch{Remove: []string{okf.KeyFindings}} }),
		"process's id": stageOf(func(*stage.Document) stage.Patch { return set("id", os.Getpid()) }),
		"shared state": stageOf(func(*stage.Document) stage.Patch {
			defer inFlight.Add(-1)
			inFlight.Add(1)
			time.Sleep(10 * time.Millisecond)
			return set("calls", inFlight.Load())
		}),
		"importer":   importerOf(".txt", valid),
		"no dot":     importerOf("txt", valid),
		"raw bytes":  importerOf(".txt", func(content string) string { return content }),
		"changeable": importerOf(".txt", func(string) string { return fmt.Sprint(os.Getpid()) }),
	})
}

func run(t *testing.T, program, options string, samples ...Sample) (statuses map[string][]string) {
	t.Helper()
	command := plugintest.Command(program)
	report, err := Run(t.Context(), host.Spec{Name: program, Command: command, Options: []byte(options)}, samples)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(report)
	statuses = map[string][]string{}
	for _, c := range report.Checks {
		statuses[c.Status] = append(statuses[c.Status], c.Name)
		if c.Status != Pass && (c.Problem == "" || c.Remedy == "") {
			t.Errorf("%s lacks a problem or a remedy", c.Name)
		}
	}
	return statuses
}

func TestEachFaultFailsItsCheck(t *testing.T) {
	for program, want := range map[string][]string{
		"stage":        nil,
		"junk":         {"handshake"},
		"first byte":   {"empty document"},
		"host's key":   {"patches are accepted", "keeps records"},
		"drops":        {"keeps records"},
		"process's id": {"deterministic"},
		"shared state": {"concurrent calls"},
		"importer":     nil,
		"no dot":       {"description"},
		"raw bytes":    {"garbage file"},
		"changeable":   {"deterministic"},
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			if diff := cmp.Diff(want, run(t, program, "", Sample{"raw/a.txt", "# Leave\n"})[Fail]); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusedOptionsEndTheChecks(t *testing.T) {
	for _, program := range []string{"stage", "importer"} {
		if diff := cmp.Diff(map[string][]string{Pass: {"handshake"}, Fail: {"options"}}, run(t, program, `{"size": 1}`)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestChecksWithoutSamplesAreNotPassed(t *testing.T) {
	if diff := cmp.Diff([]string{"samples", "truncated samples", "deterministic", "concurrent calls"}, run(t, "importer", "")[Skip]); diff != "" {
		t.Error(diff)
	}
}
