package stagetest

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// An Importer is an importer that has accepted its options.
type Importer struct {
	ctx        context.Context
	extensions []string
	logic      stage.ImportFunc
}

// StartImporter is [Start] for an importer.
func StartImporter[Options any](t testing.TB, i stage.Importer[Options], options string) *Importer {
	t.Helper()
	extensions := i.Extensions
	logic := mustBuild(t, func(o Options) (stage.ImportFunc, error) {
		if i.ExtensionsOf != nil {
			extensions = i.ExtensionsOf(o)
		}
		return i.New(o)
	}, options)
	return &Importer{ctx: t.Context(), extensions: extensions, logic: logic}
}

// Run imports a file, and stops the test if it fails.
func (i *Importer) Run(t testing.TB, path, content string) stage.Import {
	t.Helper()
	imported, err := i.Try(path, content)
	if err != nil {
		t.Fatalf("%s failed: %v", path, err)
	}
	return imported
}

// Try imports a file that may fail. If the importer failed it, the error is an
// [okf.Diagnostic].
func (i *Importer) Try(path, content string) (stage.Import, error) {
	if !slices.ContainsFunc(i.extensions, func(extension string) bool { return strings.HasSuffix(strings.ToLower(path), extension) }) {
		return stage.Import{}, fmt.Errorf("the importer is sent only files that end in %s", strings.Join(i.extensions, ", "))
	}
	stream := struct{ io.Reader }{strings.NewReader(content)} // the host's cannot seek
	imported, err := i.logic(i.ctx, &stage.Source{Path: path, Size: int64(len(content)), Content: stream})
	if err != nil {
		return stage.Import{}, wire.Failure(err, "import-failed")
	}
	if err := check(imported); err != nil {
		return stage.Import{}, err
	}
	return imported, nil
}

func check(imported stage.Import) error {
	for _, diagnostic := range imported.Diagnostics {
		if diagnostic.Severity == okf.SeverityError {
			return diagnostic
		}
	}
	return pipeline.CheckImport(imported)
}
