// Package csv is the importer of comma- and tab-separated files.
package csv

import (
	"context"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/grid"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
)

// Options are the importer's settings in okfwiki.yaml.
type Options struct {
	Encoding string `json:"encoding,omitempty" jsonschema:"That of files with no byte order mark. The default is the wiki's encoding"`
}

// Importer returns the csv importer.
func Importer() stage.Importer[Options] {
	return stage.Importer[Options]{Name: "csv", Extensions: []string{".csv", ".tsv"}, New: func(options Options) (stage.ImportFunc, error) {
		encoding, err := charset.Named(options.Encoding)
		return func(_ context.Context, source *stage.Source) (stage.Import, error) { return convert(source, encoding) }, err
	}}
}

// notionName matches a database that Notion exported, with its id after its name.
var notionName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+) [0-9a-f]{32}(_all)?$`) })

func convert(source *stage.Source, encoding charset.Encoding) (stage.Import, error) {
	text, err := importing.Text(source, encoding)
	if err != nil {
		return stage.Import{}, err
	}
	usual := byte(',')
	if strings.EqualFold(path.Ext(source.Path), ".tsv") {
		usual = '\t'
	}
	cells, err := sheet.ReadDelimited(text, usual, grid.MaxCells)
	if err != nil {
		return stage.Import{}, err
	}
	var w grid.Writer
	if name := notionName().FindStringSubmatch(importing.Name(source)); name != nil {
		w.Title = name[1]
	}
	if err := w.Sheet(cells); err != nil {
		return stage.Import{}, err
	}
	return importing.Document(w.String())
}
