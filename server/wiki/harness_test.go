package wiki

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/testkit"
)

// The tests' one stage is this binary run again. It guesses a type, installs the
// first fence as the widget, and keeps what was recorded.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve-stage" {
		stage.Stage[stage.NoOptions]{
			Name: "test", Needs: stage.Frontmatter | stage.Fences | stage.Previous,
			New: func(stage.NoOptions) (stage.Func, error) { return testStage, nil },
		}.Serve()
		return
	}
	if len(os.Args) == 2 && os.Args[1] == "serve-importer" {
		stage.Importer[stage.NoOptions]{
			Name: "words", Extensions: []string{".words"},
			New: func(stage.NoOptions) (stage.ImportFunc, error) { return importWords, nil },
		}.Serve()
		return
	}
	os.Exit(m.Run())
}

// importWords reads an archive that has a page for each word.
func importWords(_ context.Context, source *stage.Source) (imported stage.Import, _ error) {
	content, err := source.ReadAll()
	for word := range strings.FieldsSeq(string(content)) {
		imported.Files = append(imported.Files, stage.Asset{Name: word + ".md", Data: []byte("# " + word)})
	}
	return imported, err
}

func testStage(_ context.Context, doc *stage.Document) (patch stage.Patch, _ error) {
	if !doc.Frontmatter.Has(okf.KeyType) {
		patch.Set, patch.Confidence = patch.Set.With(okf.KeyType, okf.Text("guessed")).With(okf.KeySubtype, okf.Text("too")), 0.5
	}
	if fences := doc.Outline.Fences; len(fences) > 0 {
		patch.Widget = fences[0].Code
	}
	for _, key := range okf.RecordedKeys() {
		if doc.Previous != nil && doc.Previous.Kept.Has(key) {
			patch.Set = patch.Set.With(key, okf.List(append(doc.Frontmatter.Get(key).Entries(), doc.Previous.Kept.Get(key).Items...)...))
		}
	}
	return patch, nil
}

type tree map[string]string

type fixture struct {
	*Wiki
	t   *testing.T
	dir string
}

func newFixture(t *testing.T, files tree) *fixture {
	t.Helper()
	testkit.IsolateCache(t)
	f := &fixture{t: t, dir: t.TempDir()}
	f.put(files)
	w, err := Open(Options{
		Root: f.dir, Live: true,
		BuiltIns: []BuiltIn{
			{Name: "test", Role: Stage, Command: []string{must(os.Executable()), "serve-stage"}},
			{Name: "words", Role: Importer, Command: []string{must(os.Executable()), "serve-importer"}, Extensions: []string{".words"}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	f.Wiki = w
	t.Cleanup(func() { _ = w.Close() })
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fixture) put(files tree) {
	f.t.Helper()
	for name, text := range files {
		testkit.Write(f.t, f.dir, name, text)
	}
}

// files returns everything outside the state folder.
func (f *fixture) files() tree {
	files := tree{}
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(name, ".okfwiki/") {
			files[name] = string(must(os.ReadFile(filepath.Join(f.dir, name))))
		}
		return err
	})
	return files
}

func (f *fixture) ingestAll() string {
	f.t.Helper()
	return must(f.Ingest(f.t.Context(), IngestRequest{})).Summary()
}

func (f *fixture) read(id string) *Page { return must(f.Read(f.t.Context(), ReadRequest{ID: id})) }

func (f *fixture) backlinks(id string) string { return quoteIDs(f.read(id).Backlinks) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error = %v, want one with %q", err, part)
		}
	}
}
