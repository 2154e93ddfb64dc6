// Package xlsx is the importer of Excel workbooks. A workbook becomes one
// document, with a heading for each sheet.
package xlsx

import (
	"context"
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/grid"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// Importer returns the xlsx importer.
func Importer() stage.Importer[stage.NoOptions] {
	return stage.Importer[stage.NoOptions]{
		Name: "xlsx", Extensions: []string{".xlsx", ".xlsm"},
		New: func(stage.NoOptions) (stage.ImportFunc, error) { return convert, nil },
	}
}

type converter struct {
	grid.Writer
	assets      []stage.Asset
	stored      map[string]bool
	diagnostics []okf.Diagnostic
}

func convert(ctx context.Context, source *stage.Source) (stage.Import, error) {
	sheets, err := sheet.ReadWorkbook(ctx, source, grid.MaxCells)
	if err != nil {
		return stage.Import{}, err
	}
	c := converter{stored: map[string]bool{}}
	for _, s := range sheets {
		if err := c.write(s); err != nil {
			return stage.Import{}, err
		}
	}
	if c.Len() == 0 {
		return stage.Import{}, importing.NoText()
	}
	c.Title = importing.Name(source) // or else the first sheet's name would be
	imported, err := importing.Document(c.String(), c.assets...)
	imported.Diagnostics = c.diagnostics
	return imported, err
}

func (c *converter) write(s *sheet.Sheet) error {
	if s.Hidden {
		c.report(okf.SeverityNote, "hidden-sheet", fmt.Sprintf("the sheet %q is hidden, so it was left out", s.Name), "unhide it to include it")
	}
	if len(s.Rows)+len(s.Drawings)+len(s.Comments) == 0 {
		return nil
	}
	c.Heading(2, markdown.Text(s.Name))
	if err := c.Sheet(s); err != nil {
		return err
	}
	c.reportUncalculated(s)
	for _, drawing := range s.Drawings {
		c.draw(drawing)
	}
	for _, comment := range s.Comments {
		if comment.Author != "" {
			comment.Author = " by " + comment.Author
		}
		c.Quote(markdown.Text(fmt.Sprintf("Comment on %s%s: %s", comment.Ref, comment.Author, comment.Text)))
		if err := importing.CheckSize(c.Len()); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) draw(drawing sheet.Drawing) {
	if len(drawing.Data) == 0 {
		c.Paragraph(markdown.Text(drawing.Text))
		return
	}
	c.Paragraph(markdown.Run{Text: drawing.Text, Image: drawing.Name})
	if !c.stored[drawing.Name] {
		c.stored[drawing.Name], c.assets = true, append(c.assets, stage.Asset{Name: drawing.Name, Data: drawing.Data})
	}
}

func (c *converter) reportUncalculated(s *sheet.Sheet) {
	for _, row := range s.Rows {
		for _, cell := range row {
			if cell.Kind == sheet.Uncalculated {
				c.report(okf.SeverityWarning, "not-calculated", fmt.Sprintf("the sheet %q has formulas that were saved without their values, the first in %s", s.Name, cell.Ref),
					"open it in a spreadsheet program, recalculate and save it")
				return
			}
		}
	}
}

func (c *converter) report(severity okf.Severity, code, message, remedy string) {
	c.diagnostics = append(c.diagnostics, okf.Diagnostic{Severity: severity, Code: code, Message: message, Remedy: remedy})
}
