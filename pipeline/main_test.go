package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func TestMain(m *testing.M) {
	plugintest.Main(m, map[string]func(){
		"scripted": stage.Stage[script]{Name: "scripted", New: newScripted}.Serve,
		"witness":  fixed(stage.Frontmatter|stage.Opening|stage.Headings, witness).Serve,
		"tag":      stage.Stage[tagOptions]{Name: "tag", Needs: tagNeeds(), New: newTag}.Serve,
	})
}

func fixed(needs stage.Parts, f stage.Func) stage.Stage[stage.NoOptions] {
	return stage.Stage[stage.NoOptions]{Name: "fixed", Needs: needs, New: func(stage.NoOptions) (stage.Func, error) { return f, nil }}
}

// A script gives the scripted stage its patch for each path, as JSON.
type script struct {
	Patches map[string]string `json:"patches"`
}

func newScripted(s script) (stage.Func, error) {
	return func(_ context.Context, doc *stage.Document) (patch stage.Patch, err error) {
		switch doc.Path {
		case "nan":
			return stage.Patch{Confidence: math.NaN()}, nil
		case "huge body":
			return stage.Patch{Body: new(strings.Repeat("x", 32<<20+1))}, nil
		case "error":
			return patch, errors.New("no good")
		}
		if text, ok := s.Patches[doc.Path]; ok {
			err = json.Unmarshal([]byte(text), &patch)
		}
		return patch, err
	}, nil
}

func scripted(t *testing.T, name string, patches map[string]stage.Patch) host.Spec {
	t.Helper()
	s := script{Patches: map[string]string{}}
	for path, patch := range patches {
		s.Patches[path] = string(marshal(t, patch))
	}
	return host.Spec{Name: name, Command: plugintest.Command("scripted"), Options: marshal(t, s)}
}

// witness records what it is shown.
func witness(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	seen := fmt.Sprintf("%s|%s|%s|%v", doc.Title, doc.Frontmatter.Text("type"), doc.Opening, doc.Outline.Headings)
	return stage.Patch{Set: fields("seen", okf.Text(seen))}, nil
}

type tagOptions struct {
	Key string `json:"key"`
}

// tagNeeds reads the parts from the command line.
func tagNeeds() (needs stage.Parts) {
	_, _ = fmt.Sscan(os.Args[len(os.Args)-1], &needs)
	return needs
}

func newTag(options tagOptions) (stage.Func, error) {
	if options.Key == "" {
		return nil, errors.New("`key` is missing")
	}
	return func(_ context.Context, doc *stage.Document) (stage.Patch, error) {
		return stage.Patch{Set: fields(options.Key, okf.Text(doc.Path))}, nil
	}, nil
}

func tag(key string, needs stage.Parts) host.Spec {
	return host.Spec{Name: key, Command: plugintest.Command("tag", fmt.Sprint(needs)), Options: fmt.Appendf(nil, `{"key":%q}`, key)}
}

func fields(key string, value okf.Value) okf.Fields { return okf.Fields{{Key: key, Value: value}} }

func marshal(t *testing.T, v any) []byte {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func open(tb testing.TB, specs ...host.Spec) *pipeline.Pipeline {
	p := pipeline.New(specs)
	tb.Cleanup(p.Close)
	return p
}

func run(tb testing.TB, p *pipeline.Pipeline, docs ...stage.Document) []pipeline.Proposal {
	tb.Helper()
	proposals, err := p.Run(tb.Context(), docs)
	if err != nil || len(proposals) != len(docs) {
		tb.Fatalf("Run gave %d proposals for %d documents, and the error %v", len(proposals), len(docs), err)
	}
	return proposals
}
