package ingest

import (
	"strings"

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
func (s *source) document(path string) stage.Document {
	file := okf.Parse(s.text)
	doc := stage.Document{Path: path, Frontmatter: file.Frontmatter.Without(okf.HostKeys()...), Body: file.Body, BodyLine: file.BodyLine}
	s.warnings = file.Validate()
	for i := range s.warnings {
		s.warnings[i].Severity, s.warnings[i].Path = okf.SeverityWarning, path
	}
	if file.Problem != nil {
		s.warnings[0].Message += ", so it was kept as text"
	}
	if file.Unread != "" {
		// Indented, it is a code block whatever it holds.
		block := "    " + strings.ReplaceAll(strings.TrimSuffix(file.Unread, "\n"), "\n", "\n    ") + "\n\n"
		doc.Body, doc.BodyLine = block+doc.Body, max(doc.BodyLine-strings.Count(block, "\n"), 1)
	}
	doc.Outline = okf.ParseOutline(doc.Body, doc.BodyLine)
	doc.Title = okf.Title(doc.Frontmatter, &doc.Outline, path)
	if !doc.Frontmatter.Has(okf.KeyTitle) {
		doc.Frontmatter = doc.Frontmatter.With(okf.KeyTitle, okf.Text(doc.Title))
	}
	return doc
}
