package layout

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

type kind uint8

const (
	paragraph kind = iota
	item
	heading
	code
	table
	picture
	comment
)

// A block is a paragraph, or something that stands between paragraphs.
type block struct {
	kind  kind
	page  int
	lines []*line
	// column holds the last line. indent is that of the first, from its own column's edge.
	column Box
	indent float64

	marker marker // of an item
	level  int    // of a heading
	rows   []row
	runs   []markdown.Run // of a picture or a comment
}

func (b *block) last() *line { return b.lines[len(b.lines)-1] }

func (b *block) isProse() bool { return b.kind == paragraph || b.kind == item }

// blocksOf cuts one region into blocks.
func (n norms) blocksOf(region []*phrase, rules []Box) (blocks []*block) {
	const shortStretch = 20 // of lines that make no table, and are cheap to try again without their first
	column, lines := boundsOf(region), linesOf(region)
	column.Right = measureOf(lines)
	for i, noTableBefore := 0, 0; i < len(lines); {
		b := &block{column: column, indent: lines[i].Left - column.Left}
		count, goesOn := n.codeLength(lines[i:]), len(blocks) > 0 && n.continues(blocks[len(blocks)-1], lines[i])
		switch {
		case goesOn && count <= 1 && len(lines[i].cells) == 1:
			count = 0
		case count > 0:
			b.kind = code
		case i >= noTableBefore:
			if b.rows, count = tableAt(lines[i:], rules); b.rows != nil {
				b.kind = table
				break
			}
			if count >= shortStretch {
				noTableBefore = i + count
			}
			count = 0
		}
		if count == 0 && goesOn {
			blocks[len(blocks)-1].lines = append(blocks[len(blocks)-1].lines, lines[i])
			i++
			continue
		}
		if m, ok := markerOf(lines[i].text()); ok && count == 0 {
			b.kind, b.marker = item, m
		}
		b.lines = slices.Clone(lines[i : i+max(count, 1)])
		blocks, i = append(blocks, b), i+len(b.lines)
	}
	return blocks
}

// measureOf returns where lines wrap. It passes over the few that run into the margin.
func measureOf(lines []*line) float64 {
	ends := make([]float64, len(lines))
	for i, l := range lines {
		ends[i] = l.Right
	}
	slices.Sort(ends)
	return max(ends[len(ends)-1-len(ends)/8], ends[len(ends)-1]-(ends[len(ends)-1]-lines[0].Left)/4)
}

func (b *block) text() string {
	texts := make([]string, len(b.lines))
	for i, l := range b.lines {
		texts[i] = l.text()
	}
	return strings.Join(texts, " ")
}
