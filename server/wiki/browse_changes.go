package wiki

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/design"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

const (
	// settleTime lets the files of one save or commit be told as one change.
	settleTime = 50 * time.Millisecond
	// restTime keeps a long ingest from making an app reload without pause.
	restTime = 500 * time.Millisecond
)

// listShown lists the wanted files in the folders that an app shows something of,
// and has the tree watch those.
func (w *Wiki) listShown(tree *watch.Tree, wanted func(name string) bool) (files []store.Info) {
	for _, top := range []string{w.catalog.Layout.Pages, store.RawDir, store.WidgetsDir, store.DataDir} {
		tree.Add(top)
		files = append(files, w.store.List(top, func(name string, isDir bool) bool {
			if !isDir {
				return wanted(name)
			}
			enter := top == store.RawDir || top == store.DataDir || w.catalog.Layout.MayHoldNodes(name)
			if enter {
				tree.Add(name)
			}
			return enter
		}).Files...)
	}
	return files
}

// isShown reports whether a change to a file could change what an app shows.
func (w *Wiki) isShown(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return name == design.File || store.CheckPath(name) == nil && (top == store.RawDir || top == store.WidgetsDir ||
		top == store.DataDir && !strings.HasSuffix(name, "-shm") || // SQLite's readers write to that
		w.catalog.Layout.MayHoldNodes(path.Dir(name)) && (okf.IsMarkdown(name) || okf.ImageType(name) != ""))
}

// shownState is for where the system cannot say which files changed.
func (w *Wiki) shownState(tree *watch.Tree) []store.Info {
	tree.Add(".")
	theme, _ := w.store.Stat(design.File) // a missing file has a state too
	return append(w.listShown(tree, w.isShown), theme)
}

// Follow calls ready once it is watching, and changed after each change to a node,
// source, image, widget or data file, the log or the design, until ctx ends.
func (w *Wiki) Follow(ctx context.Context, ready, changed func()) {
	tree := watch.New(w.Root())
	defer tree.Close()
	tree.Drain()
	state := w.shownState(tree)
	ready()
	for tree.Wait(ctx) == nil && watch.Sleep(ctx, settleTime) == nil {
		changes := tree.Drain()
		differs := slices.ContainsFunc(changes.Files, w.isShown)
		if changes.Rescan {
			before := state
			state = w.shownState(tree)
			differs = differs || !slices.EqualFunc(before, state, func(a, b store.Info) bool {
				return a.Path == b.Path && a.Size == b.Size && a.Modified.Equal(b.Modified)
			})
		}
		if differs {
			changed()
			_ = watch.Sleep(ctx, restTime) // the loop sees ctx end
		}
	}
}
