package store

import (
	"cmp"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// NewLog is the text of a log with no entries.
const NewLog = "# Log\n\n"

// A LogEntry is one write, as the log tells it.
type LogEntry struct {
	Date   string `json:"date"`
	Action string `json:"action"`
	ID     string `json:"id"`
	Title  string `json:"title"`
}

// Logged returns today's entry for an action on a node.
func Logged(action, id, title string) LogEntry {
	return LogEntry{time.Now().Format(time.DateOnly), action, id, title}
}

// Users' text must not become a tag, a link or, in an id, the next field.
var (
	escapeTitle = strings.NewReplacer("<", `\<`, "](", `]\(`)
	escapeID    = strings.NewReplacer("<", `\<`, "](", `]\(`, "|", `\|`)
	unescape    = strings.NewReplacer(`\<`, "<", `]\(`, "](", `\|`, "|")
)

func (e LogEntry) subject() string {
	id := escapeID.Replace(e.ID)
	if strings.ContainsFunc(id, func(r rune) bool { return r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' }) {
		id = okf.OneLine(id)
	}
	return "ID: " + id + " | Title: " + escapeTitle.Replace(okf.Truncate(okf.OneLine(e.Title), okf.MaxTitleBytes))
}

func (e LogEntry) line() string { return "## [" + e.Date + "] " + e.Action + " | " + e.subject() }

// bullet is the entry's line in a log of the Open Knowledge Format's shape.
func (e LogEntry) bullet() string {
	return "* **" + strings.ToUpper(e.Action[:1]) + e.Action[1:] + "**: " + e.subject()
}

func (e *LogEntry) parseSubject(subject string) {
	rest, hasID := strings.CutPrefix(subject, "ID: ")
	if !hasID {
		e.Title = okf.PlainText(subject)
		return
	}
	id, title, _ := strings.Cut(rest, " | Title:")
	e.ID, e.Title = unescape.Replace(id), unescape.Replace(strings.TrimSpace(title))
}

// parseLine reads "## [date] action | ID: id | Title: title".
func parseLine(line string) (LogEntry, bool) {
	rest, isHeading := strings.CutPrefix(strings.TrimSpace(line), "## [")
	date, rest, closed := strings.Cut(rest, "] ")
	action, subject, _ := strings.Cut(rest, " | ")
	entry := LogEntry{Date: date, Action: action}
	if !isHeading || !closed {
		return entry, false
	}
	entry.parseSubject(subject)
	return entry, true
}

// parseBullet reads "* **Action**: prose", where the bold word is optional.
func parseBullet(line, date string) (LogEntry, bool) {
	if date == "" || !strings.HasPrefix(line, "* ") && !strings.HasPrefix(line, "- ") {
		return LogEntry{}, false
	}
	action, subject := "", strings.TrimSpace(line[2:])
	if bold, rest, closed := strings.Cut(strings.TrimPrefix(subject, "**"), "**"); closed && strings.HasPrefix(subject, "**") {
		action, subject = strings.ToLower(strings.TrimSuffix(bold, ":")), strings.TrimLeft(rest, ": ")
	}
	entry := LogEntry{Date: date, Action: cmp.Or(action, "update")}
	entry.parseSubject(subject)
	return entry, true
}

// dateHeading returns the date of a "## 2026-05-22" line, or "".
func dateHeading(line string) string {
	rest, isHeading := strings.CutPrefix(line, "## ")
	if !isHeading {
		return ""
	}
	date := okf.Truncate(rest, len(time.DateOnly))
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return ""
	}
	return date
}

// newestDay returns where the first entry of a log starts, if the log has the
// Open Knowledge Format's shape: date headings, newest first. Otherwise it is -1.
func newestDay(log string) int {
	offset := 0
	for line := range strings.Lines(log) {
		if dateHeading(line) != "" {
			return offset
		}
		if strings.HasPrefix(line, "## [") {
			break
		}
		offset += len(line)
	}
	return -1
}

func lineEndOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// withBullets adds one day's entries at the top of a log of that shape.
func withBullets(log string, entries []LogEntry) string {
	at, eol := newestDay(log), lineEndOf(log)
	heading, rest, _ := strings.Cut(log[at:], "\n")
	var bullets strings.Builder
	for i := range entries {
		bullets.WriteString(entries[len(entries)-1-i].bullet() + eol)
	}
	if date := entries[0].Date; dateHeading(heading) != date {
		return log[:at] + "## " + date + eol + eol + bullets.String() + eol + log[at:]
	}
	below := strings.TrimLeft(rest, "\r\n")
	return log[:at] + heading + "\n" + rest[:len(rest)-len(below)] + bullets.String() + below
}
