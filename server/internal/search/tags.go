package search

import (
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Tags returns the tags in frontmatter, without #. Several may share one string.
func Tags(frontmatter okf.Fields) (tags []string) {
	for _, key := range []string{"tags", "tag"} {
		value := frontmatter.Get(key)
		written := value.Strings()
		if value.IsScalar() {
			written = strings.FieldsFunc(value.Text, func(r rune) bool { return r == ',' || r == ' ' && !strings.Contains(value.Text, ",") })
		}
		for _, tag := range written {
			if tag = strings.Trim(tag, " #"); tag != "" {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// inlineTags returns the #tags in a body, outside code.
func inlineTags(body string) (tags []string) {
	for line := range lines(body) {
		if line.code || !strings.Contains(line.text, "#") {
			continue
		}
		for i, prose := range strings.Split(line.text, "`") {
			for word := range strings.FieldsSeq(prose) {
				if word[0] != '#' || i%2 == 1 {
					continue
				}
				tag := word[1:]
				if end := strings.IndexFunc(tag, endsTag); end >= 0 {
					tag = tag[:end]
				}
				if strings.ContainsFunc(tag, unicode.IsLetter) {
					tags = append(tags, tag)
				}
			}
		}
	}
	return tags
}

func endsTag(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("/-_", r)
}
