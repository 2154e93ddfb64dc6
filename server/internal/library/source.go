package library

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// SourceTemplate is for libraries that have no template for a literature note.
const SourceTemplate = "---\ntitle: {{title}}\nauthor: {{author}}\ncreated: {{date}}\n---\n\n# {{title}}\n"

// A Source is a book, or anything else that a literature note is about.
type Source struct{ Title, Author string }

// Note fills in a template's {{title}}, {{author}} and {{date}}.
func (s Source) Note(template string, now time.Time) (string, error) {
	// Plain words stand in while the frontmatter is parsed, so that each value is
	// then quoted as it needs.
	const title, author = "OKFWIKITITLE", "OKFWIKIAUTHOR"
	standIns := map[string]string{"title": title, "author": author, "date": now.Format(time.DateOnly)}
	file := okf.Parse(regexp.MustCompile(`(?i)\{\{ *(title|author|date) *\}\}`).ReplaceAllStringFunc(template, func(placeholder string) string {
		return standIns[strings.ToLower(strings.Trim(placeholder, "{ }"))]
	}))
	fields := filled(okf.Map(file.Frontmatter...), strings.NewReplacer(title, okf.OneLine(s.Title), author, okf.OneLine(s.Author))).Fields
	return file.Edit(fields, strings.NewReplacer(title, inline(s.Title), author, inline(s.Author)).Replace(file.Body))
}

func filled(value okf.Value, replacer *strings.Replacer) okf.Value {
	value.Text, value.Items, value.Fields = replacer.Replace(value.Text), slices.Clone(value.Items), slices.Clone(value.Fields)
	for i, item := range value.Items {
		value.Items[i] = filled(item, replacer)
	}
	for i, field := range value.Fields {
		value.Fields[i].Value = filled(field.Value, replacer)
	}
	return value
}
