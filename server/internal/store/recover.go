package store

import (
	"bufio"
	"context"
	"errors"
	"path"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Settle finishes an interrupted commit. If there is none it writes nothing.
func (s *Store) Settle(ctx context.Context) error {
	if _, err := s.Stat(pendingFile); err != nil {
		return nil //nolint:nilerr // a record that cannot be seen stops the next write instead
	}
	w, err := s.Lock(ctx)
	if err == nil {
		w.release()
	}
	return err
}

// recover settles the pending record, and reports whether there was one. It can
// itself be interrupted and run again.
func (w *Writer) recover() (bool, error) {
	opened, _, err := w.open(pendingFile)
	if IsMissing(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	r, err := readRecord(bufio.NewReader(opened))
	_ = opened.Close()
	if errors.Is(err, errDamagedRecord) {
		// It was cut off as it was written, before anything else was touched.
		return false, w.remove(pendingFile)
	} else if err != nil {
		return false, fileError(pendingFile, err)
	}

	c := commit{disk: w.disk, dirty: map[string]bool{}}
	var planned, made []LogEntry
	tookEffect := false
	for i, change := range r.Changes {
		finished, err := c.finish(r, i)
		if err != nil {
			return true, err
		}
		tookEffect = tookEffect || finished
		if change.Log.Action != "" {
			if planned = append(planned, change.Log); finished {
				made = append(made, change.Log)
			}
		}
	}
	if err := errors.Join(c.removeStaged(r), c.settleLog(r.LogSize, planned, made)); err != nil {
		return true, err
	}
	if err := c.syncDirty(); err != nil {
		return true, err
	}
	return true, c.end(r, tookEffect)
}

// finish completes a change of which any file was applied, and reports whether
// it did. Nothing is applied before all is staged and synced, so the rest is
// there. A file that someone has edited since stays as it is.
func (c *commit) finish(r *record, index int) (bool, error) {
	files := r.Changes[index].Files
	current := make([]string, len(files))
	begun := false
	for j, file := range files {
		current[j] = c.hashOf(file.Path)
		begun = begun || current[j] == file.New && file.New != file.Old
	}
	if !begun {
		return false, nil
	}
	whole := true
	for j, file := range files {
		var err error
		switch staged := r.stagedName(file.Path, index, j); {
		case current[j] != file.Old || current[j] == file.New:
		case file.New == "" && whole:
			err = c.remove(file.Path)
		case file.New != "" && c.hashOf(staged) == file.New:
			err = c.rename(staged, file.Path)
		default:
			whole = false // so remove nothing that this file was to replace
		}
		if err != nil {
			return true, err
		}
		if _, err := c.folder(path.Dir(file.Path)); err == nil {
			c.dirty[path.Dir(file.Path)] = true
		}
	}
	return true, nil
}

// hashOf returns "" for a missing file, and no hash for an unreadable one.
func (c *commit) hashOf(name string) string {
	text, _, err := c.read(name)
	if IsMissing(err) {
		return ""
	} else if err != nil {
		return "unreadable"
	}
	return okf.HashText(text)
}

func (c *commit) removeStaged(r *record) error {
	names := []string{replacement(c.store.logPath)}
	for i, change := range r.Changes {
		for j, file := range change.Files {
			names = append(names, r.stagedName(file.Path, i, j), replacement(file.Path))
		}
	}
	for _, name := range names {
		if _, _, err := c.regular(name); err != nil {
			continue
		}
		if err := c.remove(name); err != nil {
			return err
		}
	}
	return nil
}
