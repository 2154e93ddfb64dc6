package wiki

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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

// A Version is a node as it was before a write.
type Version struct {
	Number int       `json:"version"`
	Time   time.Time `json:"replaced_at"`
	Action string    `json:"replaced_by"`

	files []store.OldFile
}

// VersionList has a node's kept versions, newest first.
type VersionList struct {
	Versions []Version `json:"versions"`
}

// Versions lists what [Wiki.Restore] can bring back.
func (w *Wiki) Versions(_ context.Context, id string) (*VersionList, error) {
	w.catalog.Refresh()
	list := new(VersionList)
	name := id // of the node at the time of each version
	if entry := w.lookUp(id); entry != nil {
		name = entry.ID
	}
	for version := range w.store.History {
		files := version.Files
		if okf.Fold(version.Log.ID) != okf.Fold(name) {
			files = slices.DeleteFunc(files, func(file store.OldFile) bool { return file.Path != id || version.Log.Action == actionMove })
		} else if version.Log.Action == actionMove {
			_, name, _ = w.beforeMove(files)
		}
		if len(files) > 0 {
			list.Versions = append(list.Versions, Version{len(list.Versions) + 1, version.Time, cmp.Or(version.Log.Action, "copy"), files})
		}
	}
	if len(list.Versions) == 0 {
		return nil, fmt.Errorf("no earlier version of %.300q is kept: versions stay for %d days, on the machine that replaced them", id, store.HistoryDays)
	}
	return list, nil
}

func (l *VersionList) String() string {
	var t text
	for _, version := range l.Versions {
		t.line("%3d  %s", version.Number, version.describe())
	}
	return t.String()
}

func (v Version) describe() string {
	return "before the " + v.Action + " of " + v.Time.Local().Format(time.DateTime)
}

func (v Version) onlyAdded() bool {
	return slices.Contains([]string{actionFinding, actionRule, actionLink}, v.Action)
}

// beforeMove returns the path and id that a moved node had.
func (w *Wiki) beforeMove(files []store.OldFile) (path, id string, err error) {
	moved := files[max(slices.IndexFunc(files, func(file store.OldFile) bool { return file.Removed }), 0)]
	text, err := w.store.ReadOld(moved)
	return moved.Path, cmp.Or(okf.Parse(text).Frontmatter.Text(okf.KeyID), okf.Stem(w.catalog.Layout.Within(moved.Path))), err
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
	if request.Version < 0 || request.Version > len(list.Versions) {
		return nil, refuse("version", "%d is not kept; choose from 1 to %d", request.Version, len(list.Versions))
	}
	version := list.Versions[max(slices.IndexFunc(list.Versions, func(v Version) bool {
		return v.Number == request.Version || request.Version == 0 && !v.onlyAdded()
	}), 0)]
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

// planRestore takes the node as it is now, or nil if it is gone.
func (w *Wiki) planRestore(entry *catalog.Entry, version Version) (*store.Change, *Receipt, error) {
	if version.Action == actionMove && entry != nil {
		path, id, err := w.beforeMove(version.files)
		if err != nil {
			return nil, nil, err
		}
		change, moved, err := w.planMove(graph.Move{Graph: w.graph, Node: entry, Path: path, ID: id})
		if err != nil {
			return nil, nil, err
		}
		return change, &moved.Receipt, nil
	} else if version.Action == actionMove {
		return nil, nil, refuse("version", "that undoes a move, and the node has been deleted since; restore it first")
	}

	change, receipt := new(store.Change), new(Receipt)
	for _, old := range version.files {
		if old.Path == store.IgnoreFile {
			continue
		}
		text, err := w.store.ReadOld(old)
		if err != nil {
			return nil, nil, err
		}
		files := []store.File{{Path: old.Path, Text: text}}
		if isNode := w.catalog.Layout.IsNode(old.Path); isNode {
			if files, change.Log, err = w.restoredNode(entry, files[0], version); err != nil {
				return nil, nil, err
			}
			receipt.ID = change.Log.ID
		}
		if file := files[0]; receipt.Path == "" || w.catalog.Layout.IsNode(file.Path) {
			receipt.Path, receipt.Revision = file.Path, okf.HashText(file.Text)
		}
		if current, _, err := w.store.Read(files[0].Path); err == nil && current == files[0].Text {
			files = files[1:]
		} else if err == nil {
			files[0].Replaces = okf.HashText(current)
		}
		change.Files = append(change.Files, files...)
	}
	if receipt.Changed = len(change.Files) > 0; !receipt.Changed {
		return nil, receipt, nil
	}
	return change, receipt, nil
}

// restoredNode returns the node's file, then any other that its return needs.
func (w *Wiki) restoredNode(entry *catalog.Entry, file store.File, version Version) (files []store.File, log store.LogEntry, err error) {
	old := catalog.ParseNode(file.Text, store.Info{Path: file.Path})
	fields := old.Frontmatter
	id := cmp.Or(strings.TrimSpace(fields.Text(okf.KeyID)), okf.Stem(w.catalog.Layout.Within(file.Path)))
	title := okf.Title(fields, new(okf.ParseOutline(old.Body, 1)), file.Path)
	if entry == nil {
		if other := w.catalog.At(file.Path); other != nil {
			return nil, log, fmt.Errorf("%s is now the node %q; move that one first", file.Path, other.ID)
		}
		files = []store.File{file}
		ignored, err := ingest.ReadIgnoreList(w.store)
		if sources := catalog.SourcesOf(fields); err == nil && len(sources) > 0 {
			files = append(files, ignored.Without(sources[0])...)
		}
		return files, store.Logged(actionRestore, id, title), err
	}

	current, err := w.catalog.Read(entry)
	if err != nil {
		return nil, log, err
	}
	if id != entry.ID && fields.Has(okf.KeyID) {
		fields = fields.With(okf.KeyID, okf.Text(entry.ID))
	}
	if !version.onlyAdded() {
		// To get a text back is no reason to lose what was recorded since.
		recorded := merge.BaselineOf(current.Frontmatter).Kept(current.Frontmatter)
		for _, key := range okf.RecordedKeys() {
			if recorded.Has(key) {
				fields = fields.With(key, okf.List(okf.Union(fields.Get(key).Entries(), recorded.Get(key).Items)...))
			}
		}
	}
	if file.Path = entry.Path; !okf.Map(fields...).Equal(okf.Map(old.Frontmatter...)) {
		file.Text, err = old.File.Edit(fields, old.Body)
	}
	return []store.File{file}, store.Logged(actionRestore, entry.ID, title), err
}
