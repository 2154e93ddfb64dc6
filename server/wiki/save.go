package wiki

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/git"
)

const (
	// saveTimeout bounds a whole save, which may push a large batch over a slow line.
	saveTimeout = 3 * time.Minute
	// pushAttempts allows for other people's pushes that land between fetch and push.
	pushAttempts = 5
)

// SaveRequest commits and pushes.
type SaveRequest struct {
	Message string   `json:"message,omitempty" jsonschema:"The commit message."`
	Paths   []string `json:"paths,omitempty" jsonschema:"Files or folders to save. Leave out for all that list_pending_changes shows."`
}

// Saved is what a save did.
type Saved struct {
	Committed bool   `json:"committed"`
	Pushed    bool   `json:"pushed"`
	Commit    string `json:"commit_sha"`
	Message   string `json:"message"`
	// PendingCount is how many files are still unsaved.
	PendingCount int `json:"pending_count"`
	// Error says why the commits are still local, and Conflicts where.
	Error     string   `json:"error,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
}

// Failed reports whether there is a remote that lacks the commits.
func (s *Saved) Failed() bool { return s.Error != "" }

func (s *Saved) String() string {
	var t text
	t.line("%s", s.Message)
	t.field("commit", s.Commit)
	if s.PendingCount > 0 {
		t.line("%d files are still unsaved.", s.PendingCount)
	}
	return t.String()
}

// Save commits the wiki's changes, puts them on top of the remote's, and pushes.
func (w *Wiki) Save(ctx context.Context, request SaveRequest) (*Saved, error) {
	repo, repoErr := w.repo(ctx)
	named, err := w.checkNamed(request.Paths)
	if err = errors.Join(repoErr, err, checkText("message", request.Message)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, saveTimeout, fmt.Errorf("it took over %v", saveTimeout))
	defer cancel()
	release, err := w.syncing.take(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	branch, err := repo.Branch(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.awaitGit(ctx); err != nil {
		return nil, err
	}
	saved := &Saved{Message: "There was nothing to commit."}
	if saved.Committed, err = w.commit(ctx, repo, named, request.Message); err != nil {
		return nil, err
	} else if saved.Committed {
		saved.Message = "Committed."
	}
	upstream, err := repo.Upstream(ctx, branch)
	if upstream != nil {
		saved.Pushed, err = w.publish(ctx, repo, branch, upstream)
	}
	saved.conclude(upstream, err)
	if ctx = context.WithoutCancel(ctx); saved.Committed || saved.Pushed || saved.Failed() {
		saved.Commit = repo.Head(ctx)
	}
	left, _, _ := w.unsaved(ctx, repo, nil)
	saved.PendingCount = len(left)
	return saved, nil
}

func (s *Saved) conclude(upstream *git.Upstream, err error) {
	switch conflict, isConflict := errors.AsType[*git.Conflict](err); {
	case isConflict:
		s.Error, s.Conflicts = err.Error(), conflict.Paths[:min(len(conflict.Paths), 100)]
		s.Message += " Not pushed: there is " + s.Error + ". The rebase was aborted, and the commit stays local. The user can settle it with `git pull --rebase`, then save again."
	case errors.Is(err, git.ErrRewritten):
		s.Error = err.Error()
		s.Message += " Not pushed: " + s.Error + ". The user can drop those commits here too with `git pull --rebase`, then save again."
	case err != nil:
		s.Error = err.Error()
		s.Message += " Not pushed: " + s.Error + ". Local commits are kept, and go out with the next save."
	case s.Pushed:
		s.Message += " Pushed to " + upstream.String() + "."
	case upstream == nil:
		s.Message += " There is no remote to push to."
	}
}

// commit holds the wiki's lock, so that it never catches half of a write.
func (w *Wiki) commit(ctx context.Context, repo *git.Repo, named []string, message string) (bool, error) {
	writer, err := w.catalog.Lock(ctx)
	if err != nil {
		return false, err
	}
	defer writer.Unlock()
	changes, _, err := w.unsaved(ctx, repo, named)
	if err != nil {
		return false, err
	}
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	for _, name := range named {
		if slices.ContainsFunc(paths, func(changed string) bool { return strings.HasPrefix(changed+"/", name+"/") }) {
			continue
		} else if _, err := os.Lstat(filepath.Join(w.Root(), name)); err != nil {
			return false, refuse("paths", "there is no %.300q; list_pending_changes shows what can be saved", name)
		} else if repo.Ignores(ctx, name) {
			return false, refuse("paths", "git ignores %.300q; the user can take it out of .gitignore", name)
		}
	}
	if len(changes) == 0 {
		return false, nil
	}
	return repo.Commit(ctx, paths, cmp.Or(strings.TrimSpace(message), w.describeChanges(changes)), UserOf(ctx))
}

// publish reports whether there was anything to push.
func (w *Wiki) publish(ctx context.Context, repo *git.Repo, branch string, upstream *git.Upstream) (pushed bool, err error) {
	for range pushAttempts {
		theirs, err := repo.Fetch(ctx, upstream)
		if err == nil {
			err = repo.CheckNoneDropped(ctx, upstream, theirs)
		}
		if err != nil {
			return false, err
		}
		if err := w.catchUp(ctx, repo, branch, theirs); err != nil || repo.Head(ctx) == theirs {
			return false, err
		}
		if err = repo.Push(ctx, upstream); !errors.Is(err, git.ErrBehind) {
			return err == nil, err
		}
	}
	return false, git.ErrBehind
}

// catchUp puts the branch's own commits, if it has any, on top of theirs.
func (w *Wiki) catchUp(ctx context.Context, repo *git.Repo, branch, theirs string) error {
	if repo.Contains(ctx, repo.Head(ctx), theirs) {
		return nil
	}
	writer, err := w.catalog.Lock(ctx)
	if err != nil {
		return err
	}
	defer writer.Unlock()
	defer w.catalog.Refresh()
	files, head, next := workTree{w, repo, writer}, repo.Head(ctx), theirs
	if !repo.Contains(ctx, theirs, head) {
		if next, err = repo.Rebase(ctx, head, theirs, files); err != nil {
			return err
		}
	}
	return repo.Advance(ctx, branch, head, next, files)
}
