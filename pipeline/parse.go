package pipeline

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// Parse returns a source's markdown as the first stage is to see it, and
// warnings about its frontmatter.
func Parse(path, markdown string) (stage.Document, []okf.Diagnostic) {
	file := okf.Parse(markdown)
	doc := stage.Document{Path: path, Frontmatter: file.Frontmatter.Without(okf.HostKeys()...), Body: file.Body, BodyLine: file.BodyLine}
	warnings := file.Validate()
	for i := range warnings {
		warnings[i].Severity, warnings[i].Path = okf.SeverityWarning, path
	}
	if file.Problem != nil {
		warnings[0].Message += ", so it was kept as text"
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
	return doc, warnings
}
