package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// logHeadBytes is enough of a log to tell its shape and its line ends.
const logHeadBytes = 16 << 10

// readLog returns up to limit bytes from the offset. A log is read in parts, as
// it grows without bound.
func (r *Reader) readLog(offset, limit int64) (string, error) {
	opened, file, err := r.open(r.store.logPath)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	part := make([]byte, max(min(limit, file.Size()-offset), 0))
	n, err := opened.ReadAt(part, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", fileError(r.store.logPath, err)
	}
	return string(part[:n]), nil
}

func (r *Reader) logSize() int64 {
	info, _ := r.Stat(r.store.logPath)
	return info.Size
}

// addToLog appends, so that a write costs the same however long the log is.
func (c *commit) addToLog(entries []LogEntry) error {
	if len(entries) == 0 {
		return nil
	}
	name := c.store.logPath
	head, err := c.readLog(0, logHeadBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err := c.ensureFolder(path.Dir(name)); err != nil {
			return err
		}
		c.dirty[path.Dir(name)] = true
		return c.replace(name, NewLog+joinLines(entries, "\n"))
	case err != nil:
		return err
	case newestDay(head) >= 0:
		log, _, err := c.read(name)
		if err != nil {
			return err
		}
		c.dirty[path.Dir(name)] = true
		return c.replace(name, withBullets(log, entries))
	}
	text := joinLines(entries, lineEndOf(head))
	if last, _ := c.readLog(max(c.logSize()-1, 0), 1); last != "" && last != "\n" {
		text = lineEndOf(head) + text
	}
	c.dirty[name] = true
	return c.update("append", name, os.O_APPEND, func(file *os.File) error { return c.write(file, name, text) })
}

func joinLines(entries []LogEntry, eol string) string {
	var b strings.Builder
	for _, entry := range entries {
		b.WriteString(entry.line() + eol)
	}
	return b.String()
}

// settleLog makes the log tell of the changes that were made, where a commit
// may have logged any of those it planned, the last perhaps in part.
func (c *commit) settleLog(sizeBefore int64, planned, made []LogEntry) error {
	name, size := c.store.logPath, c.logSize()
	if size <= sizeBefore {
		return c.addToLog(made)
	}
	head, err := c.readLog(0, logHeadBytes)
	if err != nil {
		return err
	}
	if newestDay(head) >= 0 {
		return c.dropBullets(planned, made)
	}
	if sizeBefore == 0 && strings.HasPrefix(head, NewLog) {
		sizeBefore = int64(len(NewLog))
	}
	tail, err := c.readLog(sizeBefore, MaxFileBytes)
	if err != nil || !onlyLinesOf(planned, tail) {
		return err // someone has written to the log since, and their work wins
	}
	c.dirty[name] = true
	if err := c.update("truncate", name, 0, func(file *os.File) error { return file.Truncate(sizeBefore) }); err != nil {
		return err
	}
	return c.addToLog(made)
}

func onlyLinesOf(entries []LogEntry, text string) bool {
	expected := joinLines(entries, "\n")
	for line := range strings.Lines(text) {
		if !strings.Contains(expected, strings.Trim(line, "\x00\r\n")) {
			return false
		}
	}
	return true
}

// dropBullets takes back the entries that were planned and not made, from a log
// that is replaced whole and so holds no partial line.
func (c *commit) dropBullets(planned, made []LogEntry) error {
	log, _, err := c.read(c.store.logPath)
	if err != nil {
		return err
	}
	eol := lineEndOf(log)
	for _, entry := range planned {
		if !slices.Contains(made, entry) {
			log = strings.Replace(log, entry.bullet()+eol, "", 1)
			log = strings.Replace(log, "## "+entry.Date+eol+eol+eol, "", 1)
		}
	}
	c.dirty[path.Dir(c.store.logPath)] = true
	return c.replace(c.store.logPath, log)
}
