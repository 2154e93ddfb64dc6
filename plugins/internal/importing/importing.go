// Package importing has the first and last steps that importers share.
package importing

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// MaxMarkdownBytes leaves room for frontmatter in a node of 32 MiB.
const MaxMarkdownBytes = 31 << 20

// colourCodes are what a terminal's output has around its coloured words.
var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

// Text reads a source as text, without a terminal's colour codes.
func Text(source *stage.Source, encoding charset.Encoding) (string, error) {
	content, err := source.ReadAll()
	if err != nil {
		return "", err
	}
	text, err := encoding.DecodeFile(string(content))
	return colourCodes().ReplaceAllLiteralString(text, ""), err
}

// Name returns a source's file name without its extension.
func Name(source *stage.Source) string {
	return strings.TrimSuffix(path.Base(source.Path), path.Ext(source.Path))
}

// Document returns the import of a file that is one document.
func Document(markdown string, assets ...stage.Asset) (stage.Import, error) {
	if markdown == "" {
		return stage.Import{}, NoText()
	}
	return stage.Import{Documents: []stage.ImportedDocument{{Markdown: markdown}}, Assets: assets}, CheckSize(len(markdown))
}

// NoText is the failure of a file with nothing to show.
func NoText() error {
	return okf.Diagnostic{Code: "no-text", Message: "it has no text", Remedy: "save it again with its content, or remove it"}
}

// CheckSize refuses markdown that would not fit in a node.
func CheckSize(bytes int) error {
	if bytes > MaxMarkdownBytes {
		return TooLarge(fmt.Sprintf("its text is over %d MiB", MaxMarkdownBytes>>20))
	}
	return nil
}

// TooLarge is the failure of a file that is past a limit.
func TooLarge(cause string) error {
	return okf.Diagnostic{Code: "too-large", Message: cause, Remedy: "split it into smaller files"}
}
