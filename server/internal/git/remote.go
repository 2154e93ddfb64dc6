package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Upstream is the branch of a remote that a local one is saved to.
type Upstream struct {
	remote, ref, tracking string
	branch                string // the local one
	isConfigured          bool
}

func (u *Upstream) String() string { return strings.TrimPrefix(u.tracking, "refs/remotes/") }

// ErrBehind is a push that was refused because someone else's came first.
var ErrBehind = errors.New("the remote has newer commits")

// ErrRewritten is a remote's branch from which someone has taken commits.
var ErrRewritten = errors.New("the remote's history was rewritten")

// Upstream returns the branch of the same name on the branch's remote, else on
// origin or the only remote. It is nil if there is no remote.
//
// A branch made from origin/main tracks that, and must not be pushed to it.
func (r *Repo) Upstream(ctx context.Context, branch string) (*Upstream, error) {
	out, err := r.output(ctx, "remote")
	remotes := strings.Fields(out)
	if len(remotes) == 0 {
		return nil, err
	}
	configured, _ := r.line(ctx, "config", "branch."+branch+".remote")
	u := &Upstream{remote: configured, branch: branch, ref: "refs/heads/" + branch, isConfigured: configured != ""}
	switch {
	case slices.Contains(remotes, configured):
	case slices.Contains(remotes, "origin"):
		u.remote = "origin"
	case len(remotes) == 1:
		u.remote = remotes[0]
	default:
		return nil, fmt.Errorf("there are several remotes; have the user choose one with `git push --set-upstream REMOTE %s`", branch)
	}
	u.tracking = "refs/remotes/" + u.remote + "/" + branch
	return u, nil
}

// Fetch returns the upstream's commit, or "" if the remote lacks the branch. It
// leaves the work tree alone.
func (r *Repo) Fetch(ctx context.Context, u *Upstream) (string, error) {
	_, err := r.output(ctx, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--", u.remote, "+"+u.ref+":"+u.tracking)
	if err != nil && strings.Contains(err.Error(), "couldn't find remote ref") {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return r.resolve(ctx, u.tracking), nil
}

// CheckNoneDropped fails if the branch has commits that the upstream once had, and
// has no longer. They may have been purged for a reason, and a push would undo that.
func (r *Repo) CheckNoneDropped(ctx context.Context, u *Upstream, theirs string) error {
	shared, _ := r.line(ctx, "merge-base", "--fork-point", u.tracking, u.ref) // none, if they share nothing
	if theirs == "" || r.Contains(ctx, theirs, shared) {
		return nil
	}
	return fmt.Errorf("%w: it had commit %.8s, which a push would bring back", ErrRewritten, shared)
}

// Push sends the local branch.
func (r *Repo) Push(ctx context.Context, u *Upstream) error {
	arguments := []string{"push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"}
	if !u.isConfigured {
		arguments = append(arguments, "--set-upstream")
	}
	out, err := r.run(ctx, call{hooks: true}, append(arguments, "--", u.remote, u.ref+":"+u.ref)...)
	if err != nil && slices.ContainsFunc([]string{"[rejected]", "failed to update ref", "incorrect old value"}, func(sign string) bool { return strings.Contains(out, sign) }) {
		return ErrBehind
	}
	return err
}

// Unpushed counts the local commits that the upstream lacked when it was last fetched.
func (r *Repo) Unpushed(ctx context.Context, u *Upstream) int {
	out, _ := r.line(ctx, "rev-list", "--count", "--ignore-missing", u.ref, "^"+u.tracking, "--")
	count, _ := strconv.Atoi(out)
	return count
}

// Contains reports whether a commit is the other one or comes after it. Every
// commit comes after "".
func (r *Repo) Contains(ctx context.Context, commit, other string) bool {
	if other == "" || commit == other {
		return true
	}
	_, err := r.output(ctx, "merge-base", "--is-ancestor", other, commit)
	return err == nil
}
