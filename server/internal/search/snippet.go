package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	snippetBytes = 240
	// leadBytes is how much may come before the word that was searched for.
	leadBytes = 80
	// Past this much of a body, a good line ends the hunt for the best.
	patienceBytes = 8 << 10
)

// A Snippet is a short part of a page, as plain text on one line.
type Snippet struct {
	Text string
	// Section is the heading above it, or else "frontmatter: " and its key.
	Section string
}

// A hunt looks for the line that has the most of a query's weight.
type hunt struct {
	*Query
	wanted []wantedTerm
	folded []byte
	// best is the highest score so far, and top and total the weights of the
	// heaviest term and of all.
	best, top, total float64
}

type wantedTerm struct {
	queryTerm
	// needle is in every folded word with the term: stemming may change a last letter.
	needle []byte
}

// Snippet returns the part of a hit's page that best shows why it matched, or
// else its opening.
func (q *Query) Snippet(hit Hit, page Page) Snippet {
	h := q.newHunt(hit)
	var found line
	var heading, section string
	for l := range lines(page.Body) {
		if l.heading {
			heading = l.text
		}
		if l.text != "" && !l.markup && (h.improves(l.text) || found.text == "") {
			found, section = l, heading
		}
		if found.text != "" && (h.best >= h.total || l.start > patienceBytes && h.best >= h.top) {
			break
		}
	}
	snippet := Snippet{Section: okf.Truncate(okf.PlainText(section), snippetBytes)}
	for key, text := range searchedValues(page.Frontmatter) {
		// Results show these two anyway.
		if key != "description" && key != "tags" && h.improves(text) {
			snippet = Snippet{okf.OneLine(text), "frontmatter: " + key}
		}
	}
	if snippet.Text == "" {
		snippet.Text = h.passage(page.Body, found)
	}
	snippet.Text = h.cut(snippet.Text, leadBytes, snippetBytes)
	return snippet
}

func (q *Query) newHunt(hit Hit) *hunt {
	h := &hunt{Query: q}
	for i, t := range q.terms {
		if hit.terms&(1<<i) == 0 {
			continue
		}
		needle := t.text
		if len(needle) > 2 && isLetter(needle[len(needle)-1]) && strings.ContainsRune("eil", rune(needle[len(needle)-1])) {
			needle = needle[:len(needle)-1]
		}
		h.wanted = append(h.wanted, wantedTerm{t, []byte(needle)})
		h.top, h.total = max(h.top, t.weight), h.total+t.weight
	}
	// Only a line with a phrase is good enough to end the hunt.
	if q.HasPhrases() {
		h.top, h.total = h.total+1, h.total+1
	}
	return h
}

// improves reports whether the text is the best yet. Few texts have enough
// needles to be worth reading word by word.
func (h *hunt) improves(text string) bool {
	if len(h.wanted) == 0 {
		return false
	}
	h.folded = appendFolded(h.folded[:0], text)
	score := 0.0
	for _, t := range h.wanted {
		if bytes.Contains(h.folded, t.needle) {
			score += t.weight
		}
	}
	if score == 0 || score <= h.best && !h.HasPhrases() {
		return false
	}
	score, _ = h.weigh(text)
	if slices.ContainsFunc(h.phrases, func(p phrase) bool { return h.hasPhrase(text, p) }) {
		score += h.total
	}
	improved := score > h.best
	h.best = max(h.best, score)
	return improved
}

// weigh returns the weight of the wanted terms in a text, and the offset of the
// heaviest.
func (h *hunt) weigh(text string) (score float64, offset int) {
	var seen termSet
	heaviest := 0.0
	for start, word := range words(text) {
		h.folded = appendFolded(h.folded[:0], word)
		joined := strings.Contains(word, "'")
		for i, t := range h.wanted {
			at := bytes.Index(h.folded, t.needle)
			if seen&(1<<i) != 0 || at < 0 && !joined || !h.gives(word, t.queryTerm) {
				continue
			}
			if seen |= 1 << i; t.weight > heaviest {
				heaviest, offset = t.weight, start+min(max(at, 0), len(word))
			}
		}
	}
	for i, t := range h.wanted {
		if seen&(1<<i) != 0 {
			score += t.weight
		}
	}
	return score, offset
}

func (h *hunt) gives(word string, t queryTerm) bool {
	if isUnspaced(word) {
		return strings.Contains(norm.NFKC.String(word), t.text)
	}
	r := h.lexicon.read(word)
	return r.whole == t.term || slices.Contains(h.lexicon.partsOf(r), t.term)
}

// passage returns a line as plain text, with enough of what follows to fill a
// snippet. For a heading it is what follows.
func (h *hunt) passage(body string, first line) string {
	// Markup can be most of a line.
	const raw = 4 * snippetBytes
	var passage string
	for l := range lines(body[first.start:]) {
		if len(passage) >= snippetBytes || passage != "" && (l.heading || l.markup) || l.start > patienceBytes {
			break
		}
		if l.heading || l.markup {
			continue
		}
		text := h.cut(l.text, raw/2, raw)
		if !first.code && !l.code {
			text = okf.PlainText(strings.TrimLeft(text, "> "))
		}
		passage = okf.OneLine(passage + " " + text)
	}
	if passage == "" {
		return okf.PlainText(h.cut(first.text, raw/2, raw))
	}
	return passage
}

// cut shortens a text to the part around its heaviest term, between words where
// there are any.
func (h *hunt) cut(text string, lead, size int) string {
	if len(text) <= size {
		return text
	}
	if _, offset := h.weigh(text); offset > size-lead {
		start := offset - lead
		if space := strings.IndexByte(text[start:offset], ' '); space >= 0 {
			start += space + 1
		}
		for start < offset && !utf8.RuneStart(text[start]) {
			start++
		}
		text = "…" + text[start:]
	}
	if short := okf.Truncate(text, size); short != text {
		if space := strings.LastIndexByte(short, ' '); space > size-lead/2 {
			short = short[:space]
		}
		text = short + "…"
	}
	return text
}
