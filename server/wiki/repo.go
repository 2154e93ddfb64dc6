package wiki

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/git"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// InGit reports whether the root lies in a git work tree that does not ignore it.
func (w *Wiki) InGit() bool {
	_, err := w.repo(context.Background())
	return err == nil
}

func (w *Wiki) repo(ctx context.Context) (*git.Repo, error) {
	const remedy = "the user can run `git init` in its root"
	switch repo := git.Find(w.Root()); {
	case repo == nil:
		return nil, errors.New("the wiki is not in a git work tree; " + remedy)
	case repo.Ignores(ctx, ""):
		return nil, errors.New("the git work tree around the wiki ignores it; " + remedy)
	default:
		return repo, nil
	}
}

// awaitGit keeps a watcher from ingesting a half-changed raw/, or conflict markers,
// and a save from making a commit that the index cannot follow.
func (w *Wiki) awaitGit(ctx context.Context) error {
	const pause, patience = 50 * time.Millisecond, 5 * time.Second
	repo := git.Find(w.Root())
	for waited := time.Duration(0); repo != nil && (repo.IsWriting() || repo.Unfinished() != ""); waited += pause {
		if operation := repo.Unfinished(); waited > patience && operation != "" {
			return fmt.Errorf("waiting for the git %s to be finished", operation)
		} else if waited > patience {
			return errors.New("waiting for git to finish; if none is running, remove its index.lock")
		}
		if err := watch.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return nil
}
