package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	wordGap   = 0.14 // a wider gap is a space
	phraseGap = 0.9  // and one wider still may part cells or columns
)

// A phrase is words that follow one another on a line, with no wide gap.
type phrase struct {
	Box
	runs           []markdown.Run
	baseline, size float64
	order          int     // in which it was drawn
	words          int     // how many it has
	firstWord      float64 // the width of what cannot be broken off its start
	isWalled       bool    // from the phrase before it
}

func byBaseline(a, b *phrase) int { return cmp.Compare(a.baseline, b.baseline) }

func (f *phrase) text() string { return markdown.Plain(f.runs) }

// areRightToLeft reports whether most of the phrases are.
func areRightToLeft(phrases []*phrase) bool {
	return 2*countFunc(phrases, func(f *phrase) bool { return isRightToLeft(f.text()) }) > len(phrases)
}

func phrasesOf(words []Word, w walls) (phrases []*phrase) {
	for start, end := 0, 1; start < len(words); end++ {
		if end == len(words) || !follows(words[end-1], words[end]) || w.part(words[end-1], words[end]) {
			f := newPhrase(words[start:end], len(phrases))
			f.isWalled = start > 0 && w.part(words[start-1], words[start])
			phrases, start = append(phrases, f), end
		}
	}
	return phrases
}

func follows(a, b Word) bool {
	size := max(a.Size, b.Size)
	isBackwards := b.Right < a.Left && !isRightToLeft(a.Text) && !isRightToLeft(b.Text)
	return near(a.Baseline, b.Baseline, size/2) && gapBetween(a, b) <= phraseGap*size && !isBackwards
}

func gapBetween(a, b Word) float64 { return max(b.Left-a.Right, a.Left-b.Right) }

func newPhrase(words []Word, order int) *phrase {
	words = inReadingOrder(words)
	main := mainWord(words)
	f := &phrase{baseline: main.Baseline, size: main.Size, order: order, words: 1}
	f.Box = Box{main.Left, f.baseline - 0.75*f.size, main.Right, f.baseline + 0.2*f.size}
	tracking := trackingOf(words)
	var text strings.Builder
	for i, word := range words {
		f.Left, f.Right = min(f.Left, word.Left), max(f.Right, word.Right)
		if i > 0 && isRaised(word, words[i-1]) && gapBetween(words[i-1], word) < word.Size/3 {
			text.WriteByte('^') // or a power or a note's mark would run into the number or word before it
		} else if i > 0 && isSpaced(words[i-1], word, tracking) {
			text.WriteByte(' ')
			f.words++
		}
		if f.words == 1 {
			f.firstWord += word.Right - word.Left
		}
		if isUnspacedScript(firstRune(word.Text)) {
			f.words += utf8.RuneCountInString(word.Text)
			f.firstWord = min(f.firstWord, 2*f.size)
		}
		if text.WriteString(word.Text); i+1 == len(words) || words[i+1].Style != word.Style {
			f.runs = append(f.runs, markdown.Run{Text: plainLetters(text.String()), Style: word.marks(), Link: word.Link})
			text.Reset()
		}
	}
	return f
}

// mainWord gives a phrase its size and baseline. Code within a sentence is often
// set smaller, and a long name in it must not make the line unlike the next.
func mainWord(words []Word) Word {
	widest := slices.MaxFunc(words, func(a, b Word) int { return cmp.Compare(a.Size*(a.Right-a.Left), b.Size*(b.Right-b.Left)) })
	isProse := func(w Word) bool { return !w.Mono && w.Size > widest.Size && w.Size < 1.3*widest.Size }
	if widest.Mono && slices.ContainsFunc(words, isProse) {
		return words[slices.IndexFunc(words, isProse)]
	}
	return widest
}

func isSpaced(a, b Word, tracking float64) bool {
	gap := gapBetween(a, b) / max(a.Size, b.Size)
	if isUnspacedScript(lastRune(a.Text)) && isUnspacedScript(firstRune(b.Text)) {
		return gap > 0.6 || b.Spaced && gap > 0.2
	}
	if a.Mono && b.Mono {
		return gap > 0.3 || b.Spaced && gap > 0.21 // listings spread their letters by less
	}
	return gap > wordGap+tracking || b.Spaced && gap > 0.03 || isRaised(a, b) && unicode.IsLetter(firstRune(b.Text))
}

// isRaised reports whether a word is a number in superscript.
func isRaised(word, beside Word) bool {
	return word.Size < 0.85*beside.Size && word.Baseline < beside.Baseline-0.2*beside.Size && unicode.IsDigit(firstRune(word.Text))
}

// trackingOf returns the gap between the letters of text that is s p a c e d out.
func trackingOf(words []Word) float64 {
	if len(words) < 4 || slices.ContainsFunc(words, func(w Word) bool { return utf8.RuneCountInString(w.Text) > 1 }) {
		return 0
	}
	var gaps []float64
	for i, word := range words[1:] {
		if !word.Spaced && unicode.IsLetter(firstRune(word.Text)) {
			gaps = append(gaps, gapBetween(words[i], word)/word.Size)
		}
	}
	if slices.Sort(gaps); len(gaps) < 3 {
		return 0
	}
	return min(max(gaps[len(gaps)/4], 0), 0.35)
}

// inReadingOrder reverses a phrase that is mostly Hebrew or Arabic, but for the stretches in it that are not.
func inReadingOrder(words []Word) []Word {
	isForward := func(w Word) bool {
		return strings.ContainsFunc(w.Text, func(r rune) bool { return r < 0x590 && isWordy(r) })
	}
	if countFunc(words, func(w Word) bool { return isRightToLeft(w.Text) }) <= countFunc(words, isForward) {
		return words
	}
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(b.Left, a.Left) })
	for start, end := 0, 0; end <= len(words); end++ {
		if end == len(words) || !isForward(words[end]) {
			slices.Reverse(words[start:end])
			start = end + 1
		} else {
			words[end].Spaced = false
		}
	}
	return words
}

func (w Word) marks() (marks markdown.Style) {
	if w.Bold {
		marks |= markdown.Bold
	}
	if w.Italic {
		marks |= markdown.Italic
	}
	if w.Mono && !isUnspacedScript(firstRune(w.Text)) { // which is of even width in any font
		marks |= markdown.Code
	}
	return marks
}
