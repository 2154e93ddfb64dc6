package learn

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A skim is a rough reading of markdown. It only picks the words to count, and a
// true parse would take as long as all the rest of a training.
type skim struct {
	headings []string
	// prose is the start of the text, less fenced code and links' destinations.
	prose []byte
}

func (s *skim) read(markdown string) {
	s.headings, s.prose = s.headings[:0], s.prose[:0]
	inCode, previous := false, ""
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			inCode, line = !inCode, ""
		}
		if inCode {
			line = ""
		}
		if heading := headingAt(line, previous); heading != "" && len(s.headings) < maxHeadings {
			s.headings = append(s.headings, string(appendText(nil, okf.Truncate(heading, okf.MaxTitleBytes))))
		}
		if previous = line; line != "" && len(s.prose) < maxTextBytes {
			s.prose = append(appendText(s.prose, line), '\n')
		}
	}
}

// headingAt returns the heading that a line is, or that it underlines.
func headingAt(line, previous string) string {
	switch {
	case line == "":
	case line[0] == '#':
		if text, found := strings.CutPrefix(strings.TrimLeft(line, "#"), " "); found {
			return strings.TrimSpace(text)
		}
	case (line[0] == '=' || line[0] == '-') && strings.Trim(line, line[:1]) == "":
		return previous
	}
	return ""
}

// appendText appends a line less its links' destinations.
func appendText(out []byte, line string) []byte {
	for {
		text, destination, found := strings.Cut(line, "](")
		if out = append(out, text...); !found {
			return out
		}
		_, line, _ = strings.Cut(destination, ")")
	}
}
