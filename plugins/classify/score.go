package classify

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/classify/learn"
)

// maxHeadings is how many headings are read. Later ones add little but time.
const maxHeadings = 50

// guess returns the best type, and its share of all types' scores. Each score is
// first raised by the minimum, so that thin evidence gives a low share.
func (c *cues) guess(s *subject, fallback string) learn.Guess {
	scores := c.scoresOf(s)
	winner := best(c.types, scores)
	name, share, reason := fallback, 1/float64(len(c.types)), "too few of the built-in cues, so it has the default type"
	if top := scores[winner.index]; top >= c.minimum {
		total := 0.0
		for _, class := range c.types {
			total += scores[class.index] + c.minimum
		}
		name, share, reason = winner.name, (top+c.minimum)/total, "the built-in cues: "+cuesFor(winner, s.cues)
	}
	return learn.Guess{Type: name, Confidence: math.Round(share*100) / 100, Reasons: []string{reason}}
}

// cuesFor names the first few cues that vote for the class.
func cuesFor(winner class, found []*phrase) string {
	var texts []string
	for _, cue := range found {
		if len(texts) < 5 && !slices.Contains(texts, cue.text) && slices.ContainsFunc(cue.votes, func(v vote) bool { return v.class == winner.index }) {
			texts = append(texts, cue.text)
		}
	}
	return strings.Join(texts, ", ")
}

// best returns the class with the highest score, or the first of equals.
func best(classes []class, scores []float64) class {
	winner := classes[0]
	for _, class := range classes[1:] {
		if scores[class.index] > scores[winner.index] {
			winner = class
		}
	}
	return winner
}

// scoresOf returns each class's score, by its index.
func (c *cues) scoresOf(doc *subject) []float64 {
	if doc.scores != nil {
		return doc.scores
	}
	scores, sums := make([]float64, c.classes), make([]float64, c.classes)
	add := func(weight float64, found []*phrase) {
		doc.cues = append(doc.cues, found...)
		clear(sums)
		for _, cue := range found {
			for _, v := range cue.votes {
				sums[v.class] += v.weight
			}
		}
		for i, sum := range sums {
			scores[i] += weight * min(sum, c.ceiling)
		}
	}
	var inHeadings []*phrase
	for _, heading := range doc.Outline.Headings[:min(len(doc.Outline.Headings), maxHeadings)] {
		if heading.Text != doc.Title {
			inHeadings = c.appendCues(inHeadings, heading.Text)
		}
	}
	add(c.places.title, c.appendCues(nil, doc.Title))
	add(c.places.path, c.appendCues(nil, doc.Path[:len(doc.Path)-len(path.Ext(doc.Path))]))
	add(c.places.headings, inHeadings)
	add(c.places.opening, c.appendCues(nil, doc.Opening))
	doc.scores = scores
	return scores
}

// appendCues adds the cues in the text that found does not hold yet.
func (c *cues) appendCues(found []*phrase, text string) []*phrase {
	begun := make([]*phrase, 0, 8) // the phrases that end at the word before
	for word := range words(text) {
		begun = append(begun, &c.phrases)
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
