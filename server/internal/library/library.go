// Package library has the formats of a knowledge library: its folders, the blocks
// that are added to its notes, and the files of its courses. It does no I/O.
package library

import (
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// The folders of a library.
const (
	Fleeting     = "01-fleeting-notes"
	Literature   = "02-literature-notes"
	Permanent    = "03-permanent-notes"
	Guidance     = "04-guidance"
	Projects     = "05-projects"
	Publications = "08-publications"
	Templates    = ".templates"
)

// ProjectIndex lists the projects.
const ProjectIndex = Projects + "/README.md"

// DefaultCategory is the folder of literature notes that name none.
const DefaultCategory = "books"

// StarterAreas are offered by a library that has no area yet.
func StarterAreas() []string {
	return []string{"leisure", "parenting", "personal-development", "productivity", "professional", "wellbeing"}
}

// Slug returns the file name for a title, without an extension. It may be empty.
func Slug(title string) string {
	return okf.Slug(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`'"‘’“”`, r) {
			return -1
		}
		return r
	}, title), "-")
}

// ASCIISlug returns the name that a title has in libraries whose file names hold
// ASCII alone.
func ASCIISlug(title string) string {
	return strings.Join(strings.FieldsFunc(Slug(title), func(r rune) bool { return r > 'z' || r == '-' }), "-")
}

// IsNote reports whether a file is markdown, plain text or a publication's HTML.
func IsNote(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return okf.IsMarkdown(name) || extension == ".txt" || extension == ".html" && strings.HasPrefix(name, Publications+"/")
}
