package load

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/pipeline/sheet/numfmt"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

func (s *survey) asTimes(e evidence) reading {
	order := s.dateOrder(e)
	switch {
	case s.times < s.filled:
		return s.stray(e, s.notTime, "a date")
	case order < 0:
		return s.refuse("ambiguous-date", s.twoTimes, "can be read as more than one date",
			fmt.Sprintf("put `date_order: dmy`, `mdy` or `ymd` in %s, or write dates as 2024-12-31", e.catalog))
	case s.notOrder[order].Text != "":
		return s.refuse("ambiguous-date", s.notOrder[order], "is not in the order "+orderNames()[order]+" as the rest are", "write dates as 2024-12-31")
	case s.zoned.Text != "" && s.wall.Text != "" && s.pastMidnight:
		return s.refuse("ambiguous-date", s.wall, "has no time zone as others have", "give every time a zone, or none")
	case s.zoned.Text != "":
		return reading{Hint{Role: schema.Time, HasClock: s.pastMidnight}, "INTEGER", func(cell sheet.Cell) any {
			switch m := momentOf(cell); {
			case !m.valid[order]:
				return nil
			case s.pastMidnight:
				return m.time[order].Unix()
			default: // days, each of which is kept as its midnight in UTC
				return m.time[order].Add(m.offset).Unix()
			}
		}}
	}
	hint, layout := Hint{Role: schema.Time}, time.DateOnly
	switch {
	case s.pastMidnight:
		layout = time.DateTime
	case s.fineness == monthly:
		hint.Grain = "month"
	case s.fineness == quarterly:
		hint.Grain = "quarter"
	}
	return reading{hint, "TEXT", func(cell sheet.Cell) any {
		if m := momentOf(cell); m.valid[order] {
			return m.time[order].Format(layout)
		}
		return nil
	}}
}

func (s *survey) dateOrder(e evidence) int {
	possible := slices.IndexFunc(s.notOrder[:], func(cell sheet.Cell) bool { return cell.Text == "" })
	inHeader := slices.IndexFunc([]string{dmy: "dd mm yy", mdy: "mm dd yy", ymd: "yy mm dd"}, func(pattern string) bool {
		return strings.Contains(strings.Join(naming.Words(s.header), " "), pattern)
	})
	switch inFile := sole(e.orders[:]); {
	case s.DateOrder != "":
		return slices.Index(orderNames(), s.DateOrder)
	case possible < 0 || s.twoTimes.Text == "" || only(s.notOrder[:]) >= 0:
		return max(possible, dmy)
	case inHeader >= 0:
		return inHeader
	case inFile >= 0 && s.notOrder[inFile].Text == "":
		return inFile
	case possible == dmy && strings.Count(s.twoTimes.Text, ".") >= 2: // no country puts the month first with dots
		return dmy
	}
	return -1
}

// asCompactDates reads dates such as 20241231.
func (s *survey) asCompactDates(e evidence) reading {
	for text := range s.spellings {
		if _, err := time.Parse("20060102", text); err != nil && !isNothing(text) {
			return s.asNumbers(e)
		}
	}
	return reading{Hint{Role: schema.Time}, "TEXT", func(cell sheet.Cell) any {
		if t, err := time.Parse("20060102", cell.Text); err == nil {
			return t.Format(time.DateOnly)
		}
		return nil
	}}
}

// asSerialDates reads dates that lost their format, and show as a spreadsheet's count of days.
func (s *survey) asSerialDates() reading {
	layout := time.DateTime
	if s.plain == s.filled {
		layout = time.DateOnly
	}
	return reading{Hint{Role: schema.Time}, "TEXT", func(cell sheet.Cell) any {
		if f := figureOf(cell); f.isNumber() {
			t, _ := numfmt.Epoch(false).Time(f.value[slices.Index(f.valid[:], true)])
			return t.Round(time.Second).Format(layout)
		}
		return nil
	}}
}
