package catalog

import (
	"context"
	"errors"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Lock takes the wiki's lock, and catches up with what other processes wrote.
func (c *Catalog) Lock(ctx context.Context) (*store.Writer, error) {
	writer, err := c.store.Lock(ctx)
	if err == nil && writer.Disturbed {
		c.Refresh()
	}
	return writer, err
}

// Commit makes changes under the wiki's lock. Each gets its own Err.
func (c *Catalog) Commit(ctx context.Context, changes ...*store.Change) error {
	writer, err := c.Lock(ctx)
	if err != nil {
		return err
	}
	defer writer.Unlock()
	c.commit(writer, changes...)
	return nil
}

func (c *Catalog) commit(writer *store.Writer, changes ...*store.Change) {
	writer.Commit(changes...)
	for _, change := range changes {
		for _, file := range change.Files {
			if change.Err == nil && c.Layout.IsNode(file.Path) {
				parsed := okf.Parse(file.Text)
				c.Written(file, parsed.Frontmatter, parsed.Body, nil)
			}
		}
	}
}

// Deletion returns the change that removes a node, and its widget unless another
// node has that too.
func (c *Catalog) Deletion(entry *Entry) *store.Change {
	change := &store.Change{
		Files: []store.File{{Path: entry.Path, Remove: true, Replaces: entry.Revision}},
		Log:   store.Logged("delete", entry.ID, entry.Title),
	}
	if c.Count(ByWidget, entry.Widget) == 1 {
		if html, info, err := c.store.Read(WidgetPath(entry.Widget)); err == nil {
			change.Files = append(change.Files, store.File{Path: info.Path, Remove: true, Replaces: okf.HashText(html)})
		}
	}
	return change
}

// Update makes the change that plan returns, which is nil if none is needed.
//
// Plan runs first without the lock, so that a refusal or a repeated call leaves
// the folder untouched. It runs again, under the lock, if any node has changed.
func (c *Catalog) Update(ctx context.Context, plan func() (*store.Change, error)) error {
	if err := c.store.Settle(ctx); err != nil {
		return err
	}
	c.Refresh()
	planned := c.Version()
	change, err := plan()
	if change == nil || err != nil {
		return err
	}
	writer, err := c.Lock(ctx)
	if err != nil {
		return err
	}
	defer writer.Unlock()
	// Only an editor, which takes no lock, can get in the way more than once.
	const attempts = 5
	for range attempts {
		if change.Err != nil || c.Version() != planned {
			if change, err = plan(); change == nil || err != nil {
				return err
			}
		}
		if c.commit(writer, change); !errors.Is(change.Err, store.ErrStale) {
			break
		}
		c.Refresh()
	}
	return change.Err
}

// Written tells the catalog of a node that was just committed, which spares it
// reading the file back. The outline may be nil. It returns the entry, or nil for a removal.
func (c *Catalog) Written(file store.File, frontmatter okf.Fields, body string, outline *okf.Outline) (entry *Entry) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if file.Remove {
		c.drop(file.Path)
	} else {
		entry = c.put(&Node{&okf.File{Frontmatter: frontmatter, Body: body}, file.Written, okf.HashText(file.Text)}, outline)
	}
	// A refresh since the commit may have used up the news of a later hand edit.
	if c.tree != nil {
		c.recheck = append(c.recheck, file.Path)
	}
	return entry
}
