// Package text is the importer of plain text. What it writes shows as the file did.
package text

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// Options are the importer's settings in okfwiki.yaml.
type Options struct {
	Encoding string `json:"encoding,omitempty" jsonschema:"That of files with no byte order mark. The default is the wiki's encoding"`
}

// Importer returns the text importer.
func Importer() stage.Importer[Options] {
	return stage.Importer[Options]{Name: "text", Extensions: []string{".txt", ".text"}, New: func(options Options) (stage.ImportFunc, error) {
		encoding, err := charset.Named(options.Encoding)
		return func(_ context.Context, source *stage.Source) (stage.Import, error) {
			text, err := importing.Text(source, encoding)
			if err != nil {
				return stage.Import{}, err
			}
			return importing.Document(convert(text))
		}, err
	}}
}

// maxLines is where a long passage is cut in two, so that no block is large.
const maxLines = 1000

func convert(text string) string {
	var w markdown.Writer
	title, text := cutTitle(okf.Normalize(text))
	w.Heading(1, markdown.Text(title))
	var passage []string
	for line := range strings.Lines(text) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		item, isItem := labelledItem(line)
		if line == "" || isItem || len(passage) == maxLines {
			writePassage(&w, passage)
			passage = passage[:0]
		}
		if isItem {
			w.Item(0, markdown.Bullet, item...)
		} else if line != "" {
			passage = append(passage, line)
		}
	}
	writePassage(&w, passage)
	return w.String()
}

// labelledItem reads a line such as "- **Size**: Small / Large", the one piece of
// markdown that a text file is taken to mean.
func labelledItem(line string) ([]markdown.Run, bool) {
	if !strings.Contains(line, "**") {
		return nil, false
	}
	item, ok := markdown.TypedItem([]markdown.Run{markdown.Text(line)})
	return item, ok && len(item) > 0 && item[0].Style == markdown.Bold
}

// cutTitle takes off a first line that stands by itself and is not a sentence.
func cutTitle(text string) (title, rest string) {
	const longestTitle = 100
	first, rest, _ := strings.Cut(strings.TrimLeftFunc(text, unicode.IsSpace), "\n")
	second, afterSecond, _ := strings.Cut(rest, "\n")
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	opening, _ := utf8.DecodeRuneInString(first)
	closing, _ := utf8.DecodeLastRuneInString(first)
	_, isItem := labelledItem(second)
	switch {
	case utf8.RuneCountInString(first) > longestTitle, !unicode.IsLetter(opening) && !unicode.IsDigit(opening), !strings.ContainsFunc(first, unicode.IsLetter),
		strings.ContainsRune(".,;:。，；：", closing), hasGap(first), strings.Contains(first, "://"):
	case len(second) >= 3 && strings.Trim(second, "=-~*_") == "":
		return first, afterSecond
	case second == "" || isItem:
		return first, rest
	}
	return "", text
}

func writePassage(w *markdown.Writer, lines []string) {
	if text := strings.Join(lines, "\n"); isLaidOut(lines) {
		w.Code("", text)
	} else if text != "" {
		w.Paragraph(markdown.Text(text))
	}
}

// isLaidOut reports whether spaces carry meaning in the lines, as columns or as nesting.
func isLaidOut(lines []string) bool {
	gaps, isNested := 0, false
	for i, line := range lines {
		if hasGap(line) {
			gaps++
		}
		// Prose may indent its first line, and a list may hang its later lines under a marker.
		isNested = isNested || i > 0 && indentation(line) > indentation(lines[i-1]) && (!hasMarker(lines[i-1]) || hasMarker(line))
	}
	return isNested || gaps >= 2 || gaps == 1 && len(lines) <= 2
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// hasMarker reports whether a line opens with a bullet or a number.
func hasMarker(line string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return slices.Contains([]string{"-", "*", "+", "•"}, word) || len(word) <= 4 && (strings.HasSuffix(word, ".") || strings.HasSuffix(word, ")"))
}

// hasGap reports whether a line has a tab or a run of spaces within it. Two spaces
// after a sentence are a typist's habit.
func hasGap(line string) bool {
	line = strings.TrimSpace(line)
	for i := 1; i < len(line)-1; i++ {
		if line[i] == '\t' || line[i] == ' ' && line[i+1] == ' ' && !strings.ContainsAny(line[i-1:i], `.!?:)"`) {
			return true
		}
	}
	return false
}
