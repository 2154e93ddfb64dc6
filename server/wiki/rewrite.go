package wiki

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// The log's actions that restoring tells apart.
const (
	actionFinding = "finding"
	actionRule    = "rule"
	actionLink    = "link"
	actionPin     = "pin"
	actionMove    = "move"
	actionRestore = "restore"
)

// A Receipt acknowledges a write to one node. The write is on disk.
type Receipt struct {
	ID       string `json:"id"`
	Path     string `json:"path"`
	Revision string `json:"revision"`
	// Changed is false if the node already was as asked.
	Changed bool   `json:"changed"`
	Message string `json:"message"`
}

func (r *Receipt) String() string {
	var t text
	t.line("%s", r.Message)
	t.field("id", r.ID)
	t.field("path", r.Path)
	t.field("revision", r.Revision)
	return t.String()
}

// A draft is a node's content, for an edit to change.
type draft struct {
	fields okf.Fields
	body   string
	node   *catalog.Node // as it was read
}

// rewrite applies an edit to a node and logs it, unless nothing changes. The
// edit runs again if another writer gets there first.
func (w *Wiki) rewrite(ctx context.Context, field, id, action string, edit func(*draft) error) (*Receipt, error) {
	var receipt Receipt
	err := w.catalog.Update(ctx, func() (*store.Change, error) {
		entry, node, err := w.load(field, id)
		if err != nil {
			return nil, err
		}
		if node.Problem != nil {
			return nil, *node.Problem
		}
		d := draft{node.Frontmatter, node.Body, node}
		if err := edit(&d); err != nil {
			return nil, err
		}
		file, err := node.Edit(d.fields, d.body)
		receipt = Receipt{ID: entry.ID, Path: entry.Path, Revision: okf.HashText(file.Text), Changed: file.Text != node.Text()}
		if err != nil || !receipt.Changed {
			return nil, err
		}
		return &store.Change{Files: []store.File{file}, Log: store.Logged(action, entry.ID, entry.Title)}, nil
	})
	return &receipt, err
}

func (r *Receipt) says(changed, unchanged string) *Receipt {
	if r.Message = changed; !r.Changed {
		r.Message = unchanged
	}
	return r
}

// add appends an entry to a list, unless one that is the same is there.
func (d *draft) add(key string, entry okf.Value, isSame func(okf.Value) bool) {
	entries := d.fields.Get(key).Entries()
	if i := slices.IndexFunc(entries, isSame); i >= 0 {
		entry = entries[i]
	} else {
		d.fields = d.fields.With(key, okf.List(append(slices.Clip(entries), entry)...))
	}
	d.fields = merge.Claim(d.fields, key, entry)
}
