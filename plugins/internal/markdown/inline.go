package markdown

import "strings"

// A place is the kind of block that text is in.
type place uint8

const (
	inParagraph place = iota
	inHeading
	inCell
)

// inline returns runs as markdown.
func inline(runs []Run, where place) string {
	if len(runs) == 1 && runs[0] == Text(runs[0].Text) && isInert(runs[0].Text, where) {
		return runs[0].Text
	}
	lines := splitLines(runs, where)
	e := newEscaper(lines, where)
	for i, line := range lines {
		switch {
		case i > 0 && where == inCell:
			e.out = append(e.out, "<br>"...)
		case i > 0:
			e.out = append(e.out, "  \n"...)
		}
		e.lineStart = len(e.out)
		e.line(line)
	}
	return string(e.out)
}

// isInert is the short way for most cells of a large sheet.
func isInert(text string, where place) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '}' || isSpecial(c) {
			return false
		}
	}
	return where == inCell && strings.TrimSpace(text) == text
}

func (e *escaper) line(runs []Run) {
	for len(runs) > 0 {
		link, n := linkOf(runs[0]), 1
		for n < len(runs) && linkOf(runs[n]) == link {
			n++
		}
		if e.inLink = link != ""; e.inLink {
			e.openBracket("[")
		}
		for i := range n {
			e.run(runs[i], runs[i+1:n])
		}
		if e.inLink {
			e.destination(link)
		}
		runs = runs[n:]
	}
}

// linkOf keeps notes out of links, since links do not nest.
func linkOf(run Run) string {
	if run.Note != "" {
		return ""
	}
	return run.Link
}

func (e *escaper) run(run Run, following []Run) {
	switch {
	case run.Note != "":
		e.openBracket("[^" + run.Note + "]")
		e.noteEnd = len(e.out)
	case run.Image != "":
		inLink := e.inLink
		e.out, e.inLink = append(e.out, "!["...), true
		e.text(run.Text)
		e.destination(run.Image)
		e.inLink = inLink
	default:
		opening, closing := marks(run.Style, e.marksParse(run, following))
		e.out = append(e.out, opening...)
		if run.Style&Code != 0 {
			e.code(run.Text)
		} else {
			e.text(run.Text)
		}
		e.out = append(e.out, closing...)
	}
}
