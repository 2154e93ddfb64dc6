package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

// zipOf gives each entry its own name as content, or none if it states a size.
func zipOf(t *testing.T, headers ...*zip.FileHeader) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, header := range headers {
		create, content := w.CreateHeader, header.Name
		if header.UncompressedSize64 > 0 || strings.HasSuffix(header.Name, "/") {
			create, content = w.CreateRaw, ""
		}
		entry, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(entry, content)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestNamesAsToolsWriteThem(t *testing.T) {
	link := &zip.FileHeader{Name: "link.md"}
	link.SetMode(fs.ModeSymlink)
	file := zipOf(t, &zip.FileHeader{Name: "docs/"}, &zip.FileHeader{Name: `docs\a.md`}, &zip.FileHeader{Name: "/top.md"}, &zip.FileHeader{Name: "./b.md"},
		&zip.FileHeader{Name: "caf\x82.md", NonUTF8: true}, &zip.FileHeader{Name: "规模.md", NonUTF8: true},
		&zip.FileHeader{Name: "../out.md"}, &zip.FileHeader{Name: "b.md"}, link,
		&zip.FileHeader{Name: "short.md", UncompressedSize64: 9}, &zip.FileHeader{Name: "film.mp4", UncompressedSize64: 100 << 20})
	imported := stagetest.StartImporter(t, Importer(), "").Run(t, "raw/a.ZIP", file)
	var names []string
	for _, entry := range imported.Files {
		names = append(names, entry.Name)
	}
	if diff := cmp.Diff([]string{"docs/a.md", "top.md", "b.md", "café.md", "规模.md"}, names); diff != "" {
		t.Error(diff)
	}
	if len(imported.Diagnostics) != 5 || string(imported.Files[2].Data) != "./b.md" {
		t.Errorf("%v, and b.md holds %q", imported.Diagnostics, imported.Files[2].Data)
	}
}

func TestNamesInTheConfiguredEncoding(t *testing.T) {
	file := zipOf(t, &zip.FileHeader{Name: "\x96\xbc.md", NonUTF8: true})
	if got := stagetest.StartImporter(t, Importer(), "encoding: shift_jis").Run(t, "a.zip", file).Files[0].Name; got != "名.md" {
		t.Error(got)
	}
}

func TestRefusals(t *testing.T) {
	many := make([]*zip.FileHeader, 40_001)
	for i := range many {
		many[i] = &zip.FileHeader{Name: fmt.Sprint(i)}
	}
	good := zipOf(t, &zip.FileHeader{Name: "a.md"})
	for name, c := range map[string][2]string{
		"cut short": {good[:len(good)-9], "damaged"},
		"empty":     {"", "damaged"},
		"encrypted": {zipOf(t, &zip.FileHeader{Name: "a.md", Flags: 1}), "encrypted"},
		"bomb":      {zipOf(t, &zip.FileHeader{Name: "a", UncompressedSize64: 1 << 63}, &zip.FileHeader{Name: "b", UncompressedSize64: 1 << 63}), "too-large"},
		"entries":   {zipOf(t, many...), "too-large"},
	} {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("a.zip", c[0])
		if d, _ := errors.AsType[okf.Diagnostic](err); d.Code != c[1] || d.Remedy == "" {
			t.Errorf("%s: got %v, want %s", name, err, c[1])
		}
	}
}
