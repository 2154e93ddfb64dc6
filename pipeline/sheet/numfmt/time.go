package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An Epoch is the day from which a workbook counts its dates.
type Epoch bool

// The epochs. 1904 was that of Excel for the Mac.
const (
	Epoch1900 Epoch = false
	Epoch1904 Epoch = true
)

const (
	maxSerial    = 2958466 // the year 10000
	millisPerDay = 24 * 60 * 60 * 1000
)

// Time returns the instant that a number of days stands for, if there is one.
func (e Epoch) Time(serial float64) (t time.Time, ok bool) {
	return e.after(int64(math.Round(serial * millisPerDay))), serial >= 0 && serial < maxSerial
}

// Serial is the reverse of [Epoch.Time], for instants since March 1900.
func (e Epoch) Serial(t time.Time) float64 {
	return float64(t.UnixMilli()-e.start().UnixMilli()) / millisPerDay
}

func (e Epoch) start() time.Time {
	if e == Epoch1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

func (e Epoch) after(millis int64) time.Time {
	if e == Epoch1900 && millis < 60*millisPerDay {
		millis += millisPerDay // Excel counts a 29 February 1900
	}
	return time.UnixMilli(e.start().UnixMilli() + millis).UTC()
}

func (s *section) showTime(serial float64, epoch Epoch) string {
	places := min(3, count(s.tokens, digit))
	unit := math.Pow10(3 - places)
	millis := int64(math.Round(serial*millisPerDay/unit) * unit)
	t, decimals := epoch.after(millis), padded(int(millis%1000), 3)[:places]
	isTwelveHour := slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind == meridiem })
	var b strings.Builder
	for _, token := range s.tokens {
		switch {
		case token.kind == clock:
			b.WriteString(clockField(token.text, t, isTwelveHour))
		case token.kind == minutes:
			b.WriteString(padded(t.Minute(), len(token.text)))
		case token.kind == elapsed:
			each := [...]int64{3_600_000, 60_000, 1000}[strings.IndexByte("hms", token.text[0])]
			b.WriteString(padded(int(millis/each), len(token.text)))
		case token.kind == meridiem:
			b.WriteString(strings.Split(token.text, "/")[t.Hour()/12])
		case token.kind == digit && decimals != "":
			b.WriteByte(decimals[0])
			decimals = decimals[1:]
		default:
			b.WriteString(token.text)
		}
	}
	return b.String()
}

func clockField(code string, t time.Time, isTwelveHour bool) string {
	switch letter, n := code[0], len(code); {
	case letter == 'y' && n <= 2:
		return padded(t.Year()%100, 2)
	case letter == 'y':
		return padded(t.Year(), 4)
	case letter == 'm' && n <= 2:
		return padded(int(t.Month()), n)
	case letter == 'm':
		return abbreviated(t.Month().String(), n)
	case letter == 'd' && n <= 2:
		return padded(t.Day(), n)
	case letter == 'd':
		return abbreviated(t.Weekday().String(), min(n, 4))
	case letter == 'h' && isTwelveHour:
		return padded((t.Hour()+11)%12+1, min(n, 2))
	case letter == 'h':
		return padded(t.Hour(), min(n, 2))
	default:
		return padded(t.Second(), min(n, 2))
	}
}

func abbreviated(name string, letters int) string {
	switch letters {
	case 3:
		return name[:3]
	case 5:
		return name[:1]
	}
	return name
}

func padded(number, width int) string {
	digits := strconv.Itoa(number)
	return strings.Repeat("0", max(0, width-len(digits))) + digits
}
