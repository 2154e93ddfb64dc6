package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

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

// splitLines returns the lines that are not blank. No line or styled run in them
// starts or ends with a space, since no mark may stand beside one.
func splitLines(runs []Run, where place) (lines [][]Run) {
	var line []Run
	endLine := func() {
		if line = trimmed(merged(line)); len(line) > 0 {
			lines = append(lines, line)
		}
		line = nil
	}
	for _, run := range merged(runs) {
		if !run.IsText() {
			line = append(line, Run{Text: okf.OneLine(clean(run.Text)), Image: run.Image, Note: run.Note, Link: run.Link})
			continue
		}
		text := clean(run.Text)
		if where == inHeading {
			text = strings.ReplaceAll(text, "\n", " ")
		}
		for piece := range strings.Lines(text) {
			body, ends := strings.CutSuffix(piece, "\n")
			rest := trimLeft(body)
			core := strings.TrimSpace(rest)
			if run.Style == 0 && run.Link == "" {
				line = append(line, Text(body))
			} else {
				line = append(line, Text(body[:len(body)-len(rest)]), Run{Text: core, Style: run.Style, Link: run.Link}, Text(rest[len(core):]))
			}
			if ends {
				endLine()
			}
		}
	}
	endLine()
	return lines
}

// trimmed also joins runs of one link or style that only a space parts.
func trimmed(line []Run) []Run {
	if len(line) == 0 {
		return nil
	}
	line[0].Text = trimLeft(line[0].Text)
	last := &line[len(line)-1]
	last.Text = strings.TrimRightFunc(last.Text, unicode.IsSpace)
	for i := 1; i < len(line)-1; i++ {
		if before, after := line[i-1], line[i+1]; IsBlank(line[i:i+1]) && before.Link == after.Link {
			line[i].Link = before.Link
			if before.Style == after.Style && before.Style&Code == 0 {
				line[i].Style = before.Style
			}
		}
	}
	return merged(line)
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

// marksParse reports whether asterisks and tildes around a run would be read as
// marks. They are not if they touch others, or have punctuation within and a letter without.
func (e *escaper) marksParse(run Run, following []Run) bool {
	before, after := ' ', ' '
	if len(e.out) > e.lineStart {
		before, _ = utf8.DecodeLastRune(e.out)
	}
	if len(following) > 0 && following[0].IsText() && following[0].Style == 0 {
		after, _ = utf8.DecodeRuneInString(following[0].Text)
	}
	first, _ := utf8.DecodeRuneInString(run.Text)
	last, _ := utf8.DecodeLastRuneInString(run.Text)
	if run.Style&Code != 0 || run.Style&Strike != 0 && run.Style != Strike {
		first, last = '`', '`'
	}
	flanks := func(outer, inner rune) bool {
		return isWordy(inner) || unicode.Is(unicode.Zs, outer) || outer == '\t' || unicode.IsPunct(outer) || outer < utf8.RuneSelf && !isWordy(outer)
	}
	return before != '*' && before != '~' && last != '~' && flanks(before, first) && flanks(after, last)
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// marks returns what stands around a run: markdown's marks if they parse, or else tags.
func marks(style Style, parse bool) (opening, closing string) {
	for _, kind := range [...]struct {
		Style
		mark, tag string
	}{{Strike, "~~", "del"}, {Bold, "**", "strong"}, {Italic, "*", "em"}} {
		switch {
		case style&kind.Style == 0:
		case parse:
			opening, closing = opening+kind.mark, kind.mark+closing
		default:
			opening, closing = opening+"<"+kind.tag+">", "</"+kind.tag+">"+closing
		}
	}
	return opening, closing
}

func (e *escaper) code(code string) {
	fence := strings.Repeat("`", longestBackticks(code)+1)
	if strings.HasPrefix(code, "`") || strings.HasSuffix(code, "`") {
		code = " " + code + " "
	}
	if e.where == inCell {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	e.out = append(e.out, fence+code+fence...)
}

func longestBackticks(code string) (longest int) {
	length := 0
	for i := range len(code) {
		if length++; code[i] != '`' {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}
