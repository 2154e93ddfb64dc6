// This is an okfwiki importer. It turns lines of "Q: …" and "A: …" into markdown.
package main

import (
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

var plugin = stage.Importer[stage.NoOptions]{
	Name:       "PLUGIN_NAME",
	Extensions: []string{".faq"},
	New:        func(stage.NoOptions) (stage.ImportFunc, error) { return convert, nil },
}

func convert(_ context.Context, source *stage.Source) (stage.Import, error) {
	content, err := io.ReadAll(source.Content)
	if err != nil {
		return stage.Import{}, err
	}
	if !utf8.Valid(content) {
		return stage.Import{}, errors.New("it is not UTF-8 text")
	}
	text := "# " + strings.TrimSuffix(path.Base(source.Path), path.Ext(source.Path)) + "\n" + string(content)
	markdown := strings.NewReplacer("\nQ: ", "\n\n## ", "\nA: ", "\n\n").Replace(text)
	return stage.Import{Documents: []stage.ImportedDocument{{Markdown: markdown}}}, nil
}

func main() { plugin.Serve() }
