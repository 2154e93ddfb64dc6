package ingest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A source is the markdown of one document, as it was written or imported.
type source struct {
	text, hash string
	// namesake, if it was imported, is the path that it would have as markdown.
	namesake string
	// assets has the images that its importer gave, by their file names in [store.AssetsDir].
	assets map[string][]byte
	// notes are its importer's diagnostics, and warnings adds those about its frontmatter.
	notes, warnings []okf.Diagnostic
}

// A sourceFile is a file in raw/, as it was read.
type sourceFile struct {
	path, hash string
	stamp      store.Stamp
	// unvetted is set if the stages are not to see all of it this time.
	unvetted bool
}

// hashImported is that of a file for an importer. Git may change the line ends
// of one that is text.
func hashImported(bytes string) string { return okf.HashText(strings.ReplaceAll(bytes, "\r\n", "\n")) }

// hashFile returns the hash that an ingest would find, or "" if it would fail.
func hashFile(name, bytes string, encoding charset.Encoding) string {
	if !okf.IsMarkdown(name) {
		return hashImported(bytes)
	}
	decoded, _ := decodeSource(bytes, encoding)
	return decoded.hash
}

func decodeSource(bytes string, encoding charset.Encoding) (source, error) {
	text, err := encoding.DecodeFile(bytes)
	if err != nil {
		return source{}, err
	}
	text = okf.Normalize(text)
	return source{text: text, hash: okf.HashText(text)}, nil
}

// document parses the source, for the stages and the catalog alike.
func (s *source) document(path string) (doc stage.Document) {
	doc, s.warnings = pipeline.Parse(cmp.Or(s.namesake, path), s.text)
	doc.Path, s.warnings = path, slices.Concat(s.notes, s.warnings)
	for i := range s.warnings {
		s.warnings[i].Path = path
	}
	return doc
}
