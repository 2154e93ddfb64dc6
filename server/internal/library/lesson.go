package library

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// LessonNumber reads the number of a path like lessons/0001-intro.html.
func LessonNumber(name string) (number int, isLesson bool) {
	file, inLessons := strings.CutPrefix(name, "lessons/")
	digits, _, _ := strings.Cut(file, "-")
	parsed, err := strconv.ParseUint(digits, 10, 16)
	return int(parsed), inLessons && err == nil && len(digits) == 4 && strings.HasSuffix(file, ".html") && !strings.Contains(file, "/")
}

// PageText returns the title and the words of an HTML page, a line for each block.
func PageText(page string) (title, text string) { return readPage(page, false) }

// PageTitle returns the title that [PageText] does, and reads no further than it must.
func PageTitle(page string) string {
	title, _ := readPage(page, true)
	return title
}

func readPage(page string, stopsAtTitle bool) (title, text string) {
	blocks := strings.Fields("p div section article header footer aside nav main h1 h2 h3 h4 h5 h6 li dt dd tr br pre blockquote figcaption details summary legend button label title")
	var (
		lines              []string
		line               strings.Builder
		heading            string
		hidden, isVerbatim bool
	)
	flush := func() string {
		words := okf.OneLine(line.String())
		if isVerbatim {
			words = trimmed(line.String())
		}
		line.Reset()
		return words
	}
	for tokens := html.NewTokenizer(strings.NewReader(page)); (title == "" || !stopsAtTitle) && tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			if !hidden {
				line.WriteString(token.Data)
			}
		case token.Type == html.CommentToken:
		case token.Data == "script" || token.Data == "style":
			hidden = token.Type == html.StartTagToken
		case token.Data == "td" || token.Data == "th":
			line.WriteString(" ")
		case token.Data == "title" && token.Type == html.EndTagToken && title == "":
			title = flush()
		case slices.Contains(blocks, token.Data):
			lines = append(lines, flush())
			if token.Data == "h1" && token.Type == html.EndTagToken {
				heading = cmp.Or(heading, lines[len(lines)-1])
			} else if token.Data == "pre" {
				isVerbatim = token.Type == html.StartTagToken
			}
		}
	}
	return okf.Truncate(cmp.Or(title, heading), okf.MaxTitleBytes), JoinPresent("\n", append(lines, flush())...) + "\n"
}
