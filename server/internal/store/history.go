package store

import (
	"bufio"
	"io/fs"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// HistoryDays is how long replaced and deleted text is kept.
const HistoryDays = 30

// historyDir holds a folder for each day, and in it the records of commits.
const historyDir = StateDir + "/history"

// expireHistory runs once a day. What it fails to remove goes another day.
func (c *commit) expireHistory(now time.Time) {
	history, err := c.folder(historyDir)
	if err != nil {
		return
	}
	days, _ := fs.ReadDir(history.FS(), ".")
	for _, day := range days {
		// A day's last record is almost a day younger than its folder's name.
		if date, err := time.Parse(time.DateOnly, day.Name()); err == nil && date.AddDate(0, 0, HistoryDays+1).Before(now) {
			_ = history.RemoveAll(day.Name())
		}
	}
}

// A Version is the files that one change replaced or deleted.
type Version struct {
	Time  time.Time
	Log   LogEntry
	Files []OldFile
}

// An OldFile is a file as it was before a change.
type OldFile struct {
	Path string
	// Removed is true if the change deleted the file.
	Removed bool

	record, hash string
	offset, size int64 // from the end of the record's first line
}

// History yields the kept versions, newest first. A damaged record yields none.
func (s *Store) History(yield func(Version) bool) {
	r := s.Reader()
	defer r.Close()
	for _, file := range slices.Backward(s.List(historyDir, func(string, bool) bool { return true }).Files) {
		opened, _, err := r.open(file.Path)
		if err != nil {
			continue
		}
		record, err := readRecord(bufio.NewReader(opened))
		_ = opened.Close()
		if err != nil {
			continue
		}
		offset := int64(0)
		for _, change := range record.Changes {
			version := Version{Time: record.Time, Log: change.Log}
			for _, old := range change.Files {
				if old.Old != "" {
					version.Files = append(version.Files, OldFile{old.Path, old.New == "", file.Path, old.Old, offset, int64(old.OldSize)})
					offset += int64(old.OldSize)
				}
			}
			if len(version.Files) > 0 && !yield(version) {
				return
			}
		}
	}
}

// ReadOld returns a file's text from the history.
func (s *Store) ReadOld(old OldFile) (string, error) {
	r := s.Reader()
	defer r.Close()
	opened, _, err := r.open(old.record)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	header, _ := bufio.NewReader(opened).ReadBytes('\n')
	text := make([]byte, old.size)
	if _, err := opened.ReadAt(text, int64(len(header))+old.offset); err != nil || okf.HashText(string(text)) != old.hash {
		return "", &FileError{old.record, errDamagedRecord}
	}
	return string(text), nil
}
