package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	softHyphen = "\u00AD"
	hyphens    = "-\u2010" + softHyphen
)

// A vocabulary has a document's unbroken words, in lower case. It tells a hyphen
// that belongs to a word from one that only the end of a line put there.
type vocabulary struct {
	words map[string]bool
	// breaksWords says that some word is seen both whole and broken.
	breaksWords bool
}

func vocabularyOf(blocks []*block) vocabulary {
	v := vocabulary{words: map[string]bool{}}
	var rejoined []string
	for _, b := range blocks {
		head := ""
		for _, l := range b.lines {
			text := strings.ToLower(l.text())
			if head != "" {
				tail := leadingWord(text)
				rejoined, text = append(rejoined, head+tail), text[len(tail):]
			}
			head = brokenWord(text)
			for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
				if !v.words[word] {
					v.words[strings.Clone(word)] = true
				}
			}
		}
	}
	for _, word := range rejoined {
		v.breaksWords = v.breaksWords || v.words[word]
	}
	return v
}

// brokenWord returns the letters before a hyphen that ends the text.
func brokenWord(text string) string {
	stem := strings.TrimRight(text, hyphens)
	if stem == text {
		return ""
	}
	return stem[len(strings.TrimRightFunc(stem, unicode.IsLetter)):]
}

func leadingWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

// join returns lines as one run of text.
func (v vocabulary) join(lines [][]markdown.Run) (runs []markdown.Run) {
	for _, next := range lines {
		if len(runs) > 0 && len(next) > 0 {
			last := &runs[len(runs)-1]
			end, start := lastRune(last.Text), firstRune(next[0].Text)
			isBroken := strings.ContainsRune(hyphens+"–—/", end) && !strings.HasSuffix(last.Text, " "+string(end))
			switch {
			case v.isBreak(last.Text, next[0].Text):
				last.Text = strings.TrimRight(last.Text, hyphens)
			case !isBroken && (!isUnspacedScript(end) || !isUnspacedScript(start)):
				runs = append(runs, markdown.Text(" "))
			}
		}
		runs = append(runs, next...)
	}
	return runs
}

// isBreak reports whether one line ends with a hyphen that is no part of its word.
func (v vocabulary) isBreak(before, after string) bool {
	head, tail := strings.ToLower(brokenWord(before)), strings.ToLower(leadingWord(after))
	switch {
	case head == "" || tail == "":
		return false
	case strings.HasSuffix(before, softHyphen) || strings.HasSuffix(before, "\u2010") && !v.words[head]:
		return true
	case v.words[head+"-"+tail]:
		return false
	case v.words[head+tail]:
		return true
	case !unicode.IsLower(firstRune(after)), v.words[head] && isCompound(head, tail):
		return false
	case v.breaksWords:
		return len(head) < 4 || !v.words[head] || !v.words[tail]
	}
	return !v.words[tail] && (len(head) < 4 || !v.words[head])
}

// isCompound reports whether a tail is too long to be the ending of a long word, as
// in "application-specific". The few long endings start with a vowel: "-ization".
func isCompound(head, tail string) bool {
	return utf8.RuneCountInString(head) >= 8 && len(tail) >= 6 && strings.ContainsRune("bcdfghjklmnpqrstvw", firstRune(tail))
}
