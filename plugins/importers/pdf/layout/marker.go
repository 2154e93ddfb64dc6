package layout

import (
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// A marker opens a list item.
type marker struct {
	length int // in bytes, of what the list's own marker replaces
	number int
	// isSign is set for a bullet, which cannot be a part of running text as "-" or "2." can.
	isSign bool
}

func markerOf(text string) (marker, bool) {
	const signs, dashes = "•◦▪▫■□●○‣⁃∙·◆◇❖➢➤►▶▸✓✔" + Unknown, "-–*"
	sign := string(firstRune(text))
	head, rest, _ := strings.Cut(text, " ")
	switch label := strings.TrimRight(head, ".)"); {
	case len(text) > len(sign) && strings.Contains(signs, sign) && (sign != Unknown || head == sign):
		return marker{len(sign), markdown.Bullet, true}, true
	case rest == "":
	case head == sign && strings.Contains(dashes, sign):
		return marker{len(sign), markdown.Bullet, false}, true
	case len(label) == len(head)-1:
		if number, ok := numberOf(label); ok && number < 1000 {
			return marker{len(head), number, false}, true
		}
		// Markdown has no such numbers, so they stay in the text of a bullet.
		label = strings.TrimPrefix(label, "(")
		_, isNumber := numberOf(label)
		isLetter := len(label) == 1 && unicode.IsLower(rune(label[0])) || label != "" && strings.Trim(label, "ivx") == ""
		return marker{number: markdown.Bullet}, isLetter || isNumber && len(label) <= 2
	}
	return marker{}, false
}
