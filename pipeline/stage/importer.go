package stage

import (
	"bytes"
	"context"
	"io"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// An ImportFunc is an importer's logic. It is called for one file at a time,
// from several goroutines at once. An error or a panic fails that file alone.
type ImportFunc func(ctx context.Context, source *Source) (Import, error)

// An Importer turns files of another format into markdown. Its Options work as
// those of a [Stage] do.
type Importer[Options any] struct {
	Name string
	// Extensions are in lower case and have the dot, as in ".docx".
	Extensions []string
	// ExtensionsOf, if set, gives them in place of Extensions, from the options.
	ExtensionsOf func(Options) []string
	// New returns the importer's logic for the given options.
	New func(Options) (ImportFunc, error)
}

// A Source is a file to import.
type Source struct {
	// Path is relative to the root, as in "raw/ops/On Call.docx".
	Path string
	Size int64
	// Content streams the file from the host. It need not be read to its end.
	Content io.Reader
}

// ReadAll returns the whole file.
func (s *Source) ReadAll() ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, s.Size+bytes.MinRead))
	_, err := content.ReadFrom(s.Content)
	return content.Bytes(), err
}

// An Import is all that one file holds.
type Import struct {
	Documents []ImportedDocument
	Assets    []Asset
	// Files are those of an archive. The host gives each to the importer for its
	// extension, or else treats it as an asset.
	Files []Asset
	// Diagnostics go into the report. One of severity error fails the file.
	Diagnostics []okf.Diagnostic
}

// An ImportedDocument is markdown, which may start with frontmatter.
type ImportedDocument struct {
	// Name is empty for a file's only document. Otherwise it is a relative path
	// that is unique within the file, such as that of an archive's entry.
	Name     string
	Markdown string
}

// An Asset is a file that a document links to, such as an image.
type Asset struct {
	// Name is a relative path that is unique within the file.
	Name string
	Data []byte
}
