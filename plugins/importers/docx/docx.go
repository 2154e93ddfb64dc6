// Package docx is the importer of Word documents. It reads one as it would look
// with all tracked changes accepted.
package docx

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// Importer returns the docx importer.
func Importer() stage.Importer[stage.NoOptions] {
	return stage.Importer[stage.NoOptions]{
		Name: "docx", Extensions: []string{".docx", ".docm", ".dotx", ".dotm"},
		New: func(stage.NoOptions) (stage.ImportFunc, error) { return convert, nil },
	}
}

// A document is what all the stories of a file share.
type document struct {
	*office.Document
	styles    *styles
	numbering *numbering
	notes     *notes
}

func convert(ctx context.Context, source *stage.Source) (stage.Import, error) {
	file, err := office.Open(ctx, source, ".docx")
	if err != nil {
		return stage.Import{}, err
	}
	main := file.Main()
	relations := file.Relations(main)
	d := &document{Document: file, styles: readStyles(file.XML(relations.OfKind("styles"))), notes: readNotes(file.Package, relations)}
	d.numbering = readNumbering(file.XML(relations.OfKind("numbering")), d.styles)
	body := &story{document: d, relations: relations}
	if root := file.Each(main, "body", body.block); root != nil && root.Name != "document" {
		file.Fail(file.Damaged("it is an Office file, but not a Word document"))
	}
	blocks := body.end()
	return file.Import(d.title(blocks), append(blocks, d.citedNotes()...))
}

// title returns "" where the first heading says it already.
func (d *document) title(blocks []office.Block) string {
	first := slices.IndexFunc(blocks, func(b office.Block) bool { return b.Kind == office.Title || b.Kind == office.Heading })
	if first < 0 {
		return d.StatedTitle()
	} else if title := slices.IndexFunc(blocks, func(b office.Block) bool { return b.Kind == office.Title }); title > first {
		return markdown.Plain(blocks[title].Runs)
	}
	return ""
}
