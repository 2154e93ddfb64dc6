package ingest

import (
	"strings"
	"testing"
)

func TestNoImporterNamesTheNearestFormat(t *testing.T) {
	for name, want := range map[string]string{"raw/a.DOC": "as .docx,", "raw/a.zip/b.ods": "as .xlsx,", "raw/a.ppt": "as .pptx,", "raw/a.bin": "plugin list"} {
		if remedy := noImporter(name).Remedy; !strings.Contains(remedy, want) {
			t.Errorf("%s: %q lacks %q", name, remedy, want)
		}
	}
}
