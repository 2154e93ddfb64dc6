package store

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockFile = StateDir + "/lock"
	// A writer holds the lock for one batch, so a wait this long means that it
	// has been stopped.
	lockPatience = time.Minute
)

// A Writer holds the wiki's lock, against other goroutines and processes.
type Writer struct {
	disk
	lock *flock.Flock

	// Disturbed is true if another process may have written since this one opened
	// the wiki or last held the lock. Every write is logged, so the log tells.
	Disturbed bool
}

// Lock waits for the wiki's lock and settles any interrupted commit.
func (s *Store) Lock(ctx context.Context) (*Writer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, lockPatience,
		fmt.Errorf("another okfwiki process has held %s for %v; resume or end it", lockFile, lockPatience))
	defer cancel()
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	w := &Writer{disk: disk{s.Reader()}}
	err := w.acquire(ctx)
	if err == nil {
		var recovered bool
		recovered, err = w.recover()
		w.Disturbed = recovered || w.logIdentity() != s.logAsLeft
	}
	if err != nil {
		w.release()
		return nil, fmt.Errorf("cannot write to the wiki: %w", err)
	}
	return w, nil
}

// Unlock releases the lock.
func (w *Writer) Unlock() {
	w.store.logAsLeft = w.logIdentity()
	w.release()
}

func (w *Writer) release() {
	w.Close()
	if w.lock != nil {
		_ = w.lock.Close() // closing the descriptor releases it in any case
	}
	<-w.store.turn
}

func (r *Reader) logIdentity() identity {
	_, file, _ := r.lstat(r.store.logPath)
	return identify(file)
}

func (w *Writer) acquire(ctx context.Context) error {
	if _, _, err := w.regular(lockFile); IsMissing(err) {
		if _, err := w.makeFolder(StateDir); err != nil {
			return err
		}
	} else if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(w.store.dir, lockFile), flock.SetPermissions(0o666))
	// The kernel queues waiters that block, where polling would let a busy
	// writer starve the rest. Blocking cannot be cancelled, hence the goroutine.
	locked := make(chan error)
	go func() {
		select {
		case locked <- lock.Lock():
		case <-ctx.Done():
			_ = lock.Close()
		}
	}()
	select {
	case err := <-locked:
		if err != nil {
			return fileError(lockFile, err)
		}
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	w.lock = lock
	if _, _, err := w.lstat(StateDir + "/.gitignore"); IsMissing(err) {
		return w.replace(StateDir+"/.gitignore", "*\n")
	}
	return nil
}
