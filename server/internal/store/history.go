package store

import (
	"io/fs"
	"time"
)

// HistoryDays is how long replaced and deleted text is kept.
const HistoryDays = 30

// historyDir holds a folder for each day, and in it the records of commits.
const historyDir = stateDir + "/history"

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
