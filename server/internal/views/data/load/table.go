package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

type table struct {
	grid
	surveys []*survey
	count   int
}

// A column is one of the table in SQLite.
type column struct {
	Hint
	affinity string
	value    func(row []sheet.Cell) any
}

func (t *table) check() *okf.Diagnostic {
	problem := &okf.Diagnostic{Severity: okf.SeverityError, Line: lineOf(t.header)}
	values := slices.DeleteFunc(slices.Clone(t.header), func(cell sheet.Cell) bool { return !isValue(cell) })
	switch {
	case len(t.header) > maxColumns:
		problem.Code, problem.Message, problem.Remedy = "too-large", fmt.Sprintf("the table has over %d columns", maxColumns), "split it"
	case len(values) > 0 && (t.header[0].Text == values[0].Text || t.startsLike(values)):
		problem.Code, problem.Remedy = "no-header", "put a row of column names above it"
		problem.Message = fmt.Sprintf("the table's first row seems to be data, as %q is no name for a column", values[0].Text)
	default:
		return nil
	}
	return problem
}

// startsLike reports whether the header's values are the only ones that the first row has too.
func (t *table) startsLike(values []sheet.Cell) bool {
	for row := range t.rows {
		others := slices.DeleteFunc(slices.Clone(row), func(cell sheet.Cell) bool { return !isValue(cell) })
		isYear := func(cell sheet.Cell) bool { return number(cell.Text) >= 1900 && number(cell.Text) <= 2100 }
		return len(others) <= len(values) && !isYear(values[0])
	}
	return false
}

func (t *table) survey(ctx context.Context, catalog *notes.Catalog, isOnly bool) error {
	for _, cell := range t.header {
		s := &survey{header: tidy(cell.Text), Spelling: catalog.Spelling, spellings: map[string]int{}}
		name, _ := naming.SplitUnit(s.header)
		if said := catalog.Table(t.name, isOnly).Field(s.header, name, naming.Name(name)); said != nil && said.SQL == "" {
			s.role = said.Role
			s.Spelling = notes.Spelling{
				DateOrder: cmp.Or(said.DateOrder, s.DateOrder), Decimal: cmp.Or(said.Decimal, s.Decimal), Missing: slices.Concat(said.Missing, s.Missing),
			}
		}
		t.surveys = append(t.surveys, s)
	}
	for row := range t.rows {
		if t.count++; t.count%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for i, cell := range row {
			t.surveys[i].add(cell)
		}
	}
	return nil
}

// columns returns none if the rows do not line up with the header.
func (t *table) columns(found evidence) (columns []column, problems []okf.Diagnostic) {
	var surveys []*survey
	for i, s := range t.surveys {
		if s.header == "" && s.filled == 0 {
			continue
		}
		if s.header == "" && i > 0 && t.header[i-1].Text != "" && !slices.ContainsFunc(t.header[i:], func(cell sheet.Cell) bool { return cell.Text != "" }) && found.separator != 0 {
			cell := cmp.Or(s.notTime, s.notNumber)
			return nil, []okf.Diagnostic{{
				Severity: okf.SeverityError, Code: "ragged-row", Line: int(cell.Row),
				Message: fmt.Sprintf("the row has more cells than the header, so %q is in no column", okf.Truncate(cell.Text, 60)),
				Remedy:  fmt.Sprintf("put quotes around a cell that holds %q, or name the column", found.separator),
			}}
		}
		r := s.decide(found)
		if r.Header = cmp.Or(s.header, fmt.Sprint("column ", i+1)); r.Problem != nil {
			problems = append(problems, *r.Problem)
		}
		surveys, columns = append(surveys, s), append(columns, column{r.Hint, r.affinity, func(row []sheet.Cell) any {
			if s.isBlank(row[i]) || r.Role == schema.Time && isNothing(row[i].Text) {
				return nil
			}
			return r.value(row[i])
		}})
	}
	return joinTimes(columns, surveys), problems
}

// joinTimes makes one time of a year and a month, or of a date and a time of day.
func joinTimes(columns []column, surveys []*survey) []column {
	at := func(wanted func(column, *survey) bool) int {
		for i, c := range columns {
			if surveys[i].filled > 0 && wanted(c, surveys[i]) {
				return i
			}
		}
		return -1
	}
	year := at(func(c column, _ *survey) bool { return c.Grain == "year" })
	month := at(func(c column, s *survey) bool {
		return s.months == s.filled && (s.numbers == 0 || naming.Name(c.Header) == "month")
	})
	date := at(func(c column, s *survey) bool { return c.Role == schema.Time && c.Grain != "year" && s.times > 0 })
	clock := at(func(c column, s *survey) bool { return s.clocks == s.filled && naming.Name(c.Header) == "time" })
	day := at(func(c column, s *survey) bool {
		return naming.Name(c.Header) == "day" && s.plain == s.filled && s.least >= 1 && s.most <= 31
	})
	text := func(c column, row []sheet.Cell) string { return fmt.Sprint(c.value(row)) }
	switch parts := slices.Clone(columns); {
	case date < 0 && year >= 0 && month >= 0:
		joined := column{Hint{Header: "date", Role: schema.Time, Grain: "month"}, "TEXT", func(row []sheet.Cell) any {
			name, dayOfMonth := text(parts[month], row), "1"
			if day >= 0 {
				dayOfMonth = text(parts[day], row)
			}
			if m := on(text(parts[year], row), max(monthNamed(name), number(name)), dayOfMonth, daily); m.isTime() {
				return m.time[0].Format(time.DateOnly)
			}
			return nil
		}}
		if columns[month].Role = schema.Category; day >= 0 {
			joined.Grain, columns[day].Role = "", schema.Category
		}
		return append(columns, joined)
	case date >= 0 && clock >= 0 && !surveys[date].pastMidnight && surveys[date].zoned.Text == "" && columns[date].Grain == "":
		columns[date].value = func(row []sheet.Cell) any {
			for _, ofDay := range []string{text(parts[clock], row), "00:00"} {
				if m := parseMoment(text(parts[date], row) + " " + ofDay); m.isTime() {
					return m.time[0].Format(time.DateTime)
				}
			}
			return nil
		}
	}
	return columns
}

func (t *table) write(ctx context.Context, conn *sqlite3.Conn, columns []column) (map[string]Hint, error) {
	hints := map[string]Hint{}
	var declarations []string
	for _, c := range columns {
		bare, _ := naming.SplitUnit(c.Header)
		name := naming.Free(func(name string) bool { _, found := hints[name]; return found }, naming.Name(bare), cmp.Or(naming.Name(c.Header), "column"))
		hints[name], declarations = c.Hint, append(declarations, engine.Name(name)+" "+c.affinity)
	}
	if err := conn.Exec(fmt.Sprintf(`CREATE TABLE %s (%s)`, engine.Name(t.name), strings.Join(declarations, ", "))); err != nil {
		return nil, err
	}
	insert, _, err := conn.Prepare(fmt.Sprintf(`INSERT INTO %s VALUES (?%s)`, engine.Name(t.name), strings.Repeat(",?", len(columns)-1)))
	if err != nil {
		return nil, err
	}
	defer insert.Close()
	defer conn.SetInterrupt(conn.SetInterrupt(ctx))
	for row := range t.rows {
		for i, c := range columns {
			if err := engine.Bind(insert, i+1, c.value(row)); err != nil {
				return nil, err
			}
		}
		if err := insert.Exec(); err != nil {
			return nil, err
		}
	}
	return hints, nil
}
