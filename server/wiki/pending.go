package wiki

import (
	"context"
	"errors"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/git"
)

// PendingRequest asks what a save would commit.
type PendingRequest struct {
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// Pending is what a save would commit and push.
type Pending struct {
	Changes []git.Change `json:"changes"`
	Count   int          `json:"pending_count"`
	// HeldBack has the sources that are saved only if they are named.
	HeldBack []string `json:"held_back,omitempty"`
	// Unpushed counts the commits that the next save will push too.
	Unpushed   int    `json:"unpushed_commits"`
	NextCursor string `json:"next_cursor,omitempty"`
}

// PendingChanges lists the wiki's files that differ from the last commit.
func (w *Wiki) PendingChanges(ctx context.Context, request PendingRequest) (*Pending, error) {
	repo, repoErr := w.repo(ctx)
	p, err := newPager(request.Cursor)
	if err = errors.Join(repoErr, err); err != nil {
		return nil, err
	}
	pending := new(Pending)
	var counting sync.WaitGroup
	counting.Go(func() { pending.Unpushed = unpushed(ctx, repo) })
	changes, heldBack, err := w.unsaved(ctx, repo, nil)
	if counting.Wait(); err != nil {
		return nil, err
	}
	pending.Count, pending.Changes = len(changes), append([]git.Change{}, pageBySize(p, changes, 16_000)...)
	pending.HeldBack = pageBySize(p, heldBack, 4000)
	pending.NextCursor = p.cursor()
	return pending, nil
}

func unpushed(ctx context.Context, repo *git.Repo) int {
	if branch, err := repo.Branch(ctx); err == nil {
		if upstream, _ := repo.Upstream(ctx, branch); upstream != nil {
			return repo.Unpushed(ctx, upstream)
		}
	}
	return 0
}

func (p *Pending) String() string {
	var t text
	t.line("Unsaved files: %d. Commits not yet pushed: %d.", p.Count, p.Unpushed)
	bullets(&t, "Changes", p.Changes, func(c git.Change) string { return c.Status + " " + okf.OneLine(c.Path) })
	bullets(&t, "Held back, since a stage withheld them or has yet to see them; saved only if named in paths", p.HeldBack, okf.OneLine)
	if p.NextCursor != "" {
		t.line("\nThere are more: call again with cursor %q.", p.NextCursor)
	}
	return t.String()
}
