// Package office has what the Word and PowerPoint importers share: the blocks of a
// document, and its charts, diagrams, equations and images.
package office

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	maxCells   = 1_000_000
	maxTextMiB = 30
	maxRuns    = 1_000_000
)

// A Document is a Word or PowerPoint file on its way to markdown.
type Document struct {
	*ooxml.Package
	assets            []stage.Asset
	images            map[string]image // by part
	imageBytes        uint64
	leftOut           map[omission]int
	text, runs, cells int  // so far
	full              bool // past a limit
}

type omission struct{ what, remedy string }

// Open is [ooxml.Open] for a Document.
func Open(ctx context.Context, source *stage.Source, format string) (*Document, error) {
	p, err := ooxml.Open(ctx, source, format)
	if err != nil {
		return nil, err
	}
	return &Document{Package: p, images: map[string]image{}, leftOut: map[omission]int{}}, nil
}

// Append adds a run to runs, within the limits. A link counts each time, since
// one long address can be used by many runs.
func (d *Document) Append(runs []markdown.Run, run markdown.Run) []markdown.Run {
	d.text += len(run.Text) + len(run.Link) + len(run.Image) + len(run.Note)
	switch d.runs += 1 + strings.Count(strings.TrimPrefix(run.Text, "\n"), "\n"); { // each line is written as a run
	case d.full:
	case d.text > maxTextMiB<<20 || d.runs > maxRuns:
		d.refuse("it has over %d MiB of text, or over %d pieces of it", maxTextMiB, maxRuns)
	default:
		return append(runs, run)
	}
	return runs
}

// Text is [Document.Append] for text that is a run alone.
func (d *Document) Text(text string) []markdown.Run { return d.Append(nil, markdown.Text(text)) }

// Pad adds blank cells to a row, within the limit.
func (d *Document) Pad(row Row, cells int) Row {
	if cells <= 0 || !d.admitCells(cells) {
		return row
	}
	return append(row, make(Row, cells)...)
}

// Cell adds a cell to a row, within the limit.
func (d *Document) Cell(row Row, runs []markdown.Run) Row {
	if !d.admitCells(1) {
		return row
	}
	return append(row, runs)
}

func (d *Document) admitCells(cells int) bool {
	if d.cells += cells; d.cells > maxCells && !d.full {
		d.refuse("its tables have over %d cells", maxCells)
	}
	return !d.full
}

func (d *Document) refuse(format string, values ...any) {
	d.full = true
	d.Fail(ooxml.TooLarge(format, values...))
}

// Table returns a table of the rows, or nothing if they are all blank.
func (d *Document) Table(rows []Row) []Block {
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		return !slices.ContainsFunc(row, func(cell []markdown.Run) bool { return !markdown.IsBlank(cell) })
	})
	columns := width(rows)
	for _, row := range rows {
		d.admitCells(columns - len(row))
	}
	if len(rows) == 0 {
		return nil
	}
	return []Block{{Kind: Table, Rows: rows}}
}

// LeaveOut counts one thing for the report. What is plural, as in "hidden slides".
func (d *Document) LeaveOut(what, remedy string) { d.leftOut[omission{what, remedy}]++ }

// Import writes the blocks. If title is empty, the document's first heading stands for it.
func (d *Document) Import(title string, blocks []Block) (stage.Import, error) {
	if err := d.Err(); err != nil {
		return stage.Import{}, err
	} else if !slices.ContainsFunc(blocks, Block.HasText) {
		return stage.Import{}, ooxml.NoText()
	}
	w := markdown.Writer{Title: okf.Truncate(title, okf.MaxTitleBytes)}
	write(&w, blocks)
	imported := stage.Import{Documents: []stage.ImportedDocument{{Markdown: w.String()}}, Assets: d.assets}
	for _, o := range slices.SortedFunc(maps.Keys(d.leftOut), func(a, b omission) int { return cmp.Compare(a.what, b.what) }) {
		imported.Diagnostics = append(imported.Diagnostics, okf.Diagnostic{
			Severity: okf.SeverityNote, Code: "left-out", Message: fmt.Sprintf("%s were left out (%d)", o.what, d.leftOut[o]), Remedy: o.remedy,
		})
	}
	return imported, importing.CheckSize(w.Len())
}
