package layout

import (
	"cmp"
	"slices"
	"sort"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	maxRowPitch = 4 // lines further apart are not of one table
	maxColumns  = 64
)

// A row has the lines of text in each cell.
type row [][][]markdown.Run

// tableAt returns the rows of the table that the lines start with, and how many lines
// it looked at.
func tableAt(lines []*line, rules []Box) (rows []row, count int) {
	lines = lines[:tableLength(lines)]
	if countFunc(lines, func(l *line) bool { return len(l.cells) > 1 }) < 2 {
		return nil, len(lines)
	}
	columns := columnsOf(lines)
	if len(columns) < 2 || len(columns) > maxColumns || !linesUp(lines, columns) {
		return nil, len(lines)
	}
	for i, startsRow := range rowStarts(lines, columns, rules) {
		if startsRow {
			rows = append(rows, make(row, len(columns)))
		}
		last, previous := rows[len(rows)-1], -1
		for _, cell := range lines[i].cells {
			column, _ := columnsUnder(cell, columns)
			if last[column] = append(last[column], cell.runs); column == previous {
				last[column][len(last[column])-1] = append([]markdown.Run{markdown.Text(" ")}, cell.runs...)
			}
			previous = column
		}
	}
	return withHeadersOverColumns(rows), len(lines)
}

// tableLength counts the lines that keep clear of the gaps between the cells above them.
func tableLength(lines []*line) (length int) {
	first := slices.IndexFunc(lines[:min(3, len(lines))], func(l *line) bool { return len(l.cells) > 1 })
	if first < 0 || hasLeader(lines[first].text()) {
		return 0
	}
	model := lines[first] // the line with the most cells so far
	for i, l := range lines[:first] {
		// A cell of several lines starts above its neighbours if they are centred.
		if lines[i+1].baseline-l.baseline > l.size || bridges(l, model) {
			return 0
		}
	}
	length = first + 1
	for i := length; i < len(lines); i++ {
		l, pitch := lines[i], (lines[i].baseline-lines[i-1].baseline)/lines[i].size
		if pitch > maxRowPitch || hasLeader(l.text()) || l.size > 1.2*model.size || bridges(l, model) && (len(l.cells) == 1 || 2*len(l.cells) <= len(model.cells)) {
			break
		}
		isWrapped := pitch < 1.45 && (length == i) && (startsLower(l.runs) || pitch < 1 || model.Left+model.size < l.Left)
		isStaggered := pitch < 0.8 && (l.Right < lines[i-1].Left || l.Left > lines[i-1].Right) // cells centred on unequal heights
		if len(l.cells) > 1 || isWrapped || isStaggered {
			length = i + 1
		} else if i-length >= 3 {
			break
		}
		if len(l.cells) >= len(model.cells) {
			model = l
		}
	}
	return length
}

// bridges reports whether a cell of l lies under two of the model's.
func bridges(l, model *line) bool {
	return slices.ContainsFunc(l.cells, func(cell *phrase) bool {
		i := sort.Search(len(model.cells), func(i int) bool { return model.cells[i].Right > cell.Left })
		return i+1 < len(model.cells) && model.cells[i+1].Left < cell.Right
	})
}

// columnsOf starts from the fullest lines, so that a cell which spans columns does not merge them.
func columnsOf(lines []*line) (columns []Box) {
	lines = slices.Clone(lines)
	slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(len(b.cells), len(a.cells)) })
	for _, l := range lines {
		for _, cell := range l.cells {
			if first, count := columnsUnder(cell, columns); count == 1 {
				columns[first] = columns[first].union(cell.Box)
			} else if count == 0 && len(columns) <= maxColumns {
				columns = slices.Insert(columns, first, cell.Box)
			}
		}
	}
	return columns
}

func columnsUnder(cell *phrase, columns []Box) (first, count int) {
	first = sort.Search(len(columns), func(i int) bool { return columns[i].Right >= cell.Left })
	return first, sort.Search(len(columns), func(i int) bool { return columns[i].Left > cell.Right }) - first
}

// linesUp tells a table from justified text, whose wide gaps fall anywhere.
func linesUp(lines []*line, columns []Box) bool {
	above, aligned, astray := make([]*phrase, len(columns)), 0, 0
	// A header is often set differently from its column.
	hasHeader := isAll(markdown.Bold, lines[0].runs) || countFunc(lines, func(l *line) bool { return len(l.cells) > 1 }) > 2
	for _, l := range lines {
		for _, cell := range l.cells {
			column, count := columnsUnder(cell, columns)
			switch other := above[column]; {
			case count > 1 || other != nil && !isAligned(cell, other) && (!hasHeader || other.baseline > lines[0].Bottom):
				astray++
			case other != nil && column > 0:
				aligned++
			}
			above[column] = cell
		}
	}
	return aligned > 2*astray
}

func isAligned(a, b *phrase) bool {
	return near(a.Left, b.Left, 1.5) || near(a.Right, b.Right, 1.5) || near(a.Left+a.Right, b.Left+b.Right, 3)
}

// rowStarts says of each line whether it starts a row, or continues cells that wrap.
func rowStarts(lines []*line, columns []Box, rules []Box) []bool {
	starts, ruled, widest := make([]bool, len(lines)), 0, 0.0
	for i, l := range lines[1:] {
		if starts[i+1] = isRuledOff(lines[i], l, rules); starts[i+1] {
			ruled++
		}
		if len(l.cells) > 1 && i > 0 || len(lines) == 2 {
			widest = max(widest, l.baseline-lines[i].baseline)
		}
	}
	isGrid := ruled >= 2 && 2*ruled >= countFunc(lines, func(l *line) bool { return l.Left <= columns[0].Right })-1
	hasFirstCell := false // of the row in hand
	for i, l := range lines[1:] {
		hasFirstCell = hasFirstCell && !starts[i] || lines[i].Left <= columns[0].Right
		pitch := l.baseline - lines[i].baseline
		isFull := hasFirstCell && len(l.cells) == len(columns) && !slices.ContainsFunc(l.cells, func(f *phrase) bool { return startsLower(f.runs) })
		isTight := pitch < 1.45*l.size && (pitch < 0.8*widest || l.Left > columns[0].Right && startsLower(l.runs))
		wraps := pitch < 0.9*l.size || !isFull && (isGrid || isTight)
		starts[i+1] = starts[i+1] || !wraps
	}
	starts[0] = true
	return starts
}

// isRuledOff reports whether a rule runs between two lines. An underline lies too close to count.
func isRuledOff(above, below *line, rules []Box) bool {
	first := sort.Search(len(rules), func(i int) bool { return rules[i].Top > above.baseline+0.18*above.size })
	last := sort.Search(len(rules), func(i int) bool { return rules[i].Top > below.Top+1 })
	return first < last && slices.ContainsFunc(rules[first:last], func(rule Box) bool { return rule.Left < below.Right && rule.Right > below.Left })
}

// withHeadersOverColumns joins a column that has only a header to a neighbour that
// has none, as when the header is set to the left and the numbers to the right.
func withHeadersOverColumns(rows []row) []row {
	isBare := func(column int) bool {
		return !slices.ContainsFunc(rows[1:], func(r row) bool { return r[column] != nil })
	}
	for i, header := 1, rows[0]; i < len(header); i, header = i+1, rows[0] {
		if header[i] == nil && isBare(i-1) || header[i-1] == nil && isBare(i) {
			for j, r := range rows {
				rows[j] = slices.Replace(r, i-1, i+1, append(r[i-1], r[i]...))
			}
		}
	}
	return rows
}
