package library

import (
	"html"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// inline returns text as one line of markdown that shows as it was typed.
func inline(text string) string {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "]", `\]`, "*", `\*`, "`", "\\`", "|", `\|`).Replace(okf.OneLine(text))
}

func trimmed(text string) string {
	return strings.TrimRight(strings.TrimLeft(okf.Normalize(text), "\n"), " \t\n")
}

func paragraphs(parts ...string) string { return JoinPresent("\n\n", parts...) }

// JoinPresent joins those of the parts that are not empty.
func JoinPresent(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text
}

func blockQuote(text string) string {
	var quoted strings.Builder
	for line := range strings.Lines(trimmed(text)) {
		if line == "\n" {
			quoted.WriteString(">\n")
		} else {
			quoted.WriteString("> " + line)
		}
	}
	return quoted.String()
}

// nested returns markdown that stays within a section of the given level. Its
// headings move down, and if it leaves a fence or a comment open, it is fenced whole.
func nested(text string, level int) string {
	text = trimmed(text)
	moved := headingsBelow(text, level)
	for _, section := range okf.Sections(moved + "\n\n# End\n") {
		if section.Start > len(moved) {
			return moved
		} else if section.Level <= level {
			break
		}
	}
	return fenced(text)
}

func headingsBelow(text string, level int) string {
	sections, shift := okf.Sections(text), 0
	for _, section := range sections {
		shift = max(shift, level+1-section.Level)
	}
	if shift == 0 {
		return text
	}
	var moved strings.Builder
	done := 0
	for _, section := range sections {
		heading := strings.TrimSpace(text[section.Start:section.Content])
		if underline := strings.LastIndexByte(heading, '\n'); underline >= 0 {
			heading = " " + okf.OneLine(heading[:underline])
		} else {
			heading = strings.TrimLeft(heading, "#")
		}
		moved.WriteString(text[done:section.Start] + strings.Repeat("#", min(section.Level+shift, 6)) + heading + "\n")
		done = section.Content
	}
	return trimmed(moved.String() + text[done:])
}

func fenced(text string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + text + "\n" + fence
}

const anchorOpen, anchorClose = "<!-- anchor: ", " -->"

// anchorComment hides a position in a book from readers of the note.
func anchorComment(anchor string) string {
	if anchor = okf.OneLine(anchor); anchor == "" {
		return ""
	}
	return anchorOpen + html.EscapeString(anchor) + anchorClose
}

// cutAnchor takes the last anchor out of a block.
func cutAnchor(block string) (rest, anchor string) {
	at := strings.LastIndex(block, "\n"+anchorOpen)
	if at < 0 {
		return block, ""
	}
	anchor, after, closed := strings.Cut(block[at+1+len(anchorOpen):], anchorClose)
	if !closed {
		return block, ""
	}
	return block[:at] + after, html.UnescapeString(anchor)
}

// sectionsOf returns a note's sections of one level, with offsets into its whole text.
func sectionsOf(note string, level int) (found []okf.Section) {
	body := okf.Parse(note).Body
	offset := len(note) - len(body)
	for _, section := range okf.Sections(body) {
		if section.Level == level {
			section.Start, section.Content, section.End = section.Start+offset, section.Content+offset, section.End+offset
			found = append(found, section)
		}
	}
	return found
}

// splice puts a block in place of note[start:end], between blank lines and with
// the note's line ends.
func splice(note string, start, end int, block string) string {
	before, after := note[:start], note[end:]
	switch ending := okf.Normalize(before[max(len(before)-4, 0):]); {
	case before == "" || strings.HasSuffix(ending, "\n\n"):
	case strings.HasSuffix(ending, "\n"):
		block = "\n" + block
	default:
		block = "\n\n" + block
	}
	if block += "\n"; after != "" {
		block += "\n"
	}
	return before + okf.Parse(note).WithLineEnds(block) + after
}

func appendBlock(note, block string) string { return splice(note, len(note), len(note), block) }
