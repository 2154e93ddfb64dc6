package load

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// The orders of a date's parts, as indexes.
const (
	dmy = iota
	mdy
	ymd
)

func orderNames() []string { return []string{dmy: "dmy", mdy: "mdy", ymd: "ymd"} }

// How fine a moment is.
const (
	quarterly = iota
	monthly
	daily
	clocked
)

// A moment is a cell's time, as it reads in each order. With no zone it is given as UTC.
type moment struct {
	time     [3]time.Time
	valid    [3]bool
	fineness int
	hasZone  bool
	// offset is its zone's, east of UTC.
	offset time.Duration
}

func (m moment) isTime() bool { return m.valid != [3]bool{} }

func certain(t time.Time, fineness int) moment {
	return moment{time: [3]time.Time{t, t, t}, valid: [3]bool{true, true, true}, fineness: fineness}
}

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(.*?)(?:T|,? at |[,\s\x{a0}]+)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?[\s\x{202f}\x{a0}]*(?:([ap])\.?m\.?)?\s*(Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC)?$`)
	})
	quarterPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:Q([1-4])[-/ ]*(\d{4})|(\d{4})[-/ ]*Q([1-4]))$`)
	})
)

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// parseMoment reads a date in any usual spelling, with or without a time and a zone.
func parseMoment(text string) moment {
	if len(text) < 6 || len(text) > 64 {
		return moment{}
	}
	if text[4] == '-' { // most large files are spelt so
		for _, layout := range [...]string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z"} {
			if len(text) != len(layout) {
				continue
			}
			if t, err := time.Parse(layout, text); err == nil {
				m := certain(t, clocked)
				if layout == time.DateOnly {
					m.fineness = daily
				}
				m.hasZone = strings.HasSuffix(layout, "Z")
				return m
			}
		}
	}
	if !strings.Contains(text, ":") {
		return parseDate(text)
	}
	parts := clockPattern().FindStringSubmatch(text)
	if parts == nil {
		return moment{}
	}
	m, hour, minute, second := parseDate(parts[1]), number(parts[2]), number(parts[3]), number(parts[4])
	if hour > 24 || minute > 59 || second > 60 || parts[5] != "" && hour > 12 || m.fineness != daily {
		return moment{}
	}
	if parts[5] != "" {
		if hour %= 12; strings.EqualFold(parts[5], "p") {
			hour += 12
		}
	}
	offset := number(parts[7]+parts[8])*60 + number(parts[7]+parts[9])
	for order := range m.time {
		m.time[order] = m.time[order].Add(time.Duration((hour*60+minute-offset)*60+second) * time.Second)
	}
	m.fineness, m.hasZone, m.offset = clocked, parts[6]+parts[7] != "", time.Duration(offset)*time.Minute
	return m
}

func parseDate(text string) (m moment) {
	if strings.ContainsAny(text, "Qq") {
		if parts := quarterPattern().FindStringSubmatch(text); parts != nil {
			return on(parts[2]+parts[3], 3*number(parts[1]+parts[4])-2, "1", quarterly)
		}
	}
	numbers, month, ok := splitDate(text)
	switch {
	case !ok:
	case month > 0 && len(numbers) == 1 && (len(numbers[0]) == 4 || strings.ContainsAny(text, "-'’") && !isDigit(rune(text[0]))):
		return on(numbers[0], month, "1", monthly)
	case month > 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		return on(numbers[0], month, numbers[1], daily)
	case month > 0 && len(numbers) == 2:
		return on(numbers[1], month, numbers[0], daily)
	case month > 0:
	case len(numbers) == 2 && strings.ContainsAny(text, "-/年") && len(numbers[0]) == 4 && (len(numbers[1]) == 2 || !strings.Contains(text, "-")):
		return on(numbers[0], number(numbers[1]), "1", monthly)
	case len(numbers) == 2 && strings.ContainsAny(text, "-/") && len(numbers[1]) == 4:
		return on(numbers[1], number(numbers[0]), "1", monthly)
	case len(numbers) == 3 && len(numbers[0]) == 4:
		return on(numbers[0], number(numbers[1]), numbers[2], daily)
	case len(numbers) == 3 && (len(numbers[2]) == 4 || len(text) == 8 || !strings.Contains(text, ".")): // 1.2.10 is a version
		m.fineness = daily
		for order, at := range [...][3]int{dmy: {2, 1, 0}, mdy: {2, 0, 1}, ymd: {0, 1, 2}} {
			reading := on(numbers[at[0]], number(numbers[at[1]]), numbers[at[2]], daily)
			m.time[order], m.valid[order] = reading.time[0], reading.valid[0]
		}
	}
	return m
}

// splitDate finds a date's numbers and the month that it names, if it has no other words.
func splitDate(text string) (numbers []string, month int, ok bool) {
	for text != "" {
		end := strings.IndexFunc(text, func(r rune) bool { return !isDigit(r) })
		if end != 0 {
			if end < 0 {
				end = len(text)
			}
			numbers, text = append(numbers, text[:end]), text[end:]
			continue
		}
		if end = strings.IndexFunc(text, isDigit); end < 0 {
			end = len(text)
		}
		for word := range strings.FieldsFuncSeq(text[:end], func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-/.,'’年月日", r) }) {
			if named := monthNamed(word); named > 0 && month == 0 {
				month = named
			} else if !naming.Among(strings.ToLower(word), fillers) {
				return nil, 0, false
			}
		}
		text = text[end:]
	}
	return numbers, month, true
}

const fillers = "st nd rd th of de er mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday"

// monthNamed knows English, German, French, Spanish, Italian, Portuguese and Dutch.
func monthNamed(word string) int {
	word = strings.ToLower(strings.TrimSuffix(word, "."))
	return 1 + slices.IndexFunc([]string{
		"jan january januar janvier janv enero ene gennaio gen janeiro januari",
		"feb february februar février févr febrero febbraio fevereiro fev februari",
		"mar march märz mär mrz mars marzo março maart mrt",
		"apr april avril avr abril abr aprile",
		"may mai mayo maggio mag maio mei",
		"jun june juni juin junio giugno giu junho",
		"jul july juli juillet juil julio luglio lug julho",
		"aug august août agosto ago augustus",
		"sep sept september septembre septiembre settembre setembro",
		"oct october oktober okt octobre octubre ottobre ott outubro",
		"nov november novembre noviembre novembro",
		"dec december dezember dez décembre déc diciembre dic dicembre dezembro",
	}, func(names string) bool { return naming.Among(word, names) })
}

// on returns a day, if there is such a day. Years of two digits run from 1950 to 2049.
func on(year string, month int, day string, fineness int) moment {
	y := number(year)
	if len(year) == 2 {
		y = 1950 + (y+50)%100
	}
	t := time.Date(y, time.Month(month), number(day), 0, 0, 0, 0, time.UTC)
	if y < 1500 || y > 2500 || len(day) > 2 || int(t.Month()) != month || t.Day() != number(day) {
		return moment{}
	}
	return certain(t, fineness)
}
