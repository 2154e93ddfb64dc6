package profile

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// MaxValues is how many distinct values of a column are held.
const MaxValues = 5000

const (
	maxValueBytes = 200
	secondsInDay  = 86400
)

// A Column is what has been seen in one.
type Column struct {
	Name, Declared string
	// IsKey is true if an index makes it unique, and IsUTC if SQLite's clock fills it.
	IsKey, IsUTC bool

	Integers, Reals, Texts, Blobs, Empties int64
	// Numerals and Times count those of the Texts that are numbers and ISO 8601 times.
	Numerals, Times int64
	// Least and Most are of the numbers and numerals.
	Least, Most float64
	// Stray is the first text that is neither.
	Stray string

	// Layout is that of all the Times, or "" if they differ.
	Layout  string
	HasZone bool
	// First and Last are the least and the greatest of the Times, as text.
	First, Last string
	// HasClock is true if one of the Times is not midnight at its own offset, or a
	// number, taken as a time since 1970, is not midnight in UTC.
	HasClock bool

	// Values has each value as text, unless there are Many.
	Values map[string]bool
	Many   bool
}

// Filled counts the rows with a value.
func (c *Column) Filled() int64 { return c.Integers + c.Reals + c.Texts + c.Blobs }

// Numbers counts the rows with a number, however it is stored.
func (c *Column) Numbers() int64 { return c.Integers + c.Reals + c.Numerals }

func (c *Column) add(row *sqlite3.Stmt, i int) {
	var room [24]byte
	switch row.ColumnType(i) {
	case sqlite3.INTEGER:
		value := row.ColumnInt64(i)
		c.Integers++
		if c.addNumber(float64(value)); !c.Many {
			c.addValue(strconv.AppendInt(room[:0], value, 10))
		}
	case sqlite3.FLOAT:
		c.Reals++
		if c.addNumber(row.ColumnFloat(i)); !c.Many {
			c.addValue(row.ColumnRawText(i))
		}
	case sqlite3.TEXT:
		if text := row.ColumnRawText(i); len(text) == 0 {
			c.Empties++
		} else {
			c.Texts++
			c.addValue(text)
			c.addText(text[:min(len(text), 60)])
		}
	case sqlite3.BLOB:
		c.Blobs++
		c.Values, c.Many = nil, true
	case sqlite3.NULL:
	}
}

func (c *Column) addNumber(value float64) {
	if c.Numbers() == 1 {
		c.Least, c.Most = value, value
	}
	c.Least, c.Most = min(c.Least, value), max(c.Most, value)
	c.HasClock = c.HasClock || math.Mod(value, secondsInDay*float64(max(ScaleOf(value), 1))) != 0
}

// ScaleOf returns in what parts of a second a number is a time from 1973 to 2128, or 0.
func ScaleOf(number float64) int64 {
	for scale := int64(1); scale <= 1e9; scale *= 1000 {
		if seconds := number / float64(scale); seconds >= 1e8 && seconds < 5e9 {
			return scale
		}
	}
	return 0
}

func (c *Column) addValue(text []byte) {
	switch {
	case c.Many || c.Values[string(text)]:
	case len(c.Values) == MaxValues || len(text) > maxValueBytes:
		c.Values, c.Many = nil, true
	case c.Values == nil:
		c.Values = map[string]bool{string(text): true}
	default:
		c.Values[string(text)] = true
	}
}

func (c *Column) addText(bytes []byte) {
	if first := bytes[0]; first >= '0' && first <= '9' || first == '-' || first == '.' {
		text := string(bytes)
		if c.addTime(text) {
			return
		}
		isPadded := len(text) > 1 && first == '0' && text[1] != '.'
		if value, err := strconv.ParseFloat(text, 64); err == nil && !isPadded && !math.IsInf(value, 0) && !strings.ContainsAny(text, "xX_") {
			c.Numerals++
			c.addNumber(value)
			return
		}
	}
	if c.Stray == "" {
		c.Stray = string(bytes)
	}
}

func (c *Column) addTime(text string) bool {
	const full = "2006-01-02 15:04:05"
	if len(text) < len("2006-01") || text[4] != '-' {
		return false
	}
	wall, hasZone := strings.CutSuffix(text, "Z")
	if sign := len(wall) - len("+00:00"); sign >= len("2006-01-02 15:04") && (wall[sign] == '+' || wall[sign] == '-') {
		wall, hasZone = wall[:sign], true
	}
	layout := full[:min(len(wall), len(full))]
	if len(wall) > 10 && wall[10] == 'T' {
		layout = "2006-01-02T15:04:05"[:len(layout)]
	}
	moment, err := time.Parse(layout, wall)
	if n := len(layout); err != nil || n != 7 && n != 10 && n != 16 && n != 19 {
		return false
	}
	if c.Times++; c.Times == 1 {
		c.Layout, c.First = layout, text
	}
	c.First, c.Last = min(c.First, text), max(c.Last, text)
	c.HasClock = c.HasClock || !moment.Equal(moment.Truncate(secondsInDay*time.Second))
	if c.Layout != layout || len(wall) > len(full) {
		c.Layout = ""
	}
	c.HasZone = c.HasZone || hasZone
	return true
}
