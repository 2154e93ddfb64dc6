package views

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A clock translates between a time field and the user's time zone. The field holds
// either instants, as numbers, or wall-clock times, as ISO text.
type clock struct {
	field *schema.Field
	zone  *time.Location
}

func (c *clock) holdsInstants() bool { return c.field.Scale > 0 }

func (c *clock) grain() step {
	grain := stepNamed(c.field.Grain)
	if c.holdsInstants() && grain.isCalendar() {
		return stepNamed("day") // midnight in one zone starts no month in another
	}
	return grain
}

// value returns a time as the field would hold it.
func (c *clock) value(t time.Time) any {
	if c.holdsInstants() {
		return t.Unix() * c.field.Scale
	}
	return t.Format(c.field.Layout)
}

// time reads a value of the field.
func (c *clock) time(value any) (time.Time, bool) {
	if number, ok := numberOf(value); ok && c.holdsInstants() {
		return time.Unix(int64(number)/c.field.Scale, 0).In(c.zone), true
	}
	return c.wallTime(value)
}

// wallTime reads the start of ISO text, such as 2026-03 or 2026-03-09T14.
func (c *clock) wallTime(value any) (time.Time, bool) {
	const first = "0001-01-01 00:00:00"
	text := strings.Replace(textOf(value), "T", " ", 1)
	text = text[:min(len(text), len(first))]
	t, err := time.Parse(time.DateTime, text+first[len(text):])
	if err != nil || text == "" {
		return time.Time{}, false
	}
	return c.onWall(t), true
}

// onWall returns the moment at which the user's clock shows what UTC's does at t.
func (c *clock) onWall(t time.Time) time.Time {
	if t.Equal(t.Truncate(day)) {
		return midnight(t.Year(), t.Month(), t.Day(), c.zone)
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, c.zone)
}

// fit moves a rolling period's ends up to whole steps of the data, so that the last 30
// days are 30 dates. Any other period that cuts into a step is refused, since the rows
// do not tell how much of that step lies inside it.
func (c *clock) fit(period when.Range, now time.Time) (when.Range, error) {
	grain := c.grain()
	if c.holdsInstants() {
		grain = stepNamed("second")
	}
	up := func(t time.Time) time.Time {
		if start := grain.start(t); !t.IsZero() && !start.Equal(t) {
			return grain.next(start)
		}
		return t
	}
	fitted := when.Range{From: up(period.From), To: up(period.To)}
	isWhole := fitted.From.Equal(period.From) && (fitted.To.Equal(period.To) || period.To.Equal(now))
	if !grain.isCalendar() || isWhole {
		return fitted, nil
	}
	// Months differ in length, and so do days when the clocks change.
	const slack = 0.15
	count := float64(period.To.Unix()-period.From.Unix()) / grain.span().Seconds()
	isRolling := period.To.Equal(now) || period.From.Equal(now)
	if isRolling && (period.From.IsZero() || period.To.IsZero() || count > 1-slack && math.Abs(count-math.Round(count)) < slack) {
		return fitted, nil
	}
	return fitted, wrong("when", "%s tells only the %s, and that time range has part of one; ask for whole %[2]ss", c.field.Label, grain.name)
}

// bucket returns SQL that is the same for all the times of one step, and that
// [clock.bucketStart] reads.
func (c *clock) bucket(q *query, s step, period when.Range) string {
	value := q.use(c.field.Expression)
	if !c.holdsInstants() {
		return textBucket(value, s)
	}
	seconds := fmt.Sprintf("CAST(%s / %d AS INTEGER)", value, c.field.Scale)
	length := int64(s.length / time.Second)
	if !s.isCalendar() {
		// An hour that comes twice is two buckets, so these are instants.
		_, offset := cmp.Or(period.From, time.Now()).In(c.zone).Zone()
		return floor(seconds, length, int64(offset))
	}
	wall := fmt.Sprintf("(%s + %s)", seconds, offsetSQL(seconds, c.offsetChanges(period)))
	if s.months > 0 {
		return textBucket("date("+wall+", 'unixepoch')", s)
	}
	const mondayToThursday = 3 * 24 * 3600 // 1970 began on a Thursday
	return floor(wall, length, mondayToThursday)
}

// floor rounds down to a multiple of length, counted from shift before zero.
func floor(seconds string, length, shift int64) string {
	// SQLite's division rounds towards zero, so times before 1970 are moved past it.
	shift += length * (1 << 37 / length)
	return fmt.Sprintf("(%s + %d) / %d * %[3]d - %[2]d", seconds, shift, length)
}

func textBucket(text string, s step) string {
	switch s.name {
	case "quarter":
		return fmt.Sprintf("substr(%s, 1, 5) || printf('%%02d', (substr(%[1]s, 6, 2) - 1) / 3 * 3 + 1)", text)
	case "week":
		return fmt.Sprintf("date(substr(%s, 1, 10), '-6 days', 'weekday 1')", text)
	case "5 minutes", "15 minutes":
		return fmt.Sprintf("substr(%s, 1, 14) || printf('%%02d', substr(%[1]s, 15, 2) / %d * %[2]d)", text, s.length/time.Minute)
	}
	return fmt.Sprintf("substr(%s, 1, %d)", text, map[string]int{"year": 4, "month": 7, "day": 10, "hour": 13, "minute": 16, "second": 19}[s.name])
}

func (c *clock) bucketStart(key any, s step) (time.Time, bool) {
	seconds, isNumber := key.(int64)
	switch {
	case !isNumber:
		return c.wallTime(key)
	case s.isCalendar():
		return c.onWall(time.Unix(seconds, 0).UTC()), true
	}
	return time.Unix(seconds, 0).In(c.zone), true
}

// offsetChanges returns a period's first moment, and each at which the zone's offset changes.
func (c *clock) offsetChanges(period when.Range) []time.Time {
	const most = 400
	changes := []time.Time{cmp.Or(period.From, time.Unix(0, 0)).In(c.zone)}
	end := cmp.Or(period.To, time.Now().AddDate(20, 0, 0))
	for len(changes) < most {
		_, next := changes[len(changes)-1].ZoneBounds()
		if next.IsZero() || next.After(end) {
			break
		}
		changes = append(changes, next)
	}
	return changes
}

// offsetSQL finds the offset at an instant by halving. SQLite knows only the
// server's zone, and asks the system about each row.
func offsetSQL(seconds string, changes []time.Time) string {
	if len(changes) == 1 {
		_, offset := changes[0].Zone()
		return fmt.Sprint(offset)
	}
	half := len(changes) / 2
	return fmt.Sprintf("CASE WHEN %s < %d THEN %s ELSE %s END",
		seconds, changes[half].Unix(), offsetSQL(seconds, changes[:half]), offsetSQL(seconds, changes[half:]))
}

// describe gives a time no finer than the field has it.
func (c *clock) describe(t time.Time) string {
	switch grain := c.grain(); {
	case grain.months > 0:
		return grain.label(t)
	case grain.isCalendar() && !c.holdsInstants():
		return t.Format(time.DateOnly)
	}
	return strings.TrimSuffix(t.Format(time.DateTime), ":00")
}
