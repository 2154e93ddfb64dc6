package ingest

import (
	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/charset"
)

// A source is the text of a markdown document.
type source struct {
	text, hash string
	// warnings, about its frontmatter, are set by document.
	warnings []okf.Diagnostic
}

func decodeSource(bytes string, encoding charset.Encoding) (source, error) {
	text, err := encoding.Decode(bytes)
	if err != nil {
		return source{}, okf.Diagnostic{
			Code: "undecodable", Message: "the file " + err.Error(),
			Remedy: "save it as UTF-8, or ingest that file alone with --encoding, as in --encoding windows-1252",
		}
	}
	text = okf.Normalize(text)
	return source{text: text, hash: okf.HashText(text)}, nil
}

// document parses the source, for the stages and the catalog alike.
func (s *source) document(path string) (doc stage.Document) {
	doc, s.warnings = pipeline.Parse(path, s.text)
	return doc
}
