package host_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/internal/plugintest"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// newPages imports each page of a file as a document, unless its path says otherwise.
func newPages(moodyOptions) (stage.ImportFunc, error) {
	return func(_ context.Context, source *stage.Source) (result stage.Import, err error) {
		switch source.Path {
		case "crash":
			os.Exit(7)
		case "panic":
			panic("oops")
		case "encrypted":
			return result, okf.Diagnostic{Code: "encrypted", Message: "it has a password"}
		case "escape":
			return stage.Import{Assets: []stage.Asset{{Name: "../up.png"}}}, nil
		case "twins":
			return stage.Import{Documents: make([]stage.ImportedDocument, 2)}, nil
		case "endless":
			return stage.Import{Diagnostics: make([]okf.Diagnostic, 50_001)}, nil
		case "half":
			return stage.Import{Documents: make([]stage.ImportedDocument, 1), Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityError, Code: "damaged"}}}, nil
		}
		content, err := io.ReadAll(source.Content)
		for i, page := range strings.Split(string(content), "\f") {
			result.Documents = append(result.Documents, stage.ImportedDocument{Name: fmt.Sprint("page/", i), Markdown: page})
		}
		result.Assets = []stage.Asset{{Name: "cover.png", Data: []byte{0xff, 0}}}
		result.Diagnostics = []okf.Diagnostic{{Severity: okf.SeverityNote, Code: "size", Message: fmt.Sprint(source.Size)}}
		return result, err
	}, nil
}

func openPages(t *testing.T) *host.Importer {
	importer := host.NewImporter(host.Spec{Name: "pages", Command: plugintest.Command("importer")})
	t.Cleanup(importer.Close)
	return importer
}

// longPage is more than gRPC takes in one message by default, or without reading.
func longPage() string { return strings.Repeat("0123456789", 600_000) }

func TestImport(t *testing.T) {
	importer := openPages(t)
	if info := must(importer.Start(t.Context())); info.Name != "pages" || !cmp.Equal(info.Extensions, []string{".pages"}) {
		t.Errorf("described as %+v", info)
	}
	content := strings.NewReader("short\f" + longPage())
	want := stage.Import{
		Documents:   []stage.ImportedDocument{{Name: "page/0", Markdown: "short"}, {Name: "page/1", Markdown: longPage()}},
		Assets:      []stage.Asset{{Name: "cover.png", Data: []byte{0xff, 0}}},
		Diagnostics: []okf.Diagnostic{{Severity: okf.SeverityNote, Code: "size", Message: "6000006", Path: "raw/a.pages", Stage: "pages"}},
	}
	if diff := cmp.Diff(want, must(importer.Import(t.Context(), "raw/a.pages", content, content.Size()))); diff != "" {
		t.Errorf("%.2000s", diff)
	}
}

func TestImportFailsOneFile(t *testing.T) {
	importer, content := openPages(t), strings.NewReader(longPage())
	for _, test := range []struct{ path, code, words string }{
		{"crash", "plugin-crashed", "the pages importer crashed (exit status 7)"},
		{"panic", "import-failed", "oops"},
		{"encrypted", "encrypted", "password"},
		{"escape", "plugin-reply", "not a plain relative path"},
		{"twins", "plugin-reply", "twice"},
		{"endless", "plugin-reply", "50000 items"},
		{"half", "damaged", ""},
	} {
		got := must(importer.Import(t.Context(), test.path, content, content.Size()))
		wantFailure(t, got.Diagnostics, test.code, test.words)
		if len(got.Documents)+len(got.Assets) > 0 {
			t.Errorf("%s: a failed file has results", test.path)
		}
	}
	if got := must(importer.Import(t.Context(), "empty", content, 0)); len(got.Documents) != 1 {
		t.Errorf("afterwards: %+v", got)
	}
}

func TestImportOfAnUnreadableFile(t *testing.T) {
	if _, err := openPages(t).Import(t.Context(), "shrunk", strings.NewReader("abc"), 10); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
