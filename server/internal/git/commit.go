package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Change is a file that differs from the last commit.
type Change struct {
	// Status is added, modified or deleted.
	Status string `json:"status"`
	Path   string `json:"path"`

	isStaged bool
}

// Changes lists those below the root, but for new files that git ignores.
func (r *Repo) Changes(ctx context.Context) ([]Change, error) {
	out, err := r.output(ctx, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules", "--", "./"+r.prefix)
	var changes []Change
	seen := map[string]bool{}
	for _, record := range records(out) {
		code, name := record[:2], strings.TrimPrefix(record[3:], r.prefix)
		change := Change{Status: "modified", Path: name, isStaged: !strings.ContainsAny(code[:1], " ?")}
		if strings.Contains(code, "D") {
			change.Status = "deleted"
		} else if strings.ContainsAny(code, "?A") {
			change.Status = "added"
		}
		// A name that ends in a slash is another repository.
		if !seen[name] && code != "AD" && !strings.HasSuffix(name, "/") {
			seen[name], changes = true, append(changes, change)
		}
	}
	return changes, err
}

// Ignores reports whether git leaves out a path. One that holds a tracked file is not.
func (r *Repo) Ignores(ctx context.Context, path string) bool {
	if r.prefix+path == "" {
		return false
	}
	// The command takes no pathspec magic, not even "literal", and ./ keeps a name from being any.
	_, err := r.output(ctx, "--no-literal-pathspecs", "check-ignore", "--quiet", "--", "./"+strings.TrimSuffix(r.prefix+path, "/"))
	return err == nil
}

// Commit commits these files as they are on disk, and reports whether they had
// changed. author is "" for the user.
//
// It stages them in an index of its own, so whatever the user has staged stays so,
// and a hook that refuses leaves no trace.
func (r *Repo) Commit(ctx context.Context, paths []string, message, author string) (bool, error) {
	list := r.prefix + strings.Join(paths, "\x00"+r.prefix) + "\x00"
	add := []string{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"}
	committed := false
	err := r.withIndex(ctx, r.Head(ctx), func(index []string) error {
		if _, err := r.run(ctx, call{stdin: list, env: index}, add...); err != nil {
			return err
		}
		_, err := r.run(ctx, call{env: index}, "diff", "--cached", "--quiet", "--no-ext-diff")
		if committed = exitCode(err) == 1; committed {
			_, err = r.run(ctx, call{stdin: message, env: append(index, r.identity(ctx, author)...), hooks: true}, "commit", "--quiet", "--cleanup=whitespace", "--file=-")
		}
		return err
	})
	if err != nil {
		return false, err
	}
	// Left behind, the user's index would undo this commit with their next.
	_, err = r.run(context.WithoutCancel(ctx), call{stdin: list}, add...)
	return committed, err
}

// withIndex calls use with the variable that names a new index of a tree, or an empty one.
func (r *Repo) withIndex(ctx context.Context, tree string, use func(env []string) error) error {
	dir, err := os.MkdirTemp("", "okfwiki-git")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the system clears it in time
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	if tree != "" {
		if err := r.copyIndex(filepath.Join(dir, "index")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if _, err := r.run(ctx, call{env: env}, "read-tree", "--reset", "-i", tree); err != nil {
			return err
		}
	}
	return use(env)
}

// copyIndex keeps the files' times, so that git need not read them all. It keeps the
// index's own too: git distrusts an entry that is no older, whose file may have
// changed again within the same tick.
func (r *Repo) copyIndex(to string) error {
	from := filepath.Join(r.gitDir, "index")
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	index, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, index, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// identity names the author, and stands in for a user who has not told git their name.
func (r *Repo) identity(ctx context.Context, author string) (env []string) {
	if _, err := r.output(ctx, "var", "GIT_COMMITTER_IDENT"); err != nil {
		env = []string{"GIT_COMMITTER_NAME=okfwiki", "GIT_COMMITTER_EMAIL=okfwiki@localhost", "GIT_AUTHOR_NAME=okfwiki", "GIT_AUTHOR_EMAIL=okfwiki@localhost"}
	}
	if author != "" {
		// The server's own address would make a forge credit the commit to its account.
		env = append(env, "GIT_AUTHOR_NAME="+author, "GIT_AUTHOR_EMAIL="+strings.Join(strings.Fields(author), ".")+"@okfwiki.invalid")
	}
	return env
}
