// Package git saves a wiki with the git program, and keeps it in step with a remote.
//
// It never forces, never prompts, and touches no file, staged or not, that it was
// not asked to save. A rebase is worked out in the object store, so a conflict or
// a crash leaves no rebase in progress, and nothing is ever stashed.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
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

// A call is one run of git, from the top of the work tree.
type call struct {
	stdin string
	env   []string
	// hooks lets the user's hooks run. Some live in the work tree, where a pull can
	// change them, so only a save that the user asked for does.
	hooks bool
}

func (r *Repo) output(ctx context.Context, arguments ...string) (string, error) {
	return r.run(ctx, call{}, arguments...)
}

func (r *Repo) line(ctx context.Context, arguments ...string) (string, error) {
	out, err := r.output(ctx, arguments...)
	return strings.TrimSpace(out), err
}

func (r *Repo) run(ctx context.Context, c call, arguments ...string) (string, error) {
	options := []string{"--literal-pathspecs", "--no-optional-locks"}
	if !c.hooks {
		options = append(options, "-c", "core.hooksPath="+os.DevNull)
	}
	command := exec.CommandContext(ctx, "git", append(options, arguments...)...)
	var stdout, stderr bytes.Buffer
	command.Dir, command.Env = r.top, append(environment(), c.env...)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = strings.NewReader(c.stdin), &stdout, &stderr, time.Second
	detach(command)
	switch err := command.Run(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // an ssh master may keep the pipes
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("git %s: %w", arguments[0], context.Cause(ctx))
	default:
		return stdout.String(), &failure{arguments[0], cmp.Or(stderr.String(), stdout.String(), err.Error()), err}
	}
}

// environment turns off every prompt, and drops what would point git elsewhere,
// as when okfwiki runs in a hook.
func environment() []string {
	return append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}, name)
	}), "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never", "GIT_EDITOR=:", "LC_ALL=C")
}

type failure struct {
	command, said string
	cause         error
}

// Error leaves out the password that a remote's address may hold.
func (f *failure) Error() string {
	said := regexp.MustCompile(`(?m)^hint:.*$|\b(\w+://)[^/\s]*@`).ReplaceAllString(f.said, "$1")
	return fmt.Sprintf("git %s: %s", f.command, okf.Truncate(okf.OneLine(said), 600))
}

func (f *failure) Unwrap() error { return f.cause }

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

// records splits the output of a command that was given -z.
func records(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}
