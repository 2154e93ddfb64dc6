package office

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// write puts headings one level below a title, if there is one.
func write(w *markdown.Writer, blocks []Block) {
	below := 0
	if slices.ContainsFunc(blocks, func(b Block) bool { return b.Kind == Title }) {
		below = 1
	}
	for i, block := range blocks {
		switch block.Kind {
		case Paragraph:
			w.Paragraph(block.Runs...)
		case Title, Heading:
			w.Heading(block.Level+below, markdown.Without(markdown.Bold, block.Runs)...)
		case Item:
			w.Item(block.Level, block.Number, block.Runs...)
		case Continuation:
			w.Continue(block.Level, block.Runs...)
		case Quote:
			w.Quote(block.Runs...)
		case MoreQuote:
			w.ContinueQuote(block.Runs...)
		case Footnote:
			w.Footnote(block.Label, block.Runs...)
		case Table:
			writeTable(w, block.Rows)
		case CodeLine:
			if i == 0 || blocks[i-1].Kind != CodeLine {
				w.ContinueWithCode(block.Level-1, leadingCode(blocks[i:]))
			}
		}
	}
}

func leadingCode(blocks []Block) string {
	var code strings.Builder
	for _, block := range blocks {
		if block.Kind != CodeLine {
			break
		}
		code.WriteString(markdown.Plain(block.Runs) + "\n")
	}
	return code.String()
}

func writeTable(w *markdown.Writer, rows []Row) {
	w.Table(width(rows))
	for i, cell := range rows[0] {
		rows[0][i] = markdown.Without(markdown.Bold, cell) // a header is bold anyway
	}
	for _, row := range rows {
		w.Row(row...)
	}
}
