package office

import (
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// A Kind is a kind of [Block].
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Title
	Heading
	Item
	Continuation // another paragraph of an item
	Quote
	MoreQuote // another paragraph of a quote
	CodeLine
	Table
	Footnote
)

// A Block is a piece of a document. Blocks are gathered before they are written,
// because those in a cell or a note must be written in another way.
type Block struct {
	Kind Kind
	// Level is a heading's, from 1, or an item's depth. Code has the number of items that it is within.
	Level int
	// Number is an item's, or [markdown.Bullet].
	Number int
	// Label is a footnote's.
	Label string
	Runs  []markdown.Run
	Rows  []Row
}

// A Row is the cells of one row of a table.
type Row [][]markdown.Run

// ListItem returns an item of a real list.
func ListItem(depth, number int, runs []markdown.Run) Block {
	return Block{Kind: Item, Level: depth, Number: number, Runs: markdown.TypedLabel(runs)}
}

// Prose returns a paragraph, with the lines in it that were typed as list items
// made into items at the depth.
func Prose(depth int, runs []markdown.Run) (blocks []Block) {
	for _, line := range lines(runs) {
		content, typed := markdown.TypedItem(line)
		switch last := len(blocks) - 1; {
		case typed:
			blocks = append(blocks, Block{Kind: Item, Level: depth, Number: markdown.Bullet, Runs: content})
		case markdown.IsBlank(line):
		case last >= 0 && blocks[last].Kind == Paragraph:
			blocks[last].Runs = append(append(blocks[last].Runs, markdown.Text("\n")), line...)
		default:
			blocks = append(blocks, Block{Runs: line})
		}
	}
	return blocks
}

// lines splits runs at those that are a line break.
func lines(runs []markdown.Run) (lines [][]markdown.Run) {
	for {
		end := slices.IndexFunc(runs, func(run markdown.Run) bool { return run.Text == "\n" })
		if end < 0 {
			return append(lines, runs)
		}
		lines, runs = append(lines, runs[:end:end]), runs[end+1:]
	}
}

// Flatten returns blocks as lines of one paragraph, which is all that a cell can hold.
func Flatten(blocks []Block) (runs []markdown.Run) {
	if len(blocks) == 1 && blocks[0].Kind == Paragraph {
		return blocks[0].Runs
	}
	for _, block := range blocks {
		switch {
		case block.Kind == Item && block.Number == markdown.Bullet:
			runs = append(runs, markdown.Text("• "))
		case block.Kind == Item:
			runs = append(runs, markdown.Text(strconv.Itoa(block.Number)+". "))
		case block.Kind == CodeLine:
			block.Runs = []markdown.Run{{Text: markdown.Plain(block.Runs), Style: markdown.Code}}
		}
		for _, row := range block.Rows {
			for i, cell := range slices.DeleteFunc(row, markdown.IsBlank) {
				if i > 0 {
					runs = append(runs, markdown.Text("; "))
				}
				runs = append(runs, cell...)
			}
			runs = append(runs, markdown.Text("\n"))
		}
		runs = append(append(runs, block.Runs...), markdown.Text("\n"))
	}
	return runs
}

// IsCode reports whether all of a paragraph is code. One with a link, a note or an
// image is not, since a fence cannot hold those.
func IsCode(runs []markdown.Run) bool {
	return !slices.ContainsFunc(runs, func(run markdown.Run) bool {
		return !run.IsText() || run.Link != "" || run.Style&markdown.Code == 0 && strings.TrimSpace(run.Text) != ""
	})
}

// HasText reports whether a block has more than images.
func (b Block) HasText() bool {
	hasText := func(runs []markdown.Run) bool {
		return slices.ContainsFunc(runs, func(run markdown.Run) bool { return strings.TrimSpace(run.Text) != "" && run.IsText() })
	}
	return hasText(b.Runs) || slices.ContainsFunc(b.Rows, func(row Row) bool { return slices.ContainsFunc(row, hasText) })
}

func width(rows []Row) (columns int) {
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	return columns
}
