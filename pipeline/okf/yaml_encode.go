package okf

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// YAML is written here and not by the library, whose encoder corrupts some
// multi-line strings and escapes emoji. Every scalar takes one line, plain
// where no reader could mistake it and double-quoted otherwise.

type yamlWriter struct{ strings.Builder }

// field writes "key: value" with the key at the given column. With flow, the
// value stays on that line.
func (w *yamlWriter) field(field Field, column int, flow bool) {
	w.WriteString(strings.Repeat(" ", column))
	w.pair(field, column, flow)
}

func (w *yamlWriter) pair(field Field, column int, flow bool) {
	w.WriteString(yamlText(field.Key))
	w.WriteByte(':')
	value := field.Value
	if flow || fitsOneLine(value, column) || (column == 0 && field.Key == KeyIngested) {
		w.restOfLine(value)
		return
	}
	w.WriteByte('\n')
	for _, item := range value.Items {
		w.item(item, column+2)
	}
	for _, child := range value.Fields {
		w.field(child, column+2, false)
	}
}

// item writes a list entry with its dash at the given column.
func (w *yamlWriter) item(value Value, column int) {
	w.WriteString(strings.Repeat(" ", column))
	w.WriteByte('-')
	if len(value.Fields) == 0 {
		w.restOfLine(value)
		return
	}
	w.WriteByte(' ')
	w.pair(value.Fields[0], column+2, false)
	for _, field := range value.Fields[1:] {
		w.field(field, column+2, false)
	}
}

func (w *yamlWriter) restOfLine(value Value) {
	if value.Kind != KindNull || value.Text != "" {
		w.WriteByte(' ')
		w.flow(value)
	}
	w.WriteByte('\n')
}

func (w *yamlWriter) flow(value Value) {
	switch value.Kind {
	case KindList:
		w.WriteByte('[')
		for i, item := range value.Items {
			if i > 0 {
				w.WriteString(", ")
			}
			w.flow(item)
		}
		w.WriteByte(']')
	case KindMap:
		w.WriteByte('{')
		for i, field := range value.Fields {
			if i > 0 {
				w.WriteString(", ")
			}
			w.WriteString(yamlText(field.Key))
			w.WriteString(": ")
			w.flow(field.Value)
		}
		w.WriteByte('}')
	default:
		w.WriteString(yamlScalar(value))
	}
}

// String returns v as YAML on one line.
func (v Value) String() string {
	var w yamlWriter
	w.flow(v)
	return w.String()
}

// fitsOneLine keeps a variable's options or a rule's `when` together, and gives
// each entry of a top-level list or map a line, for the sake of diffs.
func fitsOneLine(value Value, column int) bool {
	if len(value.Items)+len(value.Fields) == 0 {
		return true
	}
	return column > 0 &&
		!slices.ContainsFunc(value.Items, func(v Value) bool { return !v.IsScalar() || v.Kind == KindNull }) &&
		!slices.ContainsFunc(value.Fields, func(f Field) bool { return !f.Value.IsScalar() })
}

func yamlScalar(value Value) string {
	text := value.Text
	switch {
	case value.Kind == KindNull && (text == "~" || strings.EqualFold(text, "null")):
		return text
	case value.Kind == KindLiteral && isBareLiteral(text):
		return text
	}
	return yamlText(text)
}

func isBareLiteral(text string) bool {
	const alphanumeric = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	unsigned := strings.TrimPrefix(text, "-")
	return unsigned != "" && strings.Trim(text, alphanumeric+"+-._: ") == "" &&
		!strings.ContainsAny(unsigned[:1], "-: ") &&
		!strings.ContainsAny(text[len(text)-1:], ": ") && !strings.Contains(text, ": ")
}

func yamlText(text string) string {
	if isPlain(text) {
		return text
	}
	// Go's escapes are a subset of YAML's.
	return strconv.QuoteToGraphic(text)
}

func isPlain(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) || strings.HasSuffix(text, " ") {
		return false
	}
	if len(text) <= len("false") {
		switch strings.ToLower(text) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null": // YAML 1.1 readers too
			return false
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune(" _-./()+", r)
	})
}

// Render returns the text of a new node.
func Render(frontmatter Fields, body string) string {
	var w yamlWriter
	w.Grow(len(body) + 1024)
	w.WriteString("---\n")
	for _, field := range frontmatter {
		w.field(field, 0, false)
	}
	w.WriteString("---\n")
	w.WriteString(body)
	return w.String()
}
