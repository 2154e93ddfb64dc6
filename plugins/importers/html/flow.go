package html

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// A document is what all the flows of one page share.
type document struct {
	base       *url.URL
	images     map[string]image
	assets     []stage.Asset
	assetNames map[string]string // by the address in the page
	notes      []*html.Node
	noteLabels map[*html.Node]string // by the link that refers to the note
	size       int
	err        error
}

// spend counts output before it is made, and reports whether there is room for it.
func (d *document) spend(bytes int) bool {
	if d.size += bytes; d.size > importing.MaxMarkdownBytes {
		d.err = cmp.Or(d.err, importing.CheckSize(d.size))
	}
	return d.err == nil
}

// A flow gathers the content of the page, or of a list item, a quote or a cell in it.
type flow struct {
	*document
	blocks []block
	runs   []markdown.Run // of the paragraph that is open
	// A flat flow has no room for blocks, so each becomes a line of its one paragraph.
	flat bool
	// depth counts the items and quotes around it.
	depth int
	// number is set in a list item.
	number *int
}

type block struct {
	markdown string
	isText   bool
	// An item has the bullet or the delimiter of its list, and may have a number.
	sign   string
	number int
}

func written(write func(*markdown.Writer)) string {
	var w markdown.Writer
	write(&w)
	return strings.TrimSuffix(w.String(), "\n")
}

func (f *flow) add(run markdown.Run) {
	if f.spend(len(run.Text) + len(run.Link) + len(run.Image)) {
		f.runs = append(f.runs, run)
	}
}

// text adds text as a browser shows it, with one space for any amount.
func (f *flow) text(text string, like markdown.Run) {
	afterSpace := len(f.runs) == 0
	if !afterSpace {
		last := f.runs[len(f.runs)-1]
		afterSpace = last.IsText() && (strings.HasSuffix(last.Text, " ") || strings.HasSuffix(last.Text, "\n"))
	}
	like.Text = strings.Map(func(r rune) rune {
		wasSpace := afterSpace
		switch afterSpace = r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' || r == '\u00a0'; {
		case afterSpace && wasSpace, r == '\u00ad', r == '\u200b':
			afterSpace = wasSpace
			return -1
		case afterSpace:
			return ' '
		}
		return r
	}, text)
	if like.Text != "" {
		f.add(like)
	}
}

// endParagraph closes the open paragraph. The first one of an item gets the item's marker.
func (f *flow) endParagraph() {
	switch runs := f.runs; {
	case len(runs) == 0:
		return
	case f.flat:
		f.add(markdown.Text("\n"))
		return
	case f.number != nil && len(f.blocks) == 0:
		f.append(block{isText: true, markdown: written(func(w *markdown.Writer) { w.Item(0, *f.number, markdown.TypedLabel(runs)...) })})
	default:
		if item, ok := markdown.TypedItem(runs); ok {
			f.append(block{sign: "-", markdown: written(func(w *markdown.Writer) { w.Item(0, markdown.Bullet, item...) })})
		} else {
			f.append(block{isText: true, markdown: written(func(w *markdown.Writer) { w.Paragraph(runs...) })})
		}
	}
	f.runs = f.runs[:0]
}

func (f *flow) append(b block) {
	if b.markdown != "" && f.spend(2*f.depth*strings.Count(b.markdown, "\n")) {
		f.blocks = append(f.blocks, b)
	}
}

func (f *flow) write(write func(*markdown.Writer)) {
	f.endParagraph()
	f.append(block{markdown: written(write)})
}

// flatten returns an element's content as lines of text.
func (f *flow) flatten(n *html.Node, like markdown.Run) []markdown.Run {
	inner := flow{document: f.document, flat: true}
	inner.children(n, like)
	return inner.runs
}

// String closes the flow and returns its markdown.
func (f *flow) String() string {
	f.endParagraph()
	return joined(f.blocks)
}

func joined(blocks []block) string {
	var b strings.Builder
	for i, block := range blocks {
		if i > 0 && block.sign != "" && block.sign == blocks[i-1].sign {
			b.WriteString("\n")
		} else if i > 0 {
			b.WriteString("\n\n")
		}
		b.WriteString(block.markdown)
	}
	return b.String()
}

func prefixed(prefix, text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if line == "\n" {
			b.WriteString(strings.TrimSpace(prefix) + line)
		} else {
			b.WriteString(prefix + line)
		}
	}
	return b.String()
}
