package ooxmltest

import (
	"errors"
	"slices"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

// CheckImport holds an importer to what is true of any file: it gives a document
// with sound frontmatter, or fails for a reason that it can name.
func CheckImport(t *testing.T, importer *stagetest.Importer, name, file string) {
	t.Helper()
	var problem okf.Diagnostic
	switch imported, err := importer.Try(name, file); {
	case err == nil:
		if page := okf.Parse(imported.Documents[0].Markdown); page.Body == "" || page.Problem != nil {
			t.Errorf("it was imported as %q", page.Text())
		}
	case !errors.As(err, &problem) || !slices.Contains([]string{"damaged", "no-text", "too-large"}, problem.Code):
		t.Errorf("it failed with %v", err)
	}
}
