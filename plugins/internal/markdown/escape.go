package markdown

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An escaper writes the text of one block, with a backslash only where a
// character could be read as markup.
type escaper struct {
	out   []byte
	where place
	// These marks come in pairs, so one that is alone in its block is safe.
	stars, underscores, tildes, backticks int
	// mayDefine is set if "]:" could make a line the definition of a link.
	mayDefine, mayMail bool
	inLink             bool
	lineStart, noteEnd int
}

func newEscaper(lines [][]Run, where place) *escaper {
	e := &escaper{where: where, noteEnd: -1}
	for _, line := range lines {
		for _, run := range line {
			e.stars += strings.Count(run.Text, "*") + int(run.Style&(Bold|Italic))
			e.underscores += strings.Count(run.Text, "_")
			e.tildes += strings.Count(run.Text, "~") + int(run.Style&Strike)
			e.backticks += strings.Count(run.Text, "`") + int(run.Style&Code)
			e.mayDefine = e.mayDefine || strings.Contains(run.Text, "]:")
			e.mayMail = e.mayMail || strings.Contains(run.Text, "@")
		}
	}
	return e
}

func isSpecial(c byte) bool {
	switch c {
	case '\\', '*', '_', '~', '`', '[', ']', '(', '^', '<', '&', '|', '#':
		return true
	}
	return false
}

func (e *escaper) text(text string) {
	opener := -1
	if e.where == inParagraph && len(e.out) == e.lineStart {
		opener = e.blockOpener(text)
	} else if len(e.out) == e.noteEnd && strings.HasPrefix(text, ":") {
		opener = 0
	}
	for i := range len(text) {
		if i == opener || isSpecial(text[i]) && e.isMarkup(text[i], text[:i], text[i+1:]) {
			e.out = append(e.out, '\\')
		}
		e.out = append(e.out, text[i])
	}
}

// isMarkup takes it that any markup may stand beyond the text before and after c.
func (e *escaper) isMarkup(c byte, before, after string) bool {
	spaced := strings.HasSuffix(before, " ") && strings.HasPrefix(after, " ")
	switch c {
	case '\\':
		return after == "" || after[0] < utf8.RuneSelf && !isWordy(rune(after[0]))
	case '*':
		return e.stars > 1 && !spaced
	case '~':
		return e.tildes > 1 && !spaced
	case '`':
		return e.backticks > 1
	case '_':
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		return e.underscores > 1 && !spaced && (!isWordy(previous) || !isWordy(next))
	case '[':
		return e.inLink || after == "" || after[0] == '[' || after[0] == '^'
	case ']':
		return e.inLink
	case '(':
		return e.follows(']')
	case '^':
		return before == "" && e.follows('[')
	case '<':
		return after == "" || after[0] != ' ' && (e.mayMail || after[0] > '>' || after[0] == '/' || after[0] == '!')
	case '&':
		return opensEntity(after)
	case '|':
		return e.where == inCell
	default: // a heading's last number signs are dropped
		return e.where == inHeading && after == "" && (before == "" || strings.IndexByte("# \t", before[len(before)-1]) >= 0)
	}
}

func (e *escaper) follows(c byte) bool { return len(e.out) > 0 && e.out[len(e.out)-1] == c }

// opensEntity reports whether text would make an entity of an ampersand before it.
func opensEntity(text string) bool {
	end := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r != '#' && !isWordy(r) })
	return end > 0 && text[end] == ';'
}

// blockOpener returns where a line's text has the character that would open a block, or -1.
func (e *escaper) blockOpener(text string) int {
	endsMark := func(rest string) bool { return rest == "" || rest[0] == ' ' || rest[0] == '\t' }
	if rest := strings.TrimLeft(text, "0123456789"); rest != text {
		if rest != "" && (rest[0] == '.' || rest[0] == ')') && endsMark(rest[1:]) {
			return len(text) - len(rest)
		}
		return -1
	}
	opens := false
	switch text[0] {
	case '>':
		opens = true
	case '#':
		opens = endsMark(strings.TrimLeft(text, "#"))
	case '-', '+', '*':
		opens = endsMark(text[1:]) || isRule(text)
	case '=', '_', '|', ':':
		opens = isRule(text)
	case '[': // a definition, a task or a callout
		opens = e.mayDefine || len(text) > 2 && (text[1] == '!' || text[2] == ']' && strings.IndexByte(" \txX", text[1]) >= 0)
	case '!', '?':
		opens = strings.HasPrefix(text, "!!!") || strings.HasPrefix(text, "???")
	}
	if opens {
		return 0
	}
	return -1
}

// isRule covers rules, the underlines of headings and tables, and the fences of frontmatter.
func isRule(text string) bool { return strings.Trim(text, "-+*=_|: \t") == "" }

// openBracket keeps an exclamation mark before a link from making it an image.
func (e *escaper) openBracket(markup string) {
	if e.follows('!') {
		e.out = append(e.out[:len(e.out)-1], `\!`...)
	}
	e.out = append(e.out, markup...)
}

// destination ends a link or an image.
func (e *escaper) destination(address string) {
	e.out = append(e.out, "]("...)
	address = strings.ToValidUTF8(address, "")
	for i := range len(address) {
		switch c := address[i]; {
		case c <= ' ' || c == 0x7f || strings.IndexByte("<>|\\`", c) >= 0:
			e.out = fmt.Appendf(e.out, "%%%02X", c)
		case c == '(' || c == ')' || c == '&' && opensEntity(address[i+1:]):
			e.out = append(e.out, '\\', c)
		default:
			e.out = append(e.out, c)
		}
	}
	e.out = append(e.out, ')')
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }
