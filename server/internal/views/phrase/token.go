package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A token is a word, a number or a sign. Names and instructions are cut up alike, so
// that unitPrice, unit_price and "Unit prices" all meet.
type token struct {
	word     string // in lower case, without accents
	stem     string // and without its plural
	from, to int    // in the text
	comma    bool   // one stands before it
}

func (t token) isNumber() bool {
	digits := strings.TrimLeft(t.word, "-.")
	return digits != "" && isDigit(rune(digits[0]))
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// isUnspaced is for scripts that do not show where a word ends.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
}

func runeAt(text string, i int) rune {
	r, _ := utf8.DecodeRuneInString(text[min(i, len(text)):])
	return r
}

func tokenize(text string) []token {
	var tokens []token
	comma := false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		previous, _ := utf8.DecodeLastRuneInString(text[:i])
		end, next := i+size, runeAt(text, i+size)
		switch {
		case isDigit(r), (r == '-' || r == '−' || r == '.') && isDigit(next) && !isWordPart(previous):
			end = endOfNumber(text, end)
		case isUnspaced(r):
		case isWordPart(r):
			end = endOfWord(text, i)
		case r == ',' || r == ';' || r == '、':
			comma, i = true, end
			continue
		case (r == '\'' || r == '’') && isWordPart(previous) && (next == 's' || next == 'S') && !isWordPart(runeAt(text, end+1)):
			i = end + 1
			continue
		case r == '-' && unicode.IsLetter(previous) && !isWordPart(next): // as in the grade A-
		case r == '!' && next == '=', r == '/' && !unicode.IsNumber(previous), r == '*', r == '%', r == '#', r == '&', unicode.IsSymbol(r) && r != '`':
		default:
			i = end
			continue
		}
		word := fold(text[i:end])
		tokens = append(tokens, token{word, singular(word), i, end, comma})
		comma, i = false, end
	}
	return tokens
}

func endOfNumber(text string, i int) int {
	digitAt := func(i int) bool { return isDigit(runeAt(text, i)) }
	for digitAt(i) || runeAt(text, i) == '.' && digitAt(i+1) ||
		runeAt(text, i) == ',' && digitAt(i+1) && digitAt(i+2) && digitAt(i+3) && !digitAt(i+4) {
		i++
	}
	return i
}

func endOfWord(text string, start int) int {
	var previous rune
	for i, r := range text[start:] {
		i += start
		next := runeAt(text, i+utf8.RuneLen(r))
		hump := unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsUpper(previous) && unicode.IsLower(next) && next != 's')
		if i > start && (!isWordPart(r) || isDigit(r) || isUnspaced(r) || hump) {
			return i
		}
		previous = r
	}
	return len(text)
}

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f: // accents, but not the marks that other scripts spell with
			return -1
		case r == '−':
			return '-'
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, decompose(word))
}

func decompose(word string) string {
	if word == "≠" { // it would lose its stroke
		return word
	}
	return norm.NFKD.String(word)
}

// singular gives a word and its plural the same form, which need not be a word.
func singular(word string) string {
	switch word {
	case "&":
		return "and"
	case "maximum":
		return "max"
	case "minimum":
		return "min"
	case "avg":
		return "average"
	case "qty":
		return "quantity"
	case "$", "dollar", "dollars":
		return "usd"
	case "€", "euro", "euros":
		return "eur"
	case "£":
		return "gbp"
	case "percent", "pct":
		return "%"
	case "people":
		return "person"
	case "children":
		return "child"
	case "men", "women":
		return strings.TrimSuffix(word, "en") + "an"
	case "news":
		return word
	}
	cut := func(ending, replacement string) {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 2 {
			word = rest + replacement
		}
	}
	if len(word) > 3 && !strings.HasSuffix(word, "ss") || word == "ids" {
		cut("s", "")
	}
	cut("ie", "y")
	cut("sse", "ss")
	cut("xe", "x")
	cut("che", "ch")
	cut("she", "sh")
	cut("use", "u")
	cut("oe", "o")
	return word
}

// key is what a run of tokens is looked up by. Spaces do not count, except between numbers.
func key(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].stem
	}
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.isNumber() && tokens[i-1].isNumber() {
			b.WriteByte(' ')
		}
		b.WriteString(t.stem)
	}
	return b.String()
}

func spelling(tokens []token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.word
	}
	return strings.Join(words, " ")
}

func isPlural(tokens []token) bool {
	last := tokens[len(tokens)-1].word
	return last == "people" || last == "children" ||
		strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss") && !strings.HasSuffix(last, "us") && !strings.HasSuffix(last, "is")
}
