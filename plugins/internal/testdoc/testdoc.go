// Package testdoc runs a built-in stage on markdown, for the stages' tests.
package testdoc

import (
	"fmt"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// New returns the document that a source with this text is.
func New(text string) *stage.Document {
	file := okf.Parse(text)
	doc := &stage.Document{
		Path:        "raw/source.md",
		Frontmatter: file.Frontmatter,
		Opening:     okf.Truncate(file.Body, stage.OpeningBytes),
		Outline:     okf.ParseOutline(file.Body, file.BodyLine),
	}
	doc.Title = okf.Title(doc.Frontmatter, &doc.Outline, doc.Path)
	return doc
}

// Start returns a function that runs the stage on only the parts of a document
// that the stage asks for.
func Start[Options any](t testing.TB, s stage.Stage[Options], options Options) func(*stage.Document) stage.Patch {
	t.Helper()
	run, err := s.New(options)
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	return func(doc *stage.Document) stage.Patch {
		patch, err := run(ctx, &stage.Document{
			Path:        doc.Path,
			Title:       doc.Title,
			Direct:      doc.Direct,
			Frontmatter: only(s.Needs&stage.Frontmatter, doc.Frontmatter),
			Opening:     only(s.Needs&stage.Opening, doc.Opening),
			Previous:    only(s.Needs&stage.Previous, doc.Previous),
			Outline: okf.Outline{
				Headings: only(s.Needs&stage.Headings, doc.Outline.Headings),
				Bullets:  only(s.Needs&stage.Bullets, doc.Outline.Bullets),
				Tables:   only(s.Needs&stage.Tables, doc.Outline.Tables),
				Fences:   only(s.Needs&stage.Fences, doc.Outline.Fences),
			},
		})
		if err != nil {
			panic(err) // t may be a parent test by now, which must not be stopped from here
		}
		return patch
	}
}

func only[Part any](needed stage.Parts, part Part) (given Part) {
	if needed != 0 {
		given = part
	}
	return given
}

// Reported lists a patch's diagnostics as "severity code:line".
func Reported(patch stage.Patch) []string {
	var reported []string
	for _, d := range patch.Diagnostics {
		reported = append(reported, fmt.Sprintf("%s %s:%d", d.Severity, d.Code, d.Line))
	}
	return reported
}
