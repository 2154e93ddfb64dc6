package variables

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// closer returns what closes a bracket, quote or code span, or else 0.
func closer(opener rune) rune {
	const openers, closers = "([{`\"“（【「", ")]}`\"”）】」"
	i := strings.IndexRune(openers, opener)
	if i < 0 {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(closers[i:])
	return r
}

// outside yields the runes of s that no bracket, quote or code span holds,
// with the outermost openers and closers themselves.
func outside(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		var opener, end rune
		depth := 0
		for i, r := range s {
			switch {
			case depth == 0:
				if opener, end = r, closer(r); end != 0 {
					depth++
				}
			case r == end:
				if depth--; depth > 0 {
					continue
				}
			case r == opener:
				depth++
				continue
			default:
				continue
			}
			if !yield(i, r) {
				return
			}
		}
	}
}

// unwrap takes apart a text that starts with a bracket, a quote, a code span or
// emphasis. The opener is 0 for any other text.
func unwrap(s string) (inner string, opener rune, rest string) {
	for _, mark := range []string{"***", "**", "__", "*", "_", "'"} {
		if after, ok := strings.CutPrefix(s, mark); ok {
			if inner, rest, ok := strings.Cut(after, mark); ok {
				return inner, rune(mark[0]), rest
			}
		}
	}
	opener, size := utf8.DecodeRuneInString(s)
	// "<5 / >5" compares; "<a / b>" is a blank to fill in.
	if opener == '<' && strings.HasSuffix(s, ">") {
		return s[1 : len(s)-1], opener, ""
	}
	if closer(opener) != 0 {
		for i, r := range outside(s) {
			if i > 0 {
				return s[size:i], opener, s[i+utf8.RuneLen(r):]
			}
		}
	}
	return "", 0, s
}

func isWrapped(s string) bool {
	_, opener, rest := unwrap(s)
	return opener != 0 && rest == ""
}
