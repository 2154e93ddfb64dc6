// Package label reads labelled values, such as "- **Team size**: Small / Large".
// The variables and metrics stages share it, so that they agree on a label's key
// and on which of them a bullet belongs to.
package label

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Key returns a label in snake_case, in its own script, or "" if the label has
// no letter.
func Key(label string) string {
	if !strings.ContainsFunc(label, unicode.IsLetter) {
		return ""
	}
	return okf.Slug(withoutFootnotes(label), "_")
}

// Value returns the raw markdown that a bullet gives for its label. It reports
// whether punctuation sets the two apart, which tells a label from the bold
// opening of a sentence.
func Value(bullet okf.Bullet) (value string, apart bool) {
	rest := strings.TrimSpace(withoutFootnotes(bullet.Rest))
	if value, ok := cutColon(rest); ok {
		return value, true
	}
	name := strings.TrimSpace(bullet.Label)
	if strings.TrimRight(name, ":：?？") != name {
		return rest, true
	}
	// A unit may stand between the two, as in "**Size** (people): 5".
	if _, after, ok := strings.Cut(rest, ")"); ok && rest[0] == '(' {
		if value, ok := cutColon(strings.TrimSpace(after)); ok {
			return value, true
		}
	}
	for _, dash := range []string{"—", "–", "-- ", "- ", "= "} {
		if value, ok := strings.CutPrefix(rest, dash); ok {
			return strings.TrimSpace(value), true
		}
	}
	return rest, false
}

// withoutFootnotes drops marks such as [^1], which a comment in Word also leaves.
func withoutFootnotes(text string) string {
	if !strings.Contains(text, "[^") {
		return text
	}
	return footnoteMark().ReplaceAllString(text, "")
}

var footnoteMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\^[\w-]+\]`) })

func cutColon(s string) (string, bool) {
	after, ok := strings.CutPrefix(s, ":")
	if !ok {
		after, ok = strings.CutPrefix(s, "：")
	}
	return strings.TrimSpace(after), ok
}
