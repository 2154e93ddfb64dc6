package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Change is files that are written together or not at all, in order.
type Change struct {
	Files []File
	// Log is the change's line in the log, if it has an action.
	Log LogEntry

	// Err is set by [Writer.Commit] if the change was not made.
	Err error
}

// A File is one file's part in a [Change].
type File struct {
	Path   string
	Text   string
	Remove bool
	// Replaces is the [okf.HashText] of the file as the caller read it, or "" if
	// there must be no such file. Otherwise the change fails with [ErrStale].
	Replaces string
	// Like, if set, is a file whose permissions a new one takes.
	Like string

	// Written is set by [Writer.Commit].
	Written Info

	old      string
	oldFile  fs.FileInfo
	staged   fs.FileInfo
	stagedAs string
}

// Commit makes the changes durable. One that fails gets its Err and leaves its
// files as they were, and the others go ahead.
func (w *Writer) Commit(changes ...*Change) {
	c := commit{disk: w.disk, changes: changes, dirty: map[string]bool{}}
	c.each(c.verify)
	if len(c.live()) == 0 {
		return
	}
	record := newRecord(c.live(), c.logSize())
	if err := c.begin(record); err != nil {
		c.fail(err)
		return
	}
	c.each(c.stage)
	c.fail(c.syncDirty())

	// The log goes first because it is the last step that needs disk space.
	logged := c.entries()
	c.fail(c.addToLog(logged))
	c.each(c.apply)
	if err := c.syncDirty(); err != nil {
		c.each(func(change *Change) error { return errors.Join(err, c.undo(change.Files)) })
	}

	if !c.unsettled && (len(c.live()) == len(record.Changes) || c.cleanUp(record, logged) == nil) {
		// If this fails, the next writer finds nothing left to do but this.
		_ = c.end(record, len(c.live()) > 0)
	}
}

// A commit is the state of one call of [Writer.Commit].
type commit struct {
	disk
	changes []*Change
	dirty   map[string]bool // files and folders to sync
	made    []string        // new folders
	// unsettled is set when a change could be neither made nor taken back. Its
	// record then stays, for the next writer to finish.
	unsettled bool
}

func (c *commit) live() []*Change {
	return slices.DeleteFunc(slices.Clone(c.changes), func(change *Change) bool { return change.Err != nil })
}

func (c *commit) each(step func(*Change) error) {
	for _, change := range c.live() {
		change.Err = step(change)
	}
}

func (c *commit) fail(err error) {
	if err != nil {
		c.each(func(*Change) error { return err })
	}
}

func (c *commit) entries() []LogEntry {
	var entries []LogEntry
	for _, change := range c.live() {
		if change.Log.Action != "" {
			entries = append(entries, change.Log)
		}
	}
	return entries
}

func (c *commit) syncDirty() error {
	defer clear(c.dirty)
	return c.sync(slices.Sorted(maps.Keys(c.dirty)))
}

func checkTarget(name string) error {
	if err := CheckPath(name); err != nil && name != IgnoreFile && name != WithheldFile {
		return &FileError{name, fmt.Errorf("cannot be written: %w", err)}
	}
	return nil
}

// verify reads what the change replaces.
func (c *commit) verify(change *Change) error {
	for i := range change.Files {
		file := &change.Files[i]
		if err := checkTarget(file.Path); err != nil {
			return err
		}
		if err := CheckSize(file.Path, int64(len(file.Text))); err != nil {
			return err
		}
		var err error
		file.old, file.oldFile, err = c.read(file.Path)
		switch {
		case errors.Is(err, fs.ErrNotExist) && file.Replaces == "":
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return err
		case err != nil || okf.HashText(file.old) != file.Replaces:
			return &FileError{file.Path, ErrStale}
		case file.oldFile.Mode().Perm()&0o222 == 0:
			// Renaming over it would work, against its owner's wish.
			return &FileError{file.Path, fs.ErrPermission}
		}
	}
	return nil
}

// stage writes each new text beside the file that it is to become.
func (c *commit) stage(change *Change) error {
	for i := range change.Files {
		file := &change.Files[i]
		if file.Remove {
			continue
		}
		if err := c.ensureFolder(path.Dir(file.Path)); err != nil {
			return err
		}
		like := file.oldFile
		if file.Like != "" {
			_, like, _ = c.lstat(file.Like)
		}
		var err error
		if file.staged, err = c.create(file.stagedAs, like, file.Text); err != nil {
			return renamed(err, file.Path)
		}
		c.dirty[file.stagedAs] = true
	}
	return nil
}

func (c *commit) ensureFolder(name string) error {
	made, err := c.makeFolder(name)
	for _, folder := range made {
		c.made, c.dirty[path.Dir(folder)] = append(c.made, folder), true
	}
	return err
}

func (c *commit) apply(change *Change) error {
	for i := range change.Files {
		if err := c.applyFile(&change.Files[i]); err != nil {
			return errors.Join(err, c.undo(change.Files[:i]))
		}
	}
	return nil
}

func (c *commit) applyFile(file *File) error {
	// Editors take no lock, and syncing took a while.
	if _, now, _ := c.lstat(file.Path); identify(now) != identify(file.oldFile) {
		return &FileError{file.Path, ErrStale}
	}
	c.dirty[path.Dir(file.Path)] = true
	if file.Remove {
		return c.remove(file.Path)
	}
	asked := time.Now()
	if err := c.rename(file.stagedAs, file.Path); err != nil {
		return err
	}
	file.Written = Info{Path: file.Path, Size: file.staged.Size(), Modified: file.staged.ModTime()}
	if _, now, err := c.lstat(file.Path); err == nil && now.ModTime().Equal(file.Written.Modified) {
		file.Written = describe(file.Path, now, asked)
	}
	return nil
}

// undo puts back files that were applied.
func (c *commit) undo(files []File) error {
	for _, file := range slices.Backward(files) {
		var err error
		if file.oldFile == nil {
			err = c.remove(file.Path)
		} else {
			err = c.replace(file.Path, file.old)
		}
		if err != nil {
			c.unsettled = true
			return fmt.Errorf("the change is partly made, and the next write will finish it: %w", err)
		}
	}
	return nil
}

// cleanUp removes the staged files, folders and log lines of failed changes.
func (c *commit) cleanUp(record *record, logged []LogEntry) error {
	if err := c.removeStaged(record); err != nil {
		return err
	}
	if err := c.settleLog(record.LogSize, logged, c.entries()); err != nil {
		return err
	}
	if err := c.syncDirty(); err != nil {
		return err
	}
	for _, folder := range slices.Backward(c.made) {
		_ = c.remove(folder) // fails, as it should, for one that is in use
	}
	c.Close()
	return nil
}
