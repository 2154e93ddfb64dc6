package ingest

import (
	"context"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// settleTime lets a save or a copy finish before its files are read.
const settleTime = 100 * time.Millisecond

// retryTime is the wait after an ingest was refused. What mends that, such as
// trusting a plugin, need not touch a watched file.
const retryTime = 2 * time.Second

// Watch calls ingest now, and after each change in raw/, in the outside paths or
// in the configuration, until ctx ends.
func (in *Ingester) Watch(ctx context.Context, outside []string, ingest func() (refused bool)) {
	tree := watch.New(in.Store.Dir())
	defer tree.Close()
	changes := tree.Drain()
	for {
		if changes.Rescan {
			tree.Add(".")
			_, _ = ListSources(in.Store, tree.Add) // the ingest reports what goes wrong
			for _, origin := range outside {
				in.watchOutside(tree, origin)
			}
		}
		for ingest() {
			if watch.Sleep(ctx, retryTime) != nil {
				return
			}
		}
		for changes = (watch.Changes{}); !changes.Any(); changes = settled(ctx, tree) {
			if tree.Wait(ctx) != nil {
				return
			}
		}
	}
}

func (in *Ingester) watchOutside(tree *watch.Tree, origin string) {
	_ = filepath.WalkDir(origin, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir() && name != origin:
			return nil //nolint:nilerr // the ingest reports it
		case !entry.IsDir():
			name = filepath.Dir(name) // editors save by replacing the file
		case name != origin && entry.Name()[0] == '.' || name == in.Store.Dir():
			return fs.SkipDir
		}
		relative, err := filepath.Rel(in.Store.Dir(), name)
		tree.Add(filepath.ToSlash(relative))
		return err
	})
}

// settled gathers changes until there is a pause, or a second or two have passed.
func settled(ctx context.Context, tree *watch.Tree) watch.Changes {
	all := tree.Drain()
	for range 20 {
		if watch.Sleep(ctx, settleTime) != nil {
			return watch.Changes{}
		}
		more := tree.Drain()
		if all.Rescan = all.Rescan || more.Rescan; len(more.Files) == 0 {
			break
		}
		all.Files = more.Files
	}
	return all
}
