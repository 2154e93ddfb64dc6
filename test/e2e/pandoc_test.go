//go:build pandoc

package e2e

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"regexp"
	"testing"
)

const pandocPage = "# Rota\n\n- **Team size**: Small / Large\n\n# Weeks\n\n![The chart](chart.png)\n\n| Week | Person |\n| - | - |\n| 1 | Ann |\n"

// writtenByPandoc returns a wiki with pandocPage in raw/, once for each extension.
func writtenByPandoc(t *testing.T, extensions ...string) *wiki {
	var chart bytes.Buffer
	must(t, png.Encode(&chart, image.NewGray(image.Rect(0, 0, 80, 60))))
	made, w := newFolder(t, files{"page.md": pandocPage, "chart.png": chart.String()}), newWiki(t, files{"raw/.keep": ""})
	for _, extension := range extensions {
		command := exec.Command("pandoc", "page.md", "--embed-resources", "--output", w.path("raw/"+extension+"."+extension))
		command.Dir = made.root
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	return w
}

func TestPandocAsTheDocsConfigureIt(t *testing.T) {
	w := writtenByPandoc(t, "odt")
	page := folder{t: t, root: checkout}.read("docs/importers.md")
	w.write("okfwiki.yaml", regexp.MustCompile("(?s)```yaml\n(importers:\n  - use: exec.*?)```").FindStringSubmatch(page)[1])
	equal(t, "counts", w.trust().ingest(0).tally(), counts{"created": 1})
	contains(t, w.read("wiki/odt.md"), "title: Rota", "team_size: [Small, Large]", "Ann", "](assets/")
	w.untouched("wiki", func() { w.ingest(0, "--explain") })
}

func TestBuiltInImportersReadWhatPandocWrites(t *testing.T) {
	extensions := []string{"docx", "pptx", "html"}
	w := writtenByPandoc(t, extensions...)
	w.ingest(0)
	for _, name := range extensions {
		contains(t, w.read("wiki/"+name+".md"), "title: Rota", "team_size: [Small, Large]", "| 1 | Ann |", "](assets/")
	}
}
