package wiki

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Version is a node as it was before a write.
type Version struct {
	Number int       `json:"version"`
	Time   time.Time `json:"replaced_at"`
	Action string    `json:"replaced_by"`

	// files are those to restore, of all that the write replaced.
	files, all []store.OldFile
}

// VersionList has a node's kept versions, newest first.
type VersionList struct {
	Versions []Version `json:"versions"`
}

// Versions lists what [Wiki.Restore] can bring back.
func (w *Wiki) Versions(_ context.Context, id string) (*VersionList, error) {
	w.catalog.Refresh()
	list := new(VersionList)
	name := id // of the node at the time of each version
	if entry := w.lookUp(id); entry != nil {
		name = entry.ID
	}
	for version := range w.store.History {
		files := slices.DeleteFunc(slices.Clone(version.Files), func(file store.OldFile) bool { return file.Path == store.IgnoreFile || file.Path == store.WithheldFile })
		if okf.Fold(version.Log.ID) != okf.Fold(name) {
			files = slices.DeleteFunc(files, func(file store.OldFile) bool { return file.Path != id || version.Log.Action == actionMove })
		} else if version.Log.Action == actionMove {
			_, name, _ = w.beforeMove(files)
		}
		if len(files) > 0 {
			list.Versions = append(list.Versions, Version{len(list.Versions) + 1, version.Time, cmp.Or(version.Log.Action, "write"), files, version.Files})
		}
	}
	if len(list.Versions) == 0 {
		return nil, fmt.Errorf("no earlier version of %.300q is kept: versions stay for %d days, on the machine that replaced them", id, store.HistoryDays)
	}
	return list, nil
}

func (l *VersionList) String() string {
	var t text
	for _, version := range l.Versions {
		t.line("%3d  %s", version.Number, version.describe())
	}
	return t.String()
}

func (v Version) describe() string {
	return "before the " + v.Action + " of " + v.Time.Local().Format(time.DateTime)
}

func (v Version) onlyAdded() bool {
	return slices.Contains([]string{actionFinding, actionRule, actionLink, actionPin}, v.Action)
}

// beforeMove returns the path and id that a moved node had.
func (w *Wiki) beforeMove(files []store.OldFile) (path, id string, err error) {
	moved := files[0] // if only its id changed
	if last := files[len(files)-1]; last.Removed {
		moved = last
	}
	text, err := w.store.ReadOld(moved)
	return moved.Path, w.catalog.Layout.ID(moved.Path, okf.Parse(text).Frontmatter), err
}

// pick returns the version with a number or, for 0, the last that lost anything.
func (l *VersionList) pick(number int) (Version, error) {
	if number < 0 || number > len(l.Versions) {
		return Version{}, refuse("version", "%d is not kept; choose from 1 to %d", number, len(l.Versions))
	}
	for _, version := range l.Versions {
		if version.Number == number || number == 0 && !version.onlyAdded() {
			return version, nil
		}
	}
	return l.Versions[0], nil
}
