package sheet

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

// ReadDelimited reads CSV or TSV text of at most maxCells cells. The separator is
// the one that a first line such as "sep=;" names, or else the one among tab,
// semicolon, comma and bar that gives the most even rows. usual wins a tie.
func ReadDelimited(text string, usual byte, maxCells int) (*Sheet, error) {
	records := recordsOf(text, usual)
	sheet, _, err := records.read(maxCells + 1)
	if err != nil {
		return nil, err
	}
	cells := budget{maxCells, maxCells}
	for _, row := range sheet.Rows {
		if err := cells.spend(len(row)); err != nil {
			return nil, err
		}
	}
	return sheet, nil
}

// records splits text into rows. Package csv will not do: it knows no lone CR, and
// after a stray quote it either stops or takes the rest of the file for one cell.
type records struct {
	rest      string
	separator byte
	row       Row
	strays    int // fields that open with a quote but are not quoted
}

func recordsOf(text string, usual byte) records {
	line := text[:lineLength(text)]
	if hint := strings.TrimPrefix(line, `"`); len(hint) > 4 && strings.EqualFold(hint[:4], "sep=") && strings.Trim(hint[5:], hint[4:5]+`" `) == "" {
		return records{rest: text[len(line):], separator: hint[4]}
	}
	candidates := []byte{'\t', ';', ',', '|'} // a comma may be a decimal point, so it yields to a semicolon
	if usual != ',' {
		candidates = slices.Insert(candidates, 0, usual)
	}
	best, bestScore := usual, 0
	for _, separator := range candidates {
		if score := evenness(records{rest: text, separator: separator}); score > bestScore {
			best, bestScore = separator, score
		}
	}
	return records{rest: text, separator: best}
}

func lineLength(text string) int {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// evenness scores a separator on the first rows: a point for each row that it
// splits, and another for each of those that has the commonest width.
func evenness(r records) int {
	const sampleRows = 200
	rows, split, commonest, widths := 0, 0, 0, map[int]int{}
	for r.rest != "" && rows < sampleRows {
		row, width := r.next(0)
		if len(row) == 0 {
			continue
		}
		if rows++; width > 1 {
			split++
			widths[width]++
			commonest = max(commonest, widths[width])
		}
	}
	if split < min(2, rows) || 3*split < rows {
		return 0 // a single column, with this character in a few of its cells
	}
	return split + commonest - min(r.strays, commonest)
}

// read takes rows until they have that many cells, and returns the number of the next.
func (r *records) read(cells int) (sheet *Sheet, number int32, err error) {
	for sheet, number = new(Sheet), 1; r.rest != "" && cells > 0; number++ {
		row, width := r.next(number)
		if width > maxColumns {
			return nil, 0, ooxml.TooLarge("row %d has over %d columns", number, maxColumns)
		}
		if cells -= len(row); len(row) > 0 {
			sheet.Rows = append(sheet.Rows, slices.Clone(row))
		}
	}
	return sheet, number, nil
}

// next returns a row, which is valid until the next call, and its width with blanks.
func (r *records) next(number int32) (row Row, width int) {
	r.row = r.row[:0]
	for more := true; more; {
		width++
		if text := strings.TrimSpace(r.field()); text != "" && width <= maxColumns {
			r.row = append(r.row, Cell{Text: text, Ref: Ref{number, int32(width)}})
		}
		more = r.rest != "" && r.rest[0] == r.separator
		if strings.HasPrefix(r.rest, "\r\n") {
			r.rest = r.rest[1:]
		}
		r.rest = r.rest[min(1, len(r.rest)):]
	}
	return r.row, width
}

// field reads up to the next separator or line end.
func (r *records) field() string {
	if text, found := strings.CutPrefix(r.skipPadding(r.rest), `"`); found {
		if value, ok := r.quoted(text); ok {
			return value
		}
		r.strays++
	}
	end := 0
	for !r.endsField(r.rest[end:]) {
		end++
	}
	value := r.rest[:end]
	r.rest = r.rest[end:]
	return value
}

// quoted reads what follows an opening quote, if its first lone quote ends the field.
func (r *records) quoted(text string) (value string, ok bool) {
	for end := 0; ; end += 2 {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", false
		}
		if end += next; strings.HasPrefix(text[end:], `""`) {
			continue
		}
		rest := r.skipPadding(text[end+1:])
		if !r.endsField(rest) {
			return "", false
		}
		r.rest = rest
		return lineFeeds(strings.ReplaceAll(text[:end], `""`, `"`)), true
	}
}

func (r *records) skipPadding(text string) string {
	if r.separator == ' ' {
		return text
	}
	return strings.TrimLeft(text, " ")
}

func (r *records) endsField(rest string) bool {
	return rest == "" || rest[0] == r.separator || rest[0] == '\n' || rest[0] == '\r'
}

func lineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
