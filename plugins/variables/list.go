package variables

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A list is a bullet's value, split at its slashes.
type list struct {
	options   []string // as plain text
	bracketed bool     // written as a template's blank: [A / B]
	tight     bool     // written without spaces: A/B/C
}

// parseList splits a value, less its wrapping and any remark after it.
func parseList(value string) (list, bool) {
	var l list
	var code bool
	value = cutRemark(normalize(value))
	for {
		inner, opener, rest := unwrap(value)
		if opener == 0 || !isAside(rest) {
			break
		}
		l.bracketed = l.bracketed || strings.ContainsRune("[{<【", opener)
		code = code || opener == '`'
		value = cutRemark(inner)
	}
	parts := split(value, true)
	if len(parts) == 1 && !code {
		parts = split(value, false)
		l.tight = slices.ContainsFunc(parts, func(part string) bool { return !isWrapped(part) })
	}
	parts = trimTail(parts)
	if len(parts) < 2 || len(parts) > maxOptions {
		return list{}, false
	}
	if len(parts) > 2 {
		parts[0] = cutLeadIn(parts[0])
	}
	for _, part := range parts {
		option, ok := plainOption(part)
		if !ok || slices.Contains(l.options, option) {
			return list{}, false
		}
		l.options = append(l.options, option)
	}
	return l, true
}

// normalize leaves one kind of slash, and single plain spaces.
func normalize(value string) string {
	value = strings.ReplaceAll(value, "／", " / ")
	value = strings.ReplaceAll(value, "&nbsp;", " ")
	value = strings.ReplaceAll(value, `\[`, "[")
	value = strings.ReplaceAll(value, `\]`, "]")
	return strings.Join(strings.Fields(value), " ")
}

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

// isAside reports whether what follows a wrapped text is nothing or a remark.
// A parenthesis that touches a bracket makes a link instead.
func isAside(rest string) bool {
	if rest == "" {
		return true
	}
	return startsRemark(rest) || !strings.HasPrefix(rest, "(") && isWrapped(strings.TrimSpace(rest)) && strings.ContainsAny(rest, "(（")
}

// split cuts s at each slash outside brackets; if spaced, only at those that a
// space follows, which leaves "CI/CD" and "N/A" whole.
func split(s string, spaced bool) []string {
	var parts []string
	start := 0
	for i, r := range outside(s) {
		if r == '/' && (!spaced || strings.HasPrefix(s[i:], "/ ")) {
			parts = append(parts, strings.TrimSpace(s[start:i]))
			start = i + 1
		}
	}
	return append(parts, strings.TrimSpace(s[start:]))
}

// cutRemark drops what follows the list: a dash and a comment, another
// sentence, or a full stop.
func cutRemark(s string) string {
	listed := false
	for i, r := range outside(s) {
		listed = listed || r == '/'
		if listed && startsRemark(s[i:]) && !withinOption(s[:i], s[i:]) {
			s = s[:i]
			break
		}
	}
	s = strings.TrimSpace(s)
	if last := s[strings.LastIndexAny(s, " /")+1:]; isInitials(last) {
		return s
	}
	return strings.TrimRight(s, ".,;?。；？ ")
}

func startsRemark(s string) bool {
	return slices.ContainsFunc([]string{
		"—", " —", " – ", " -- ", " - ", ". ", "; ", "。", "；", " <!--", " → ", " ← ",
		" depending on ", ", depending on ", ", based on ", ", default",
	}, func(mark string) bool { return strings.HasPrefix(s, mark) })
}

// withinOption reports whether a mark that could start a remark belongs to an
// option instead, as in "6 - 20", "Acme Inc. / Other" and "U.S. East".
func withinOption(before, mark string) bool {
	if after, ok := strings.CutPrefix(mark, ". "); ok {
		return strings.HasPrefix(after, "/") || isInitials(before[strings.LastIndexAny(before, " /")+1:]+".")
	}
	after := strings.TrimLeft(mark, " -–—")
	return isQuantity(after) && isQuantity(before[strings.LastIndexAny(before, " /")+1:])
}

// isInitials reports whether a word is like "U.S.".
func isInitials(word string) bool {
	return len(word) >= 4 && word[len(word)-1] == '.' && word[len(word)-3] == '.' && unicode.IsUpper(rune(word[len(word)-2]))
}

// trimTail drops "etc.", and a parenthesis that only the last part has, which
// is a remark on the whole list.
func trimTail(parts []string) []string {
	others, last := parts[:len(parts)-1], parts[len(parts)-1]
	if !slices.ContainsFunc(others, func(part string) bool { return withoutGloss(part) != part }) {
		last = withoutGloss(last)
	}
	last = strings.TrimSuffix(last, "…")
	if i := strings.LastIndexByte(last, ' '); isEtcetera(last[i+1:]) {
		last = strings.TrimRight(last[:i+1], ", ")
	}
	if last == "" {
		return others
	}
	return append(others, last)
}

func isEtcetera(word string) bool {
	return among(strings.ToLower(strings.TrimRight(word, ".")), " etc usw 等 等等 など ")
}

// withoutGloss drops the parenthesis that ends a text, as in "Small (1-5)".
func withoutGloss(s string) string {
	for i, r := range outside(s) {
		if i > 0 && (r == '（' || r == '(' && s[i-1] == ' ') && isWrapped(s[i:]) {
			return strings.TrimSpace(s[:i])
		}
		if i > 0 && (r == '*' || r == '_') && strings.HasPrefix(s[i+1:], "(") && isWrapped(s[i:]) {
			return strings.TrimSpace(s[:i])
		}
	}
	return s
}

// cutLeadIn drops the words that introduce a list, as in "one of: A / B / C".
func cutLeadIn(first string) string {
	for _, mark := range []string{": ", " = "} {
		if _, option, ok := strings.Cut(first, mark); ok {
			return option
		}
	}
	return first
}

// plainOption returns a part without its markup. It fails if the part holds a
// link, or code among other words.
func plainOption(part string) (string, bool) {
	part = strings.TrimSuffix(part, " (default)")
	name := withoutGloss(part)
	gloss := part[len(name):]
	if inner, opener, rest := unwrap(name); opener == '`' && rest == "" {
		return strings.TrimSpace(inner + gloss), true
	} else if opener != 0 && rest == "" {
		name = inner
	}
	if strings.ContainsAny(name, "`[]") {
		return "", false
	}
	if part = name + gloss; strings.ContainsAny(part, "*_`\\&") {
		part = okf.PlainText(part)
	}
	return strings.TrimSpace(part), true
}
