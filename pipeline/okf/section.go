package okf

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// A Section is a heading and all below it, up to the next heading of its level
// or above. Its offsets are into the body.
type Section struct {
	Heading
	Start, Content, End int // Content is where the heading's own lines end
}

// Sections returns the section of each heading, but for those in a quote or a
// list, which end with it.
func Sections(body string) []Section {
	o := outliner{source: []byte(body)}
	for block := range markdown().Parse(o.source).Children() {
		if block.Kind() == ast.KindHeading {
			o.visit(block)
		}
	}
	headings := o.Headings
	lineStarts := []int{0}
	for line := range strings.Lines(body) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	lineAt := func(i int) string { return body[lineStarts[i]:lineStarts[i+1]] }
	sections := make([]Section, len(headings))
	var open []*Section
	for i, heading := range headings {
		last := heading.Line
		// The first line of an underlined heading is its text, whatever it looks like.
		for ended := isHashHeading(lineAt(last)); !ended && last+2 < len(lineStarts); ended = isUnderline(lineAt(last)) {
			last++
		}
		sections[i] = Section{heading, lineStarts[heading.Line], lineStarts[last+1], len(body)}
		for ; len(open) > 0 && open[len(open)-1].Level >= heading.Level; open = open[:len(open)-1] {
			open[len(open)-1].End = sections[i].Start
		}
		open = append(open, &sections[i])
	}
	return sections
}

func isHashHeading(line string) bool {
	line = strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(line, "#")
	level := len(line) - len(rest)
	return 1 <= level && level <= 6 && (rest == "" || strings.ContainsAny(rest[:1], " \t\r\n"))
}

// isUnderline allows three spaces before the marks. With more they are text.
func isUnderline(line string) bool {
	if strings.HasPrefix(line, "    ") {
		return false
	}
	marks := strings.TrimRight(strings.TrimLeft(line, " "), " \t\r\n")
	return marks != "" && (strings.Trim(marks, "=") == "" || strings.Trim(marks, "-") == "")
}
