package ingest

import (
	"context"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// settleTime lets a save or a copy finish before its files are read.
const settleTime = 100 * time.Millisecond

// Watch calls ingest now and after each change in raw/, until ctx ends.
func (in *Ingester) Watch(ctx context.Context, ingest func()) {
	tree := watch.New(in.Store.Dir())
	defer tree.Close()
	changes := tree.Drain()
	for {
		if changes.Rescan {
			_, _ = ListSources(in.Store, tree.Add) // the ingest reports what goes wrong
		}
		ingest()
		for changes = (watch.Changes{}); !changes.Any(); changes = settled(ctx, tree) {
			if tree.Wait(ctx) != nil {
				return
			}
		}
	}
}

// settled gathers changes until there is a pause, or a second or two have passed.
func settled(ctx context.Context, tree *watch.Tree) watch.Changes {
	all := tree.Drain()
	for range 20 {
		select {
		case <-ctx.Done():
			return watch.Changes{}
		case <-time.After(settleTime):
		}
		more := tree.Drain()
		if all.Rescan = all.Rescan || more.Rescan; len(more.Files) == 0 {
			break
		}
		all.Files = more.Files
	}
	return all
}
