package store

import (
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	// batchFrom is how many like entries in a row are told as one.
	batchFrom = 10
	// maxEvents is how far back a timeline goes.
	maxEvents = 3000
	// A log is taken to have only grown if its last tailBytes are still in place.
	tailBytes = 64 << 10
)

// An Event is an entry of the log, or a batch of them under its newest.
type Event struct {
	LogEntry
	// Count is the size of a batch, and 0 for a single entry.
	Count int `json:"count,omitempty"`
}

// A Timeline follows a log, and reads of a long one only what has been appended.
// The zero value is ready, and it is safe for concurrent use.
type Timeline struct {
	mu     sync.Mutex
	stamp  Stamp
	size   int64
	tail   string  // empty if the log must be read from its start
	events []Event // oldest first
}

// Events returns the log's latest events, newest first.
func (t *Timeline) Events(s *Store) ([]Event, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := s.Reader()
	defer r.Close()
	info, err := r.Stat(s.logPath)
	if err == nil && !t.stamp.Vouches(info.Stamp) {
		err = t.read(r, info)
	}
	if err != nil {
		t.stamp, t.tail, t.events = 0, "", nil
	}
	if IsMissing(err) {
		err = nil
	}
	events := append([]Event{}, t.events...)
	slices.Reverse(events)
	return events, err
}

func (t *Timeline) read(r *Reader, info Info) error {
	head, err := r.readLog(0, logHeadBytes)
	if err != nil {
		return err
	}
	if t.stamp = info.Stamp; newestDay(head) >= 0 {
		return t.readDays(r)
	}
	start := t.size - int64(len(t.tail))
	text, err := r.readLog(start, MaxFileBytes)
	added, grew := strings.CutPrefix(text, t.tail)
	if !grew || !strings.HasSuffix(t.tail, "\n") || len(text) == MaxFileBytes {
		start, t.events = max(info.Size-MaxFileBytes, 0), nil
		text, err = r.readLog(start, MaxFileBytes)
		added = text
	}
	for line := range strings.Lines(added) {
		if entry, ok := parseLine(line); ok {
			t.add(entry)
		}
	}
	t.size, t.tail = start+int64(len(text)), strings.Clone(text[max(len(text)-tailBytes, 0):])
	return err
}

// readDays reads a log of the Open Knowledge Format's shape, which grows at its top.
func (t *Timeline) readDays(r *Reader) error {
	text, err := r.readLog(0, MaxFileBytes)
	t.tail, t.events = "", nil
	for _, entry := range entriesOfDays(text) {
		t.add(entry)
	}
	return err
}

// entriesOfDays returns them oldest first.
func entriesOfDays(log string) (entries []LogEntry) {
	date := ""
	for line := range strings.Lines(log) {
		if heading := dateHeading(line); heading != "" {
			date = heading
		} else if entry, ok := parseBullet(line, date); ok {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	return entries
}

// LogEntries returns every entry of the log, oldest first.
func (s *Store) LogEntries() (entries []LogEntry, err error) {
	r := s.Reader()
	defer r.Close()
	info, err := r.Stat(s.logPath)
	if IsMissing(err) {
		return nil, nil
	}
	text, err := r.readLog(0, info.Size)
	if newestDay(okf.Truncate(text, logHeadBytes)) >= 0 {
		return entriesOfDays(text), err
	}
	for line := range strings.Lines(text) {
		if entry, ok := parseLine(line); ok {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func (t *Timeline) add(entry LogEntry) {
	const maxFieldBytes = 300
	// Copies, so that the text of a long log is not kept alive.
	for _, field := range []*string{&entry.Date, &entry.Action, &entry.ID, &entry.Title} {
		*field = strings.Clone(okf.Truncate(*field, maxFieldBytes))
	}
	event, start, count := Event{LogEntry: entry}, len(t.events), 1
	for ; start > 0 && inOneBatch(t.events[start-1].LogEntry, entry); start-- {
		count += max(t.events[start-1].Count, 1)
	}
	if count >= batchFrom {
		if slices.ContainsFunc(t.events[start:], func(e Event) bool { return e.Action == "ingest" }) {
			event.Action = "ingest"
		}
		t.events, event.Count = t.events[:start], count
	}
	t.events = append(t.events, event)
	t.events = t.events[max(len(t.events)-maxEvents, 0):]
}

// inOneBatch leaves out what people record, each of which is worth its own line.
func inOneBatch(a, b LogEntry) bool {
	ingests := func(e LogEntry) bool { return e.Action == "ingest" || e.Action == "update" }
	return a.Date == b.Date && a.ID != "" && b.ID != "" && (ingests(a) && ingests(b) || a.Action == "delete" && b.Action == "delete")
}
