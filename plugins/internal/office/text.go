package office

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Remark returns what stands before the text of a comment.
func Remark(author string) string {
	if author = okf.OneLine(author); author == "" {
		return "Comment: "
	}
	return "Comment by " + author + ": "
}

// IsMonospace reports whether a font is one that people set code in.
func IsMonospace(font string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(font)) {
		switch word {
		case "mono", "monospace", "code", "courier", "consolas", "console", "menlo", "monaco", "inconsolata", "typewriter", "freemono":
			return true
		}
	}
	return false
}

// Raised returns digits that are set above the line as the characters for that,
// so that 10³ does not become 103. Other text stays as it is.
func Raised(text string) string {
	const level = "0123456789+-−"
	if strings.Trim(text, level) != "" {
		return text
	}
	return strings.Map(func(r rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")[strings.IndexRune(level, r)] }, text)
}
