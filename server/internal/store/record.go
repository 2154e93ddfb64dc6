package store

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const (
	pendingFile   = StateDir + "/pending"
	recordVersion = 1
)

// A record describes one commit. It is a line of JSON followed by the old text
// of each replaced file. While the commit runs it is the pending file, from
// which an interrupted commit is settled; afterwards it joins the history.
type record struct {
	Version int              `json:"version"`
	Time    time.Time        `json:"time"`
	Token   string           `json:"token"` // makes the names of staged files unique
	LogSize int64            `json:"log_size"`
	Changes []recordedChange `json:"changes"`

	oldTexts []string
}

type recordedChange struct {
	Log   LogEntry       `json:"log"`
	Files []recordedFile `json:"files"`
}

// Old and New are hashes, or empty where there is no file.
type recordedFile struct {
	Path    string `json:"path"`
	Old     string `json:"old,omitempty"`
	New     string `json:"new,omitempty"`
	OldSize int    `json:"old_size,omitempty"`
}

func newRecord(changes []*Change, logSize int64) *record {
	r := &record{Version: recordVersion, Time: time.Now().UTC(), Token: rand.Text()[:10], LogSize: logSize}
	for i, change := range changes {
		recorded := recordedChange{Log: change.Log}
		for j := range change.Files {
			file := &change.Files[j]
			entry := recordedFile{Path: file.Path, Old: file.Replaces, OldSize: len(file.old)}
			if !file.Remove {
				entry.New = okf.HashText(file.Text)
			}
			if entry.Old != "" {
				r.oldTexts = append(r.oldTexts, file.old)
			}
			file.stagedAs = r.stagedName(file.Path, i, j)
			recorded.Files = append(recorded.Files, entry)
		}
		r.Changes = append(r.Changes, recorded)
	}
	return r
}

// stagedName is beside the file, so that renaming never crosses a mount.
func (r *record) stagedName(name string, change, file int) string {
	return path.Join(path.Dir(name), fmt.Sprintf(".okfwiki-%s-%d-%d.tmp", r.Token, change, file))
}

func (r *record) replacesAnything() bool {
	for _, change := range r.Changes {
		for _, file := range change.Files {
			if file.Old != "" {
				return true
			}
		}
	}
	return false
}

func (c *commit) begin(r *record) error {
	header, err := json.Marshal(r)
	if err != nil {
		return err
	}
	c.dirty[pendingFile] = true
	_, err = c.create(pendingFile, c.mostPrivate(), append([]string{string(header) + "\n"}, r.oldTexts...)...)
	return err
}

// mostPrivate returns the replaced file with the fewest readers, or nil. The
// record holds that file's text, so it takes that file's permissions.
func (c *commit) mostPrivate() (private fs.FileInfo) {
	const readers = 0o044
	for _, change := range c.live() {
		for _, file := range change.Files {
			if old := file.oldFile; old != nil && (private == nil || old.Mode()&readers < private.Mode()&readers) {
				private = old
			}
		}
	}
	return private
}

// end retires the pending record.
func (c *commit) end(r *record, tookEffect bool) error {
	if !tookEffect || !r.replacesAnything() {
		return c.remove(pendingFile)
	}
	day := path.Join(historyDir, r.Time.Format(time.DateOnly))
	made, err := c.makeFolder(day)
	if err != nil {
		return err
	}
	if len(made) > 0 {
		c.expireHistory(r.Time)
	}
	name := path.Join(day, r.Time.Format("150405.000000000-")+r.Token)
	return c.do("rename", pendingFile, func(state *os.Root, base string) error {
		return state.Rename(base, strings.TrimPrefix(name, StateDir+"/"))
	})
}

var errDamagedRecord = errors.New("is damaged")

// readRecord leaves in at the first old text. A record can come with a cloned
// wiki, so it is held to the same paths as any change.
func readRecord(in *bufio.Reader) (*record, error) {
	header, err := in.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	r := new(record)
	if json.Unmarshal(header, r) != nil || r.LogSize < 0 || okf.Slug(r.Token, "") != strings.ToLower(r.Token) {
		return nil, errDamagedRecord
	}
	if r.Version != recordVersion {
		return nil, fmt.Errorf("has format %d, which needs a newer okfwiki", r.Version)
	}
	for _, change := range r.Changes {
		for _, file := range change.Files {
			if checkTarget(file.Path) != nil || file.OldSize < 0 || file.OldSize > MaxFileBytes {
				return nil, errDamagedRecord
			}
		}
	}
	return r, nil
}
