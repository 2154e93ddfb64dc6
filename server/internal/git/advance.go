package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A WorkTree is the wiki's files, which only the store writes.
type WorkTree interface {
	Merger
	Read(path string) (string, error)
	// Replace gives files new texts, all or none, if they are still as Read found them.
	Replace(before, after map[string]string) error
}

// Advance moves the branch from one commit to another, and the files with it. Any
// that has unsaved changes keeps them. If that cannot be, nothing changes. The
// caller holds the wiki's lock.
func (r *Repo) Advance(ctx context.Context, branch, from, to string, files WorkTree) error {
	// To stop git half-way would leave some files old and some new.
	ctx = context.WithoutCancel(ctx)
	if now, err := r.Branch(ctx); err != nil || now != branch || r.Head(ctx) != from {
		return errors.Join(err, errors.New("someone used git here meanwhile"))
	}
	coming, unsaved, err := r.overlap(ctx, from, to)
	if err != nil {
		return err
	}
	// Git would put back a file that was deleted or moved here, without a word.
	for _, change := range unsaved {
		if change.Status == "deleted" && coming[r.prefix+change.Path][1].isFile() {
			return inTheWay(change)
		}
	}
	checkout := func() error {
		_, err := r.output(ctx, "checkout", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--no-track", "-B", branch, to, "--")
		return err
	}
	refusal := checkout()
	if refusal == nil {
		return nil
	}
	c, err := r.carry(ctx, coming, unsaved, len(to), files)
	if err != nil {
		return err
	} else if len(c.after) == 0 {
		return refusal
	}
	// Git leaves a file alone if the index has its coming version. The merged text is
	// written first, so that no crash can make their change look undone by ours.
	if err := files.Replace(c.before, c.after); err != nil {
		return err
	}
	if _, err = r.run(ctx, call{stdin: c.comingEntries}, "update-index", "-z", "--index-info"); err == nil {
		if err = checkout(); err == nil {
			return nil
		}
	}
	_, unstageErr := r.run(ctx, call{stdin: c.presentEntries}, "update-index", "-z", "--index-info")
	return errors.Join(err, unstageErr, files.Replace(c.after, c.before))
}

// overlap returns the coming changes, and the unsaved changes to the same files.
func (r *Repo) overlap(ctx context.Context, from, to string) (coming map[string][2]blob, unsaved []Change, err error) {
	if from == "" {
		return nil, nil, nil
	}
	coming, diffErr := r.diff(ctx, from, to)
	unsaved, err = r.Changes(ctx)
	return coming, slices.DeleteFunc(unsaved, func(change Change) bool {
		_, isComing := coming[r.prefix+change.Path]
		return !isComing
	}), errors.Join(diffErr, err)
}

func inTheWay(change Change) error {
	return fmt.Errorf("the remote has changed %s, which has unsaved changes here", change.Path)
}

// A carriage is the unsaved files that the coming commits change too.
type carriage struct {
	before, after                 map[string]string
	presentEntries, comingEntries string
}

func (r *Repo) carry(ctx context.Context, coming map[string][2]blob, unsaved []Change, idLength int, files WorkTree) (carriage, error) {
	c := carriage{before: map[string]string{}, after: map[string]string{}}
	for _, change := range unsaved {
		path := r.prefix + change.Path
		versions := coming[path]
		if change.Status == "deleted" && !versions[1].isFile() {
			continue // both have deleted it
		} else if change.isStaged || !versions[1].isFile() {
			return c, inTheWay(change)
		}
		texts, gitErr := r.read(ctx, versions[:]...)
		ours, err := files.Read(change.Path)
		if err = errors.Join(gitErr, err); err != nil {
			return c, err
		}
		merged, ok := ours, ours == texts[versions[1].id]
		if files.Merges(change.Path) {
			merged, ok = files.Merge(ctx, change.Path, texts[versions[0].id], ours, texts[versions[1].id])
		}
		if !ok {
			return c, inTheWay(change)
		}
		c.before[change.Path], c.after[change.Path] = ours, merged
		c.presentEntries += indexEntry(versions[0], idLength, path)
		c.comingEntries += indexEntry(versions[1], idLength, path)
	}
	return c, nil
}

// indexEntry is a record for update-index, which for a missing file removes it.
func indexEntry(b blob, idLength int, path string) string {
	if b == (blob{}) {
		b = blob{"0", strings.Repeat("0", idLength)}
	}
	return b.mode + " " + b.id + "\t" + path + "\x00"
}
