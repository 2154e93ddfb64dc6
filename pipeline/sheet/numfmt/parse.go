package numfmt

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

type token struct {
	kind kind
	text string
}

type kind uint8

const (
	literal  kind = iota
	digit         // 0, # or ?
	point         // .
	comma         // groups thousands, or divides by a thousand
	percent       // %
	exponent      // E+ or E-
	slash         // of a fraction, or of a date
	whole         // General
	clock         // a run of y, m, d, h or s, in lower case
	minutes       // m or mm beside hours or seconds
	elapsed       // [h], [m] or [s], without the brackets
	meridiem      // AM/PM or A/P
)

// parse reads one section, and returns what follows its semicolon.
func (s *section) parse(code string) (rest string, more bool) {
	for code != "" && code[0] != ';' {
		code = code[s.scan(code):]
	}
	s.findMinutes()
	for _, t := range s.tokens {
		isDate := t.kind == clock && strings.ContainsAny(t.text, "ymd")
		s.hasDate, s.hasTime = s.hasDate || isDate, s.hasTime || t.kind >= clock && !isDate
	}
	return strings.CutPrefix(code, ";")
}

// scan reads the token that starts the code, and returns its length.
func (s *section) scan(code string) int {
	add := func(k kind, text string) int {
		s.tokens = append(s.tokens, token{k, text})
		return len(text)
	}
	for _, word := range [...]token{{whole, "General"}, {meridiem, "AM/PM"}, {meridiem, "A/P"}, {exponent, "E+"}, {exponent, "E-"}} {
		if n := len(word.text); len(code) >= n && strings.EqualFold(code[:n], word.text) {
			return add(word.kind, code[:n])
		}
	}
	if i := strings.IndexByte("0#?.,%/", code[0]); i >= 0 {
		return add([...]kind{digit, digit, digit, point, comma, percent, slash}[i], code[:1])
	}
	switch code[0] {
	case '"':
		text, _, _ := strings.Cut(code[1:], `"`)
		return min(add(literal, text)+2, len(code))
	case '[':
		text, _, _ := strings.Cut(code[1:], "]")
		s.bracket(text)
		return min(len(text)+2, len(code))
	case '\\':
		return 1 + add(literal, firstCharacter(code[1:]))
	case '_', '*': // padding
		return 1 + len(firstCharacter(code[1:]))
	case '@':
		s.hasText = true
		return 1
	case 'y', 'm', 'd', 'h', 's', 'Y', 'M', 'D', 'H', 'S':
		letter := strings.ToLower(code[:1])
		return add(clock, strings.Repeat(letter, len(code)-len(strings.TrimLeft(code, letter+strings.ToUpper(letter)))))
	}
	return add(literal, firstCharacter(code))
}

func firstCharacter(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size]
}

// bracket reads a currency, a condition or an elapsed time. Colours and locales are passed over.
func (s *section) bracket(text string) {
	switch lower, number := strings.ToLower(text), strings.TrimLeft(text, "<=>"); {
	case text == "":
	case text[0] == '$':
		symbol, _, _ := strings.Cut(text[1:], "-")
		s.tokens = append(s.tokens, token{literal, symbol})
	case number != text:
		if bound, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
			s.comparison, s.bound = strings.TrimSuffix(text, number), bound
		}
	case strings.ContainsAny(lower[:1], "hms") && strings.Trim(lower, lower[:1]) == "":
		s.tokens = append(s.tokens, token{elapsed, lower})
	}
}

// findMinutes settles "m", which is the month unless hours come before it or seconds after.
func (s *section) findMinutes() {
	var previous *token
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.kind != clock && t.kind != elapsed {
			continue
		}
		if previous != nil && previous.text[0] == 'h' && t.mayBeMinutes() {
			t.kind = minutes
		} else if previous != nil && t.text[0] == 's' && previous.mayBeMinutes() {
			previous.kind = minutes
		}
		previous = t
	}
}

func (t *token) mayBeMinutes() bool { return t.kind == clock && (t.text == "m" || t.text == "mm") }
