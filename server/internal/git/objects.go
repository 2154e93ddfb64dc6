package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A blob is one version of a file. The zero blob is that of a missing one.
type blob struct{ mode, id string }

func blobOf(mode, id string) blob {
	if mode == "000000" {
		return blob{}
	}
	return blob{mode, id}
}

func (b blob) isFile() bool { return strings.HasPrefix(b.mode, "100") }

// diff returns, by path from the top, each file's version before and after.
func (r *Repo) diff(ctx context.Context, from, to string) (map[string][2]blob, error) {
	out, err := r.output(ctx, "diff-tree", "-r", "-z", "--no-renames", from, to)
	changed := map[string][2]blob{}
	for parts := records(out); len(parts) >= 2; parts = parts[2:] {
		f := strings.Fields(parts[0][1:])
		changed[parts[1]] = [2]blob{blobOf(f[0], f[2]), blobOf(f[1], f[3])}
	}
	return changed, err
}

// read returns the texts of blobs by their ids, with one process for all.
func (r *Repo) read(ctx context.Context, blobs ...blob) (map[string]string, error) {
	var ids strings.Builder
	for _, b := range blobs {
		if b.isFile() {
			ids.WriteString(b.id + "\n")
		}
	}
	texts := map[string]string{}
	if ids.Len() == 0 {
		return texts, nil
	}
	out, err := r.run(ctx, call{stdin: ids.String()}, "cat-file", "--batch")
	for err == nil && out != "" {
		header, rest, _ := strings.Cut(out, "\n")
		fields := strings.Fields(header)
		size, unreadable := strconv.Atoi(fields[len(fields)-1])
		if unreadable != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cat-file: %s", header)
		}
		texts[fields[0]], out = rest[:size], rest[size+1:]
	}
	return texts, err
}

// MergeLines merges three versions of a text as git does. With keepBoth, lines
// that both sides changed are no conflict.
func (r *Repo) MergeLines(ctx context.Context, base, ours, theirs string, keepBoth bool) (merged string, ok bool) {
	if keepBoth {
		return r.mergeFile(ctx, base, ours, theirs, "--union")
	}
	return r.mergeFile(ctx, base, ours, theirs)
}

// MergePassages keeps what both sides put in one place, each whole: theirs, then ours.
func (r *Repo) MergePassages(ctx context.Context, base, ours, theirs string) (merged string, ok bool) {
	return r.mergeFile(ctx, base, theirs, ours, "--union", "--diff3")
}

func (r *Repo) mergeFile(ctx context.Context, base, first, second string, options ...string) (merged string, ok bool) {
	dir, err := os.MkdirTemp("", "okfwiki-git")
	if err != nil {
		return "", false
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the system clears it in time
	arguments := append([]string{"merge-file", "--stdout", "--quiet"}, options...)
	for i, text := range []string{first, base, second} {
		name := filepath.Join(dir, strconv.Itoa(i))
		if arguments = append(arguments, name); os.WriteFile(name, []byte(text), 0o600) != nil {
			return "", false
		}
	}
	merged, err = r.output(ctx, arguments...)
	return merged, err == nil
}
