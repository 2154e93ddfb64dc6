// Package load copies the tables of a CSV, TSV or xlsx file into SQLite. It reads each
// twice: first to learn how its columns are spelt, then to convert them.
package load

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
)

// The limits of one file.
const (
	maxWorkbookCells = 2_000_000
	maxColumns       = 500
	maxTables        = 100
	// heldCells is how much of a CSV file is searched for its tables.
	heldCells = 100_000
)

// A File is a sheet to load.
type File struct {
	Path, Bytes string
	Encoding    charset.Encoding
	Catalog     *notes.Catalog
}

// A Result tells of what was loaded.
type Result struct {
	// Hints is by table, then by column.
	Hints map[string]map[string]Hint
	// Notes is by table, and tells what was left out as a total.
	Notes    map[string][]string
	Problems []okf.Diagnostic
}

// Into writes a file's tables to an empty database. An error that is the file's fault is an [okf.Diagnostic].
func Into(ctx context.Context, conn *sqlite3.Conn, file File) (Result, error) {
	result, found := Result{Hints: map[string]map[string]Hint{}, Notes: map[string][]string{}}, evidence{catalog: path.Base(notes.Beside(file.Path))}
	grids, err := file.grids(ctx, &found)
	if err != nil {
		return result, err
	}
	var tables []*table
	for _, g := range grids {
		t := &table{grid: g}
		if problem := t.check(); problem != nil {
			result.Problems = append(result.Problems, *problem)
			continue
		}
		if err := t.survey(ctx, file.Catalog, len(grids) == 1); err != nil {
			return result, err
		}
		for _, s := range t.surveys {
			found.add(s)
		}
		tables = append(tables, t)
	}
	if err := conn.Exec(`PRAGMA journal_mode = OFF; BEGIN`); err != nil {
		return result, err
	}
	for _, t := range tables {
		columns, problems := t.columns(found)
		if result.Problems = append(result.Problems, problems...); len(columns) == 0 {
			continue
		}
		result.Notes[t.name] = t.notes()
		if result.Hints[t.name], err = t.write(ctx, conn, columns); err != nil {
			return result, err
		}
	}
	return result, conn.Exec(`COMMIT`)
}

func (f File) grids(ctx context.Context, found *evidence) (grids []grid, err error) {
	stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	add := func(name string, tables []*sheet.Table) {
		// The largest has the plain name: the others are likely a preamble or a summary.
		slices.SortStableFunc(tables, func(a, b *sheet.Table) int { return b.Len()*b.Width() - a.Len()*a.Width() })
		for i, table := range tables {
			if i == 0 || table.Len() > 0 && !isPreamble(table, tables[0]) {
				isTaken := func(name string) bool { return slices.ContainsFunc(grids, func(g grid) bool { return g.name == name }) }
				// SQLite keeps names that start with sqlite_ for itself.
				name := strings.Replace(cmp.Or(naming.Name(name), "sheet"), "sqlite_", "sqlite", 1)
				grids = append(grids, gridOf(naming.Free(isTaken, name), table))
			}
		}
	}
	if extension := strings.ToLower(path.Ext(f.Path)); extension == ".xlsx" {
		sheets, err := sheet.ReadWorkbook(ctx, &stage.Source{Path: f.Path, Size: int64(len(f.Bytes)), Content: strings.NewReader(f.Bytes)}, maxWorkbookCells)
		if err != nil {
			return nil, err
		}
		sheets = slices.DeleteFunc(sheets, func(s *sheet.Sheet) bool { return len(s.Tables()) == 0 })
		for _, s := range sheets {
			if len(sheets) == 1 {
				s.Name = stem
			}
			add(s.Name, s.Tables())
		}
	} else {
		text, err := f.Encoding.Decode(f.Bytes)
		if err != nil {
			return nil, okf.Diagnostic{Code: charset.CodeUndecodable, Message: "the file " + err.Error(), Remedy: "save it as UTF-8, or set `encoding` in okfwiki.yaml"}
		}
		usual := byte(',')
		if extension == ".tsv" {
			usual = '\t'
		}
		tables, separator, err := sheet.DelimitedTables(text, usual, heldCells)
		if err != nil {
			return nil, err
		}
		found.separator = separator
		add(stem, tables)
	}
	switch {
	case len(grids) == 0:
		return nil, okf.Diagnostic{Code: "no-table", Message: "the file has no table", Remedy: "give it a row of column names, with rows of data below"}
	case len(grids) > maxTables:
		return nil, okf.Diagnostic{Code: "too-large", Message: fmt.Sprintf("the file has over %d tables", maxTables), Remedy: "split it"}
	}
	return grids, nil
}

// isPreamble reports whether a table is only a few pairs, such as "Exported,today", above the main one.
func isPreamble(table, main *sheet.Table) bool {
	return table.Width() <= 2 && table.Width() < main.Width() && table.Len() < 3 && lineOf(table.Header()) < lineOf(main.Header())
}

func lineOf(row []sheet.Cell) (line int) {
	for _, cell := range row {
		line = cmp.Or(line, int(cell.Row))
	}
	return line
}
