package render

import "strings"

// highlight cuts code into parts, each with a class or none. It knows only what
// comments, strings, numbers and words look like, which keeps it linear on any
// input, and free at start-up where a library of grammars takes milliseconds.
func highlight(name, code string, emit func(class, part string)) {
	l, known := languages()[name]
	switch {
	case name == "diff" || name == "patch":
		for line := range strings.Lines(code) {
			emit(map[byte]string{'+': "inserted", '-': "deleted", '@': "comment"}[line[0]], line)
		}
		return
	case !known:
		emit("", code)
		return
	}
	plain := 0
	for at := 0; at < len(code); {
		class, length := l.scan(code[:at], code[at:])
		if class != "" {
			if plain < at {
				emit("", code[plain:at])
			}
			emit(class, code[at:at+length])
			plain = at + length
		}
		at += length
	}
	if plain < len(code) {
		emit("", code[plain:])
	}
}

// scan classifies the token that rest starts with.
func (l *language) scan(before, rest string) (class string, length int) {
	previous := byte('\n')
	if before != "" {
		previous = before[len(before)-1]
	}
	for i := 0; i < len(l.comments); i += 2 {
		// The marks in "$#" and "https://" open nothing.
		if opening := l.comments[i]; strings.HasPrefix(rest, opening) && (l.comments[i+1] != "\n" || previous <= ' ' || previous == ';') {
			return "comment", through(rest, len(opening), l.comments[i+1])
		}
	}
	switch c := rest[0]; {
	case strings.IndexByte(l.quotes, c) >= 0 && (c != '\'' || !isWordByte(previous) || !l.prose):
		if length = quoted(rest); l.keys && isKey(rest[length:]) {
			return "function", length
		}
		return "string", length
	case isWordByte(c):
		length = 1
		for length < len(rest) && (isWordByte(rest[length]) || l.prose && rest[length] == '-' || isDigit(c) && rest[length] == '.') {
			length++
		}
		return l.classOf(before, rest[:length], rest[length:]), length
	}
	return "", 1
}

func (l *language) classOf(before, word, after string) string {
	switch {
	case l.tags && (strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</")):
		return "keyword"
	case l.keys && isKey(after):
		return "function"
	case l.tags:
		return ""
	case isDigit(word[0]) && (!l.prose || strings.Trim(word, "0123456789.") == ""):
		return "number"
	case strings.HasSuffix(before, ".") && !strings.HasPrefix(after, "("):
		return ""
	case l.keywords[word] && !strings.HasSuffix(before, "."):
		return "keyword"
	case l.prose:
		return ""
	case strings.HasPrefix(after, "("):
		return "function"
	case l.types[word] || len(word) > 1 && word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a':
		return "type"
	}
	return ""
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= 0x80
}

func isKey(after string) bool {
	return strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "://") || strings.HasPrefix(after, "=") || strings.HasPrefix(after, " =")
}

// through returns the length of text up to and with the closing mark.
func through(text string, from int, closing string) int {
	if end := strings.Index(text[from:], closing); end >= 0 {
		return from + end + len(closing)
	}
	return len(text)
}

// quoted returns the length of a string. One left open ends with its line.
func quoted(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		return through(text, 3, triple)
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == text[0]:
			return i + 1
		case text[i] == '\n' && quote != "`":
			return i
		}
	}
	return len(text)
}
