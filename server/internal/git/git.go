// Package git saves a wiki with the git program, and keeps it in step with a remote.
//
// It never forces, never prompts, and touches no file, staged or not, that it was
// not asked to save. A rebase is worked out in the object store, so a conflict or
// a crash leaves no rebase in progress, and nothing is ever stashed.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Repo is the work tree that a wiki's root lies in. Paths given to and by its
// methods are relative to the root.
type Repo struct {
	top    string
	gitDir string
	// prefix leads from the top to the root: "" or a path that ends in a slash.
	prefix string
}

// Find returns the work tree that holds an absolute path, or nil. It runs nothing.
func Find(root string) *Repo {
	for top := root; ; top = filepath.Dir(top) {
		if gitDir := gitDirOf(top); gitDir != "" {
			relative, _ := filepath.Rel(top, root)
			return &Repo{top: top, gitDir: gitDir, prefix: strings.TrimPrefix(filepath.ToSlash(relative)+"/", "./")}
		} else if top == filepath.Dir(top) {
			return nil
		}
	}
}

// gitDirOf follows the file that a linked work tree or a submodule has for a .git.
func gitDirOf(top string) string {
	dir := filepath.Join(top, ".git")
	if pointer, err := os.ReadFile(dir); err == nil {
		if dir = strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")); !filepath.IsAbs(dir) {
			dir = filepath.Join(top, dir)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "HEAD")); err != nil {
		return ""
	}
	return dir
}

// Unfinished names what the user has begun in git and not finished, or returns "".
func (r *Repo) Unfinished() string {
	for _, sign := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if r.has(sign[0]) {
			return sign[1]
		}
	}
	return ""
}

// IsWriting reports whether some git process may be changing the work tree.
func (r *Repo) IsWriting() bool { return r.has("index.lock") }

func (r *Repo) has(name string) bool {
	_, err := os.Stat(filepath.Join(r.gitDir, name))
	return err == nil
}

// Branch returns the branch that is checked out, or why nothing may be saved on it.
func (r *Repo) Branch(ctx context.Context) (string, error) {
	if operation := r.Unfinished(); operation != "" {
		return "", fmt.Errorf("a git %[1]s is under way; have the user finish it, or run `git %[1]s --abort`", operation)
	}
	ref, err := r.line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if exitCode(err) == 1 {
		return "", errors.New("git is on a detached head, where a commit would be lost; have the user switch to a branch")
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// resolve returns the commit that a name stands for, or "" if there is none yet.
func (r *Repo) resolve(ctx context.Context, name string) string {
	commit, _ := r.line(ctx, "rev-parse", "--quiet", "--verify", name+"^{commit}")
	return commit
}

// Head returns the commit that is checked out, or "".
func (r *Repo) Head(ctx context.Context) string { return r.resolve(ctx, "HEAD") }
