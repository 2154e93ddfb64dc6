package wiki

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	pullInterval = 30 * time.Second
	pullTimeout  = 15 * time.Second
	// pullPatience is how long a pull may hold up calls, counted from its start.
	pullPatience = 1500 * time.Millisecond
)

// syncing lets one save or pull at a time use git.
type syncing struct {
	turn chan struct{}

	mu      sync.Mutex
	started time.Time // the last pull
	done    chan struct{}
	cancel  context.CancelFunc
}

// take ends a pull that is still fetching, since a save fetches too.
func (s *syncing) take(ctx context.Context) (release func(), err error) {
	s.stop()
	select {
	case s.turn <- struct{}{}:
		return func() { <-s.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// stop waits for a pull that has begun to change files.
func (s *syncing) stop() {
	s.mu.Lock()
	done, cancel := s.done, s.cancel
	s.mu.Unlock()
	if done != nil {
		cancel()
		<-done
	}
}

// Pull fast-forwards the main branch, unless that was tried a moment ago. A slow
// pull goes on in the background, and a failed one is only logged.
func (w *Wiki) Pull(ctx context.Context) {
	s := &w.syncing
	s.mu.Lock()
	if time.Since(s.started) >= pullInterval {
		pulling, cancel := context.WithTimeout(context.Background(), pullTimeout)
		done := make(chan struct{})
		s.started, s.done, s.cancel = time.Now(), done, cancel
		go func() {
			defer close(done)
			defer cancel()
			if err := w.pull(pulling); err != nil && !errors.Is(err, context.Canceled) {
				slog.Warn("the wiki was not refreshed", "cause", err)
			}
		}()
	}
	done, deadline := s.done, s.started.Add(pullPatience)
	s.mu.Unlock()
	select {
	case <-done:
	case <-time.After(time.Until(deadline)):
	case <-ctx.Done():
	}
}

func (w *Wiki) pull(ctx context.Context) error {
	select {
	case w.syncing.turn <- struct{}{}:
		defer func() { <-w.syncing.turn }()
	default:
		return nil // a save is under way, and pulls
	}
	repo, _ := w.repo(ctx) // a library need not be in git
	if repo == nil {
		return nil
	}
	branch, err := repo.Branch(ctx)
	if err != nil || branch != "main" && branch != "master" {
		return err
	}
	upstream, err := repo.Upstream(ctx, branch)
	if upstream == nil {
		return err
	}
	theirs, err := repo.Fetch(ctx, upstream)
	if head := repo.Head(ctx); err != nil || repo.Contains(ctx, head, theirs) {
		return err
	} else if !repo.Contains(ctx, theirs, head) {
		return errors.New("it has commits that are not pushed; the next save will rebase them")
	}
	return w.catchUp(ctx, repo, branch, theirs)
}
