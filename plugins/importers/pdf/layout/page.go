package layout

import (
	"math"
	"slices"
)

// Unknown stands for characters that have no Unicode. At the start of a line it is taken for a bullet.
const Unknown = "\uFFFD"

// A Style is how a word looks, and where it leads.
type Style struct {
	Bold, Italic, Mono bool
	Link               string
}

// A Word is a word or a part of one. Its place is on the page as turned [Turn.Upright].
type Word struct {
	Text string
	Style
	Left, Right, Baseline, Size float64
	Turn                        Turn
	// Spaced says that a space was drawn before it. A gap does as well.
	Spaced bool
}

// A Comment is a note that a reader attached to a page.
type Comment struct{ Author, Text string }

// A Field is a form field that has a value.
type Field struct {
	Box
	Name, Value string
}

// Content is what is on a page.
type Content struct {
	Bounds Box
	// Words are in the order in which they were drawn.
	Words []Word
	// Shapes may be bullets, or the rules of a table.
	Shapes   []Box
	Comments []Comment
}

// Fill adds each field's value to the words, as if drawn with the nearest of them.
// A field with no word near it, and so no label, gets its name.
func (c *Content) Fill(fields []Field) {
	const size, labelReach = 10, 200
	for _, field := range fields {
		_, middle := field.Center()
		value := Word{Text: field.Value, Left: field.Left, Right: field.Right, Baseline: min(middle, field.Top+size) + size/3.0, Size: size, Spaced: true}
		at, least := len(c.Words), float64(labelReach)
		for i, word := range c.Words {
			if distance := max(0, word.Left-field.Right, field.Left-word.Right) + 10*math.Abs(word.Baseline-value.Baseline); distance < least {
				if at, least = i, distance; word.Left < field.Left {
					at++
				}
			}
		}
		if least == labelReach && field.Name != "" {
			value.Text = field.Name + ": " + field.Value
		}
		c.Words = slices.Insert(c.Words, at, value)
	}
}

// A Page is [Content] in the smaller form that is kept until the whole document is read.
type Page struct {
	bounds Box
	turn   Turn
	// phrases run the way that most of the text does, and sideways has those of each other direction.
	phrases  []*phrase
	sideways [][]*phrase
	rules    []Box // level ones, from the top
	images   []image
	comments []Comment
}

type image struct {
	Box
	name string
}

// NewPage joins the words into phrases.
func NewPage(content Content) Page {
	var byTurn [4][]Word
	letters := map[Turn]int{}
	for _, word := range withoutEchoes(content.Words) {
		byTurn[word.Turn] = append(byTurn[word.Turn], word)
		letters[word.Turn] += len(word.Text)
	}
	page := Page{turn: commonest(letters), comments: content.Comments}
	page.bounds = page.turn.Upright(content.Bounds)
	shapes := make([]Box, len(content.Shapes))
	for i, shape := range content.Shapes {
		shapes[i] = page.turn.Upright(shape)
	}
	for turn, words := range byTurn {
		if Turn(turn) == page.turn {
			page.phrases = phrasesOf(words, wallsOf(shapes))
		} else if len(words) > 0 {
			page.sideways = append(page.sideways, phrasesOf(words, nil))
		}
	}
	page.rules = rulesOf(shapes)
	addBullets(page.phrases, shapes)
	return page
}

// AddImage shows the asset of that name at a place on the page.
func (p *Page) AddImage(at Box, name string) {
	p.images = append(p.images, image{p.turn.Upright(at), name})
}

// withoutEchoes drops the words that are drawn again at about the same place, for a fake bold or a shadow.
func withoutEchoes(words []Word) []Word {
	const cell = 8 // twice the farthest echo
	type spot struct {
		text string
		x, y int
	}
	kept, seen := make([]Word, 0, len(words)), make(map[spot]int, len(words))
	for _, word := range words {
		x, y := word.Left/cell, word.Baseline/cell
		isEcho := false
		for corner := range 4 {
			if i, found := seen[spot{word.Text, int(x-0.5) + corner%2, int(y-0.5) + corner/2}]; found {
				isEcho = isEcho || near(kept[i].Left, word.Left, min(word.Size/5, (word.Right-word.Left)/2.5)) && near(kept[i].Baseline, word.Baseline, word.Size/5)
			}
		}
		if !isEcho && word.Text != "" {
			seen[spot{word.Text, int(x), int(y)}] = len(kept)
			kept = append(kept, word)
		}
	}
	return kept
}
