package catalog

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/search"
	"github.com/okfwiki/okfwiki/server/internal/slab"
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
	clear(c.unreadable)
	for _, passed := range listing.Passed {
		c.unreadable[passed.Path] = Explain(passed.Path, &passed)
	}
	c.mu.Unlock()
	return differing(c.All(), listing.Files)
}

// differing returns the paths that are in only one of two sorted lists, or whose stamps differ.
func differing(entries []*Entry, files []store.Info) (names []string) {
	for _, file := range files {
		for ; len(entries) > 0 && entries[0].Path < file.Path; entries = entries[1:] {
			names = append(names, entries[0].Path)
		}
		isKnown := len(entries) > 0 && entries[0].Path == file.Path
		if !isKnown || !entries[0].Stamp.Vouches(file.Stamp) {
			names = append(names, file.Path)
		}
		if isKnown {
			entries = entries[1:]
		}
	}
	for _, entry := range entries {
		names = append(names, entry.Path)
	}
	return names
}

// load takes the entries that the cache has, for a scan to confirm.
func (c *Catalog) load() {
	var block slab.Of[Entry]
	loaded := cache.Nodes(c.cache, func(row cache.Node) *Entry {
		if entry, ok := entryOf(row); ok {
			return block.New(entry)
		}
		return nil
	})
	slices.SortFunc(loaded, byPath)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries, c.sorted, c.unsorted = make(map[string]*Entry, len(loaded)), loaded, nil
	for _, entry := range loaded {
		c.entries[entry.Path] = entry
	}
	clear(c.tables)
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
		touched.Stamp, touched.Modified, touched.loadedFrom = info.Stamp, info.Modified.UnixNano(), 0
		c.set(name, &touched)
		c.cache.TouchNode(touched.row())
	default:
		c.put(ParseNode(bytes, info), nil)
	}
}

func (c *Catalog) put(node *Node, outline *okf.Outline) *Entry {
	if outline == nil {
		outline = new(okf.ParseOutline(node.Body, node.BodyLine))
	}
	row := summarize(c.Layout, node, outline).row()
	entry := c.keep(row)
	c.set(entry.Path, entry)
	page, headings := c.Page(entry, node.File), outline.Headings
	c.cache.PutNode(row, cache.Text{
		Bytes: max(int(node.Info.Size), len(node.Body)),
		Terms: func(analyzer *search.Analyzer) search.Terms { return analyzer.Terms(page, headings) },
	}, func() bool { return c.isCurrent(entry) })
	return entry
}

// keep returns the entry of a row that was just made, which holds on to none of the file's text.
func (c *Catalog) keep(row cache.Node) *Entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A node that has changed once may do so often, and in a slab each version would stay.
	if c.entries[row.Path] != nil {
		entry, _ := entryOf(row)
		return &entry
	}
	for _, text := range []*string{&row.Path, &row.Revision, &row.Summary} {
		*text = c.texts.Clone(*text)
	}
	entry, _ := entryOf(row)
	return c.block.New(entry)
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
