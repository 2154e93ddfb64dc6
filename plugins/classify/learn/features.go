package learn

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// How much of a document is read. More adds time and no accuracy.
const (
	maxHeadings  = 50
	maxBodyBytes = 128 << 10
	maxTextBytes = 3 << 10
	openingBytes = 500
)

// A place is a part of a document. The same word is another feature in each.
type place uint8

const (
	inTitle place = iota
	inName
	inHeadings
	inOpening
	inText
)

// A change to these, or to what is hashed, needs a new format [version].
var places = [...]struct {
	name   string
	weight float64
}{
	inTitle:    {"the title", 1.4},
	inName:     {"the file name", 0.5},
	inHeadings: {"a heading", 1},
	inOpening:  {"the opening", 1},
	inText:     {"the text", 1},
}

// A feature is a word or a pair of words in one place. Its id is a hash or,
// while training, an index.
type feature struct {
	id    uint32
	value float32
}

// An origin is what a feature was made from.
type origin struct {
	place place
	text  string
}

// An extractor finds the features of one document after another.
type extractor struct {
	features []feature
	origins  []origin // of each feature
	seen     map[uint32]struct{}
	skim     skim
	place    place
}

func newExtractor() *extractor { return &extractor{seen: map[uint32]struct{}{}} }

// extract replaces the features with the document's. It reads no frontmatter and
// no folder's name, since in the examples either may hold the answer.
func (e *extractor) extract(doc *stage.Document) {
	clear(e.seen)
	e.features, e.origins = e.features[:0], e.origins[:0]
	e.skim.read(okf.Truncate(doc.Body, maxBodyBytes))
	e.within(inTitle, func() { e.addLine(doc.Title) })
	e.within(inName, func() { e.addLine(strings.TrimSuffix(path.Base(doc.Path), path.Ext(doc.Path))) })
	e.within(inHeadings, func() {
		for _, heading := range e.skim.headings {
			if heading != doc.Title {
				e.addLine(heading)
			}
		}
	})
	prose := okf.Truncate(string(e.skim.prose), maxTextBytes)
	e.within(inOpening, func() { e.addWords(okf.Truncate(prose, openingBytes), true) })
	e.within(inText, func() { e.addWords(prose, false) })
}

// within scales what find adds to the place's weight, so that a long text does
// not drown a short title.
func (e *extractor) within(p place, find func()) {
	start := len(e.features)
	e.place = p
	find()
	found := e.features[start:]
	value := float32(places[p].weight / math.Sqrt(float64(max(len(found), 1))))
	for i := range found {
		found[i].value = value
	}
}

func (e *extractor) add(hash uint32, text string) {
	hash = join(hash, uint32(e.place))
	before := len(e.seen)
	if e.seen[hash] = struct{}{}; len(e.seen) > before {
		e.features, e.origins = append(e.features, feature{id: hash}), append(e.origins, origin{e.place, text})
	}
}

// addLine adds the words of a title or a heading, and apart from them the first,
// which tends to say what kind of text follows.
func (e *extractor) addLine(line string) {
	line = okf.Truncate(line, okf.MaxTitleBytes)
	for start, end := range Words(line) {
		e.add(join(0, hashWord(line[start:end])), line[start:end])
		break
	}
	e.addWords(line, true)
}

func (e *extractor) addWords(text string, pairs bool) {
	previous, previousStart := uint32(0), -1
	for start, end := range Words(text) {
		hash := hashWord(text[start:end])
		e.add(hash, text[start:end])
		if pairs && previousStart >= 0 {
			e.add(join(previous, hash), text[previousStart:end])
		}
		previous, previousStart = hash, start
	}
}

// fingerprint tells one document from another, wherever it is stored and
// whatever its frontmatter.
func fingerprint(doc *stage.Document) string {
	return okf.Text(cmp.Or(okf.Truncate(strings.TrimSpace(doc.Body), maxBodyBytes), doc.Title)).Hash()
}
