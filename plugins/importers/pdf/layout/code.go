package layout

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const maxCodeColumn = 200

// codeOf restores indentation and blank lines from where the text stands.
func codeOf(lines []*line) string {
	left, pitch, longest := lines[0].Left, math.Inf(1), lines[0].cells[0]
	for i, l := range lines {
		if left = min(left, l.Left); l.cells[0].Width() > longest.Width() {
			longest = l.cells[0]
		}
		if i > 0 && l.baseline > lines[i-1].baseline {
			pitch = min(pitch, l.baseline-lines[i-1].baseline)
		}
	}
	advance := max(1, longest.Width()/float64(max(1, utf8.RuneCountInString(longest.text()))))
	var text strings.Builder
	for i, l := range lines {
		if i > 0 && l.baseline-lines[i-1].baseline > 1.6*pitch {
			text.WriteByte('\n')
		}
		column := 0
		for j, cell := range l.cells {
			spaces := max(min(j, 1), int(min(math.Round((cell.Left-left)/advance), maxCodeColumn))-column)
			text.WriteString(strings.Repeat(" ", spaces) + cell.text())
			column += spaces + utf8.RuneCountInString(cell.text())
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (n norms) codeLength(lines []*line) (length int) {
	for i, l := range lines {
		if m, _ := markerOf(l.text()); n.isTyped || m.isSign || !isAll(markdown.Code, l.runs) || i > 0 && l.baseline-lines[i-1].baseline > 4*l.size {
			break
		}
		length++
	}
	return length
}
