package classify

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// maxHeadings is how many headings are read. Later ones add little but time.
const maxHeadings = 50

// score returns each class's score, by its index.
func (t *taxonomy) score(doc *stage.Document) []float64 {
	scores, sums := make([]float64, t.classes), make([]float64, t.classes)
	add := func(weight float64, cues []*phrase) {
		clear(sums)
		for _, cue := range cues {
			for _, v := range cue.votes {
				sums[v.class] += v.weight
			}
		}
		for i, sum := range sums {
			scores[i] += weight * min(sum, t.ceiling)
		}
	}
	var inHeadings []*phrase
	for _, heading := range doc.Outline.Headings[:min(len(doc.Outline.Headings), maxHeadings)] {
		if heading.Text != doc.Title {
			inHeadings = t.appendCues(inHeadings, heading.Text)
		}
	}
	add(t.places.title, t.appendCues(nil, doc.Title))
	add(t.places.path, t.appendCues(nil, doc.Path[:len(doc.Path)-len(path.Ext(doc.Path))]))
	add(t.places.headings, inHeadings)
	add(t.places.opening, t.appendCues(nil, doc.Opening))
	return scores
}

// appendCues adds the cues in the text that found does not hold yet.
func (t *taxonomy) appendCues(found []*phrase, text string) []*phrase {
	begun := make([]*phrase, 0, 8) // the phrases that end at the word before
	for word := range words(text) {
		begun = append(begun, &t.cues)
		candidates := begun
		begun = candidates[:0]
		for _, p := range candidates {
			next := p.next[string(word)]
			if next == nil {
				continue
			}
			if next.next != nil {
				begun = append(begun, next)
			}
			if next.votes != nil && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}

// words yields a text's words in lower case and in the singular. Each is valid
// until the next.
func words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		word := make([]byte, 0, 32)
		for _, r := range text {
			switch {
			case 'a' <= r && r <= 'z':
				word = append(word, byte(r))
			case r != ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r)):
				word = utf8.AppendRune(word, unicode.ToLower(r))
			case len(word) > 0:
				if !yield(singular(word)) {
					return
				}
				word = word[:0]
			}
		}
		if len(word) > 0 {
			yield(singular(word))
		}
	}
}

// singular need not give a real word, since cues pass through it too.
func singular(word []byte) []byte {
	if len(word) <= 3 || word[len(word)-1] != 's' {
		return word
	}
	if stem, ok := bytes.CutSuffix(word, []byte("ies")); ok {
		return append(stem, 'y')
	}
	return word[:len(word)-1]
}
