package wiki

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// MoveRequest renames a node.
type MoveRequest struct {
	ID string `json:"id" jsonschema:"The node's id."`
	To string `json:"to" jsonschema:"Its new id, which is also its path among the pages, such as ops/on-call. End with / to name only the folder."`
}

// A MoveReceipt acknowledges a move.
type MoveReceipt struct {
	Receipt
	From string `json:"from"`
	// Relinked counts the other files whose links were rewritten.
	Relinked int `json:"relinked"`
}

// Move gives a node a new id and path, and rewrites the links to it.
func (w *Wiki) Move(ctx context.Context, request MoveRequest) (*MoveReceipt, error) {
	var receipt *MoveReceipt
	err := w.catalog.Update(ctx, func() (change *store.Change, err error) {
		entry, err := w.find("id", request.ID)
		if err != nil {
			return nil, err
		}
		move, err := w.moveTo(entry, request.To)
		if err != nil {
			return nil, err
		}
		change, receipt, err = w.planMove(move)
		return change, err
	})
	return receipt, err
}

func (w *Wiki) moveTo(entry *catalog.Entry, to string) (graph.Move, error) {
	layout := w.catalog.Layout
	name := layout.Within(strings.TrimSpace(to))
	if strings.HasSuffix(name, "/") {
		name += path.Base(entry.Path)
	}
	move := graph.Move{Graph: w.graph, Node: entry, ID: okf.Stem(name), Path: path.Join(layout.Pages, okf.Stem(name)+".md")}
	if err := checkPath("to", move.ID); err != nil {
		return move, err
	}
	if strings.ContainsAny(move.ID, "[]|#") {
		return move, refuse("to", "%q holds one of [ ] | #, which no wikilink can; leave them out", to)
	}
	if !layout.IsNode(move.Path) {
		return move, refuse("to", "%s would not be a node; choose another name", move.Path)
	}
	return move, nil
}

func (w *Wiki) planMove(move graph.Move) (*store.Change, *MoveReceipt, error) {
	entry := move.Node
	receipt := &MoveReceipt{Receipt: Receipt{ID: move.ID, Path: move.Path, Revision: entry.Revision, Message: "The node is there already."}, From: entry.ID}
	if move.ID == entry.ID && move.Path == entry.Path {
		return nil, receipt, nil
	}
	for _, other := range slices.Concat(w.catalog.Find(catalog.ByID, move.ID), w.catalog.Find(catalog.ByPlace, okf.Stem(move.Path))) {
		if other.Path != entry.Path {
			return nil, nil, refuse("to", "%q is taken by %s; choose another name", move.ID, other.Path)
		}
	}
	others, oldNamesLinger, err := w.relinkOthers(move)
	if err != nil {
		return nil, nil, err
	}
	node, err := w.catalog.Read(entry)
	if err != nil {
		return nil, nil, err
	}
	fields, body, _ := relinked(move, entry, node)
	if fields.Has(okf.KeyID) {
		fields = fields.With(okf.KeyID, okf.Text(move.ID))
	}
	if oldNamesLinger {
		names := append(fields.Get(okf.KeyMovedFrom).Strings(), entry.ID, okf.Stem(entry.Path))
		slices.Sort(names)
		fields = fields.With(okf.KeyMovedFrom, okf.Texts(slices.Compact(names)...))
	}
	file, err := node.Edit(fields, body)
	if err != nil {
		return nil, nil, err
	}
	change := &store.Change{Files: append([]store.File{file}, others...), Log: store.Logged(actionMove, move.ID, entry.Title)}
	if move.Path != entry.Path {
		change.Files[0] = store.File{Path: move.Path, Text: file.Text, Like: entry.Path}
		change.Files = append(change.Files, store.File{Path: entry.Path, Remove: true, Replaces: node.Revision})
	}
	receipt.Revision, receipt.Changed, receipt.Relinked = okf.HashText(file.Text), true, len(others)
	receipt.Message = fmt.Sprintf("Moved %q to %q. Other files whose links were rewritten: %d.", entry.ID, move.ID, len(others))
	return change, receipt, nil
}

// relinkOthers returns the rewritten files, and whether some link will go on
// using an old name: one in a source, or in a file that cannot be edited.
func (w *Wiki) relinkOthers(move graph.Move) (files []store.File, oldNamesLinger bool, err error) {
	// The top index.md is no node, but it is where a bundle lists its pages.
	for _, from := range append(move.Affected(), &catalog.Entry{Path: path.Join(w.catalog.Layout.Pages, "index.md")}) {
		node, err := w.catalog.Read(from)
		if store.IsMissing(err) {
			continue
		} else if err != nil {
			return nil, false, err
		}
		fields, body, needed := relinked(move, from, node)
		if !needed {
			continue
		}
		file, uneditable := node.Edit(fields, body)
		if uneditable == nil && file.Text != node.Text() {
			files = append(files, file)
		}
		oldNamesLinger = oldNamesLinger || uneditable != nil || from.Source != ""
	}
	return files, oldNamesLinger, nil
}

// relinked returns a node's content after a move, and whether any link in it
// needed rewriting.
func relinked(move graph.Move, entry *catalog.Entry, node *catalog.Node) (fields okf.Fields, body string, needed bool) {
	fields, body = move.Rewrite(entry, node.Frontmatter, node.Body)
	needed = body != node.Body || !okf.Map(fields...).Equal(okf.Map(node.Frontmatter...))
	if entry.Source != "" && entry.SourceHash == "" {
		// With no `ingested`, a body that differs from the source's is a conflict.
		body = node.Body
	}
	before := merge.Content{Frontmatter: node.Frontmatter, Body: node.Body}
	return merge.Relink(before, merge.Content{Frontmatter: fields, Body: body}), body, needed
}
