package catalog

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/search"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// Refresh brings the catalog up to date with every write that has returned.
func (c *Catalog) Refresh() {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	changes := watch.Changes{Rescan: true}
	if c.tree != nil {
		changes = c.tree.Drain()
	}
	suspects := slices.DeleteFunc(append(changes.Files, c.recheck...), func(name string) bool { return !c.Layout.IsNode(name) })
	c.recheck = nil
	if changes.Rescan {
		suspects = c.scan()
	}
	slices.Sort(suspects)
	c.visit(slices.Compact(suspects), c.examine)
}

// reindex reads nodes again, changed or not, for the cache's sake.
func (c *Catalog) reindex(names []string) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	c.visit(names, func(reader *store.Reader, name string) { c.reread(reader, name, nil) })
}

func (c *Catalog) visit(paths []string, each func(*store.Reader, string)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for names := range slices.Chunk(paths, 64) {
		group.Go(func() error {
			reader := c.store.Reader()
			defer reader.Close()
			for _, name := range names {
				each(reader, name)
			}
			return nil
		})
	}
	_ = group.Wait() // a file's trouble is kept with the file
}

// scan lists the nodes' folder and returns the paths that differ from the catalog.
func (c *Catalog) scan() (suspects []string) {
	var loading sync.WaitGroup
	if !c.loaded {
		c.loaded = true
		loading.Go(c.load)
	}
	watchFolder := func(string) {}
	if c.tree != nil {
		watchFolder = c.tree.Add
	}
	watchFolder(c.Layout.Pages)
	listing := c.store.List(c.Layout.Pages, func(name string, isDir bool) bool {
		if isDir && c.Layout.MayHoldNodes(name) {
			watchFolder(name)
			return true
		}
		return !isDir && c.Layout.IsNode(name)
	})
	loading.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	known := 0
	for _, file := range listing.Files {
		entry := c.entries[file.Path]
		if entry != nil {
			known++
		}
		if entry == nil || !entry.Stamp.Vouches(file.Stamp) {
			suspects = append(suspects, file.Path)
		}
	}
	if known < len(c.entries) {
		for name := range c.entries {
			if !listing.Has(name) {
				suspects = append(suspects, name)
			}
		}
	}
	clear(c.unreadable)
	for _, passed := range listing.Passed {
		c.unreadable[passed.Path] = Explain(passed.Path, &passed)
	}
	return suspects
}

// load takes the entries that the cache has, for a scan to confirm.
func (c *Catalog) load() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cache.Nodes(func(row cache.Node) {
		if entry := entryOf(row); entry != nil {
			c.entries[entry.Path] = entry
		}
	})
	clear(c.tables)
	c.sorted = nil
}

// examine brings one path up to date.
func (c *Catalog) examine(reader *store.Reader, name string) {
	old := c.At(name)
	if old != nil {
		if info, err := reader.Stat(name); err == nil && old.Stamp.Vouches(info.Stamp) {
			return
		}
	}
	c.reread(reader, name, old)
}

// reread parses a file, unless it has the revision of old, which may be nil.
func (c *Catalog) reread(reader *store.Reader, name string, old *Entry) {
	bytes, info, err := reader.Read(name)
	c.mu.Lock()
	delete(c.unreadable, name)
	if err != nil && !store.IsMissing(err) {
		c.unreadable[name] = Explain(name, err)
	}
	c.mu.Unlock()
	switch {
	case err != nil && c.At(name) != nil:
		c.drop(name)
	case err != nil:
	case old != nil && old.Revision == okf.HashText(bytes):
		touched := *old
		touched.Stamp, touched.Modified = info.Stamp, info.Modified.UnixNano()
		c.set(name, &touched)
		c.cache.TouchNode(touched.row())
	default:
		c.put(ParseNode(bytes, info), nil)
	}
}

func (c *Catalog) put(node *Node, outline *okf.Outline) {
	if outline == nil {
		outline = new(okf.ParseOutline(node.Body, node.BodyLine))
	}
	row := summarize(c.Layout, node, outline).row()
	// Through the row, the entry holds on to none of the file's text.
	entry := entryOf(row)
	c.set(row.Path, entry)
	page, headings := c.Page(entry, node.File), outline.Headings
	c.cache.PutNode(row, cache.Text{
		Bytes: max(int(node.Info.Size), len(node.Body)),
		Terms: func(analyzer *search.Analyzer) search.Terms { return analyzer.Terms(page, headings) },
	}, func() bool { return c.isCurrent(entry) })
}

// isCurrent reports whether an entry's file still has its revision.
func (c *Catalog) isCurrent(entry *Entry) bool {
	bytes, _, err := c.store.Read(entry.Path)
	return err == nil && okf.HashText(bytes) == entry.Revision
}

func (c *Catalog) drop(name string) {
	c.set(name, nil)
	c.cache.DeleteNode(name, func() bool {
		_, _, err := c.store.Read(name)
		return err != nil
	})
}
