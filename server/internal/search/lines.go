package search

import (
	"iter"
	"strings"
)

// A line is one line of a body, without its end.
type line struct {
	text  string
	start int
	// code is true within a fence, and markup for a fence's own lines, a rule and
	// a heading's underline.
	code, markup bool
	heading      bool
}

// lines tells code and headings from prose, by the look of each line alone. It
// misses those within quotes, and costs a twentieth of a parse.
func lines(body string) iter.Seq[line] {
	return func(yield func(line) bool) {
		fence, start := "", 0
		for whole := range strings.Lines(body) {
			l := line{text: strings.TrimSpace(whole), start: start, code: fence != ""}
			start += len(whole)
			switch marks := leadingMarks(l.text); {
			case l.code:
				if l.markup = marks == l.text && strings.HasPrefix(marks, fence); l.markup {
					fence = ""
				}
			case (strings.HasPrefix(marks, "```") || strings.HasPrefix(marks, "~~~")) && !strings.Contains(l.text[len(marks):], "`"):
				fence, l.markup = marks, true
			case strings.HasPrefix(marks, "#") && len(marks) <= 6 && strings.HasPrefix(l.text[len(marks):], " "):
				l.text, l.heading = l.text[len(marks)+1:], true
			case marks != "":
				l.markup = marks == l.text
			case l.text != "":
				l.heading = startsWithUnderline(body[start:])
			}
			if !yield(l) {
				return
			}
		}
	}
}

// leadingMarks returns the run of one block-level sign that a line starts with.
func leadingMarks(text string) string {
	if text == "" || strings.IndexByte("`~#=-", text[0]) < 0 {
		return ""
	}
	return text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
}

func startsWithUnderline(text string) bool {
	if !strings.HasPrefix(text, "==") && !strings.HasPrefix(text, "--") {
		return false
	}
	first, _, _ := strings.Cut(text, "\n")
	return leadingMarks(first) == strings.TrimSpace(first)
}
