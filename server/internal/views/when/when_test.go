package when

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func zone(t testing.TB, name string) *time.Location {
	t.Helper()
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func show(r Range) string {
	end := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return strings.TrimSuffix(t.Format("2006-01-02 15:04"), " 00:00")
	}
	return end(r.From) + ".." + end(r.To)
}

// Each is read on Wednesday 2026-05-13 at 14:30.
const examples = `
today = 2026-05-13..2026-05-14
Yesterday's = 2026-05-12..2026-05-13
this morning = 2026-05-13..2026-05-13 12:00
since this morning = 2026-05-13..
yesterday afternoon = 2026-05-12 12:00..2026-05-12 18:00
last night = 2026-05-12 18:00..2026-05-13 06:00
this week = 2026-05-11..2026-05-18
last week = 2026-05-04..2026-05-11
last weekend = 2026-05-09..2026-05-11
last month = 2026-04-01..2026-05-01
the previous month = 2026-04-01..2026-05-01
the month before last = 2026-03-01..2026-04-01
in the last month = 2026-04-13 14:30..2026-05-13 14:30
past month = 2026-04-13 14:30..2026-05-13 14:30
last quarter = 2026-01-01..2026-04-01
last hour = 2026-05-13 13:30..2026-05-13 14:30
last 24h = 2026-05-12 14:30..2026-05-13 14:30
last twenty-four hours = 2026-05-12 14:30..2026-05-13 14:30
last six months = 2025-11-13 14:30..2026-05-13 14:30
last 3 full months = 2026-02-01..2026-05-01
next 7 days = 2026-05-13 14:30..2026-05-20 14:30
YTD = 2026-01-01..2026-05-13 14:30
month-to-date = 2026-05-01..2026-05-13 14:30
so far this year = 2026-01-01..2026-05-13 14:30
Q4 = 2025-10-01..2026-01-01
Q2 = 2026-04-01..2026-07-01
2024-Q1 = 2024-01-01..2024-04-01
the third quarter of last year = 2025-07-01..2025-10-01
H1 2025 = 2025-01-01..2025-07-01
June = 2025-06-01..2025-07-01
last May = 2025-05-01..2025-06-01
Mar '24 = 2024-03-01..2024-04-01
2025-03 = 2025-03-01..2025-04-01
2025 = 2025-01-01..2026-01-01
Friday = 2026-05-08..2026-05-09
last Wednesday = 2026-05-06..2026-05-07
Monday last week = 2026-05-04..2026-05-05
February 29 = 2024-02-29..2024-03-01
the 3rd of March, 2025 = 2025-03-03..2025-03-04
3-Mar-2025 = 2025-03-03..2025-03-04
25/12/2025 = 2025-12-25..2025-12-26
12/25/2025 = 2025-12-25..2025-12-26
the week of March 4 = 2026-03-02..2026-03-09
3 days ago = 2026-05-10..2026-05-11
since two weeks ago = 2026-04-29..
since 2 hours ago = 2026-05-13 12:30..
since 9am = 2026-05-13 09:00..
since 6 am this morning = 2026-05-13 06:00..
since 5pm = 2026-05-12 17:00..
since the start of the year = 2026-01-01..
after March = 2026-04-01..
before March = ..2026-03-01
until March = ..2026-04-01
from March = 2026-03-01..2026-04-01
from March onwards = 2026-03-01..
between March and May 2025 = 2025-03-01..2025-06-01
November to February 2025 = 2024-11-01..2025-03-01
from November 2024 to February = 2024-11-01..2025-03-01
March 3 to 9 = 2026-03-03..2026-03-10
March 3-9, 2025 = 2025-03-03..2025-03-10
3–9 March = 2026-03-03..2026-03-10
2024-2025 = 2024-01-01..2026-01-01
2026-01-01 to 2026-03-31 = 2026-01-01..2026-04-01
2026-01-01T08:00..2026-01-01T09:30 = 2026-01-01 08:00..2026-01-01 09:30
9am to 5pm = 2026-05-13 09:00..2026-05-13 17:00
yesterday between 9am and 5pm = 2026-05-12 09:00..2026-05-12 17:00
from 9am to 5pm yesterday = 2026-05-12 09:00..2026-05-12 17:00
from March to now = 2026-03-01..2026-05-13 14:30
all time = ..`

func TestParse(t *testing.T) {
	now := time.Date(2026, 5, 13, 14, 30, 0, 0, zone(t, "America/New_York"))
	for line := range strings.SplitSeq(examples[1:], "\n") {
		text, want, _ := strings.Cut(line, " = ")
		if got, err := Parse(text, now); err != nil || show(got) != want {
			t.Errorf("%s = %s, %v; want %s", text, show(got), err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	now := time.Date(2026, 5, 13, 14, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"", "5", "now", "Q5", "February 30", "2025-02-29", "2025-13", "last days", "last 0 days", "last -3 days", "March soon",
		"between 3 and 9", "9 to 5pm", "March and May", "since 5", "25:00", "last 1.5 hours", "latest month", strings.Repeat("x", 300),
	} {
		if got, err := Parse(text, now); err == nil {
			t.Errorf("%q = %s, want an error", text, show(got))
		}
	}
	_, err := Parse("since 01/02/2026", now)
	if both, ok := errors.AsType[*AmbiguousError](err); !ok || both.Readings != [2]string{"2026-01-02", "2026-02-01"} {
		t.Errorf("got %v, want both readings", err)
	}
	if _, err := Parse("2026 to 2024", now); !errors.Is(err, ErrBackwards) {
		t.Errorf("got %v, want %v", err, ErrBackwards)
	}
}

func TestDaylightSaving(t *testing.T) {
	for _, c := range []struct {
		zone, now, text string
		hours           float64
	}{
		{"America/New_York", "2026-03-09 01:00", "yesterday", 23},
		{"America/New_York", "2026-11-02 01:00", "yesterday", 25},
		{"America/New_York", "2026-03-08 12:00", "last 24 hours", 24},
		{"America/Sao_Paulo", "2018-11-04 12:00", "today", 23}, // it had no midnight
		{"America/Sao_Paulo", "2018-11-04 12:00", "yesterday", 24},
	} {
		now, _ := time.ParseInLocation("2006-01-02 15:04", c.now, zone(t, c.zone))
		if got, err := Parse(c.text, now); err != nil || got.To.Sub(got.From).Hours() != c.hours {
			t.Errorf("%+v: got %s, %v", c, show(got), err)
		}
	}
}

func TestCalendarPeriodsMeet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"} {
		location := zone(t, name)
		for range 200 {
			now := time.Unix(1.5e9+random.Int64N(4e8), 0).In(location)
			for _, u := range []string{"hour", "day", "week", "month", "quarter", "year"} {
				this, _ := Parse("this "+u, now)
				previous, _ := Parse("previous "+u, now)
				if !previous.To.Equal(this.From) || now.Before(this.From) || !now.Before(this.To) {
					t.Fatalf("%s at %s: previous is %s, this is %s", u, now, show(previous), show(this))
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for line := range strings.SplitSeq(examples, "\n") {
		text, _, _ := strings.Cut(line, " = ")
		f.Add(text)
	}
	now := time.Date(2026, 3, 8, 14, 30, 0, 0, zone(f, "America/New_York"))
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := Parse(text, now); err == nil && !got.To.IsZero() && got.To.Before(got.From) {
			t.Errorf("%q = %s", text, show(got))
		}
	})
}
