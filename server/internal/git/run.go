package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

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
