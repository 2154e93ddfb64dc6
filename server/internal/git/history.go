package git

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// A Revision is one commit's change to one file.
type Revision struct {
	Commit, Author, Subject string
	Time                    time.Time
	// Path is the file's after the commit, and From its former one if it was moved.
	Path, From    string
	Before, After string
}

// Saved returns a file as the last commit has it, or "". After a merge, that is none
// of the texts in its history.
func (r *Repo) Saved(ctx context.Context, path string) string {
	text, _ := r.output(ctx, "cat-file", "blob", "HEAD:"+r.prefix+path)
	return text
}

// History returns the latest commits that changed a file, through its moves.
func (r *Repo) History(ctx context.Context, path string, limit int) ([]Revision, error) {
	// At the commit that added a file, --follow reads every other file in search of its origin.
	revisions, blobs, err := r.log(ctx, path, limit, "--no-follow", "--full-history", "--no-merges")
	if err != nil && r.Head(ctx) == "" {
		return nil, nil
	} else if err == nil && r.mayHaveMoved(ctx, revisions, blobs) {
		revisions, blobs, err = r.log(ctx, path, limit, "--follow")
	}
	if err != nil {
		return nil, err
	}
	texts, err := r.read(ctx, blobs...)
	for i := range revisions {
		revisions[i].Before, revisions[i].After = texts[blobs[2*i].id], texts[blobs[2*i+1].id]
	}
	return revisions, err
}

// mayHaveMoved is false if only the oldest revision adds the file, and its commit deletes none.
func (r *Repo) mayHaveMoved(ctx context.Context, revisions []Revision, blobs []blob) bool {
	for i, revision := range revisions {
		if blobs[2*i] == (blob{}) {
			deleted, err := r.output(ctx, "diff-tree", "-r", "--no-renames", "--diff-filter=D", "--name-only", "--no-commit-id", revision.Commit)
			return i < len(revisions)-1 || deleted != "" || err != nil
		}
	}
	return false
}

// log returns revisions without their texts, and the blobs before and after each.
func (r *Repo) log(ctx context.Context, path string, limit int, options ...string) (revisions []Revision, blobs []blob, err error) {
	arguments := append([]string{"log", "--no-show-signature", "--raw", "--no-abbrev", "-z", "--max-count=" + strconv.Itoa(limit), "--format=%H%n%aN%n%at%n%s"}, options...)
	out, err := r.output(ctx, append(arguments, "--", r.prefix+path)...)
	// Each commit gives its header, then ":modes ids status", then one path or two.
	for parts := records(out); len(parts) >= 3; {
		header, raw := strings.SplitN(parts[0], "\n", 4), strings.Fields(strings.TrimLeft(parts[1], "\n:"))
		if !strings.HasPrefix(strings.TrimSpace(parts[1]), ":") || len(header) < 4 {
			parts = parts[1:] // a merge lists no file
			continue
		}
		seconds, _ := strconv.ParseInt(header[2], 10, 64)
		revision := Revision{Commit: header[0], Author: header[1], Time: time.Unix(seconds, 0), Subject: header[3]}
		revision.Path, parts = strings.TrimPrefix(parts[2], r.prefix), parts[3:]
		isCopy := raw[4][0] == 'C'
		if (isCopy || raw[4][0] == 'R') && len(parts) > 0 {
			revision.From, revision.Path, parts = revision.Path, strings.TrimPrefix(parts[0], r.prefix), parts[1:]
		}
		if isCopy { // of a page that is merely like it, whose past is not this one's
			revision.From, raw[0], parts = "", "000000", nil
		}
		revisions, blobs = append(revisions, revision), append(blobs, blobOf(raw[0], raw[2]), blobOf(raw[1], raw[3]))
	}
	return revisions, blobs, err
}
