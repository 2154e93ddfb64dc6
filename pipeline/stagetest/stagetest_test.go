package stagetest_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

type options struct {
	Key string `json:"key"`
}

// echo sets a key to the text that it can see.
var echo = stage.Stage[options]{
	Name:  "echo",
	Needs: stage.Headings,
	New: func(o options) (stage.Func, error) {
		if o.Key == "" {
			return nil, errors.New("give it a key")
		}
		return func(_ context.Context, doc *stage.Document) (stage.Patch, error) {
			if len(doc.Outline.Headings) == 0 {
				return stage.Patch{}, errors.New("no heading")
			}
			seen := doc.Outline.Headings[0].Text + doc.Body + doc.Opening + doc.Frontmatter.Text("team")
			return stage.Patch{Set: okf.Fields{{Key: o.Key, Value: okf.Text(seen)}}}, nil
		}, nil
	},
}

func TestStageSeesItsPartsAndItsPatchIsApplied(t *testing.T) {
	got := stagetest.Start(t, echo, "key: seen").Run(t, "---\nteam: core\n---\n# Paging\n")
	want := okf.Fields{{Key: "team", Value: okf.Text("core")}, {Key: "title", Value: okf.Text("Paging")}, {Key: "seen", Value: okf.Text("Paging")}}
	if diff := cmp.Diff(want, got.Frontmatter); diff != "" || got.Body != "# Paging\n" {
		t.Errorf("body %q, frontmatter:\n%s", got.Body, diff)
	}
}

func TestFailures(t *testing.T) {
	for _, tt := range []struct{ options, markdown, want string }{
		{"key: seen", "plain", "error stage-failed:0"},
		{"key: widgetId", "# A", "error patch-refused:0"},
		{"key: variables", "# A", "error patch-refused:0"},
	} {
		got := stagetest.Start(t, echo, tt.options).Try(stagetest.Document(tt.markdown))
		if diff := cmp.Diff([]string{tt.want}, got.Reported()); diff != "" || !got.Failed() {
			t.Errorf("%s: %s", tt.options, diff)
		}
	}
}

func TestRefusal(t *testing.T) {
	for options, want := range map[string]string{"": "give it a key", "kee: a": "kee", "key: [a]": "key"} {
		if err := stagetest.Refusal(echo.New, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", options, err, want)
		}
	}
}

func TestImporter(t *testing.T) {
	// Each line is the name of a document.
	importer := stagetest.StartImporter(t, stage.Importer[stage.NoOptions]{
		Extensions: []string{".list"},
		New: func(stage.NoOptions) (stage.ImportFunc, error) {
			return func(_ context.Context, source *stage.Source) (imported stage.Import, err error) {
				content, err := io.ReadAll(source.Content)
				for name := range strings.FieldsSeq(string(content)) {
					imported.Documents = append(imported.Documents, stage.ImportedDocument{Name: name, Markdown: "# " + name})
				}
				return imported, err
			}, nil
		},
	}, "")
	if got := importer.Run(t, "raw/A.LIST", "a b/c").Documents; len(got) != 2 || got[1].Markdown != "# b/c" {
		t.Errorf("got %v", got)
	}
	for _, tt := range []struct{ path, content, want string }{
		{"raw/a.txt", "a", "end in .list"},
		{"raw/a.list", "a a", "twice"},
		{"raw/a.list", "../a", "not a plain relative path"},
	} {
		if _, err := importer.Try(tt.path, tt.content); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q gives %v, want %q", tt.content, err, tt.want)
		}
	}
}
