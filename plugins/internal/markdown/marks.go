package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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
