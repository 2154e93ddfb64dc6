package wiki

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// RestoreRequest brings back what a write replaced or deleted.
type RestoreRequest struct {
	// ID is a node's id, or the path of a source or widget.
	ID string
	// Version counts back from 1, as [Wiki.Versions] lists them. 0 means the
	// last one that lost anything.
	Version int
}

// Restore puts back a node, with the source and widget that the same write
// replaced. What it replaces in turn is kept too.
func (w *Wiki) Restore(ctx context.Context, request RestoreRequest) (*Receipt, error) {
	if err := w.store.Settle(ctx); err != nil {
		return nil, err
	}
	list, err := w.Versions(ctx, request.ID)
	if err != nil {
		return nil, err
	}
	version, err := list.pick(request.Version)
	if err != nil {
		return nil, err
	}
	if err := w.withholdAgain(ctx, version); err != nil {
		return nil, err
	}
	var receipt *Receipt
	err = w.catalog.Update(ctx, func() (change *store.Change, err error) {
		change, receipt, err = w.planRestore(w.lookUp(request.ID), version)
		return change, err
	})
	if err != nil {
		return nil, err
	}
	return receipt.says("Restored as it was "+version.describe()+".", "It is as it was "+version.describe()+" already."), nil
}

// withholdAgain keeps an original that is about to come back out of git, if it was so before.
func (w *Wiki) withholdAgain(ctx context.Context, version Version) error {
	if !slices.ContainsFunc(version.files, func(old store.OldFile) bool { return strings.HasPrefix(old.Path, store.RawDir+"/") }) {
		return nil
	}
	for _, old := range version.all {
		if !w.catalog.Layout.IsNode(old.Path) {
			continue
		}
		node, err := w.store.ReadOld(old)
		if err != nil {
			return err
		}
		return w.idleIngester().WithholdSourceOf(ctx, node)
	}
	return nil
}

// planRestore takes the node as it is now, or nil if it is gone.
func (w *Wiki) planRestore(entry *catalog.Entry, version Version) (*store.Change, *Receipt, error) {
	if version.Action == actionMove {
		return w.planMoveBack(entry, version)
	}
	r := restoration{Wiki: w, entry: entry, version: version}
	for _, old := range version.files {
		text, err := w.store.ReadOld(old)
		switch {
		case err != nil:
		case !w.catalog.Layout.IsNode(old.Path):
			err = r.putAttachment(old.Path, text)
		case old.Removed || entry == nil:
			err = r.undelete(old.Path, text)
		default:
			err = r.revert(catalog.ParseNode(text, store.Info{Path: old.Path}))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if r.receipt.Changed = len(r.change.Files) > 0; !r.receipt.Changed {
		return nil, &r.receipt, nil
	}
	return &r.change, &r.receipt, nil
}

func (w *Wiki) planMoveBack(entry *catalog.Entry, version Version) (*store.Change, *Receipt, error) {
	if entry == nil {
		return nil, nil, refuse("version", "that undoes a move, and the node has been deleted since; restore it first")
	}
	path, id, err := w.beforeMove(version.files)
	if err != nil {
		return nil, nil, err
	}
	change, moved, err := w.planMove(graph.Move{Graph: w.graph, Node: entry, Path: path, ID: id})
	if err != nil {
		return nil, nil, err
	}
	return change, &moved.Receipt, nil
}

// A restoration gathers the change that brings back one version.
type restoration struct {
	*Wiki
	entry   *catalog.Entry
	version Version
	change  store.Change
	receipt Receipt
}

// put gives a file its text, unless it has that already.
func (r *restoration) put(path, text string) {
	file := store.File{Path: path, Text: text}
	if current, _, err := r.store.Read(path); err == nil {
		file.Replaces = okf.HashText(current)
	}
	if file.Replaces != okf.HashText(text) {
		r.change.Files = append(r.change.Files, file)
	}
	if r.receipt.ID == "" {
		r.receipt.Path, r.receipt.Revision = path, okf.HashText(text)
	}
}

func (r *restoration) putNode(path, text, id, title string) {
	r.put(path, text)
	r.receipt.ID, r.change.Log = id, store.Logged(actionRestore, id, title)
}

// putAttachment restores a source or a widget, unless another node has it now.
func (r *restoration) putAttachment(path, text string) error {
	widgetID := strings.TrimSuffix(strings.TrimPrefix(path, store.WidgetsDir+"/"), ".html")
	users := append(r.catalog.Find(catalog.ByWidget, widgetID), r.catalog.BoundTo(path))
	withNode := slices.ContainsFunc(r.version.files, func(old store.OldFile) bool { return r.catalog.Layout.IsNode(old.Path) })
	for _, user := range users {
		if withNode && user != nil && user != r.entry {
			return fmt.Errorf("%s now belongs to the node %q, so it is not replaced; delete that node or give it another file first", path, user.ID)
		}
	}
	r.put(path, text)
	return nil
}

func (r *restoration) undelete(path, text string) error {
	old := catalog.ParseNode(text, store.Info{Path: path})
	if other := cmp.Or(r.catalog.At(path), r.entry); other != nil && (other.Path != path || other.Revision != old.Revision) {
		return fmt.Errorf("%s has taken the deleted node's place or id; move or delete that first", other.Path)
	}
	id := r.catalog.Layout.ID(path, old.Frontmatter)
	r.putNode(path, text, id, okf.Title(old.Frontmatter, new(okf.ParseOutline(old.Body, 1)), path))
	ignored, err := ingest.ReadIgnoreList(r.store)
	if err == nil {
		r.change.Files = append(r.change.Files, ignored.Without(catalog.SourcesOf(old.Frontmatter))...)
	}
	return err
}

// revert leaves the node its present path and id.
func (r *restoration) revert(old *catalog.Node) error {
	current, err := r.catalog.Read(r.entry)
	if err != nil {
		return err
	}
	fields := old.Frontmatter
	if fields.Has(okf.KeyID) && fields.Text(okf.KeyID) != r.entry.ID {
		fields = fields.With(okf.KeyID, okf.Text(r.entry.ID))
	}
	// To get a text back is no reason to lose what was recorded since.
	recorded := merge.BaselineOf(current.Frontmatter).Kept(current.Frontmatter)
	for _, key := range okf.RecordedKeys() {
		was := fields.Get(key).Entries()
		if all := okf.Union(was, recorded.Get(key).Items); len(all) > len(was) && !r.version.onlyAdded() {
			fields = fields.With(key, okf.List(all...))
		}
	}
	file, err := old.Edit(fields, old.Body)
	r.putNode(r.entry.Path, file.Text, r.entry.ID, r.entry.Title)
	return err
}
