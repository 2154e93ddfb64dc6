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
	if r.Head(ctx) == "" {
		return nil, nil
	}
	out, err := r.output(ctx, "log", "--follow", "--no-show-signature", "--raw", "--no-abbrev", "-z", "--max-count="+strconv.Itoa(limit),
		"--format=%H%n%aN%n%at%n%s", "--", r.prefix+path)
	if err != nil {
		return nil, err
	}
	var revisions []Revision
	var blobs []blob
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
	texts, err := r.read(ctx, blobs...)
	for i := range revisions {
		revisions[i].Before, revisions[i].After = texts[blobs[2*i].id], texts[blobs[2*i+1].id]
	}
	return revisions, err
}
