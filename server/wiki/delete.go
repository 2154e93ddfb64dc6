package wiki

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// DeleteRequest deletes a node.
type DeleteRequest struct {
	ID string `json:"id" jsonschema:"The node's id."`
}

// A DeleteReceipt acknowledges a deletion.
type DeleteReceipt struct {
	Ref
	Path string `json:"path"`
	// Backlinks has the first of the nodes whose links now lead nowhere.
	Backlinks     []Ref `json:"backlinks"`
	BacklinkCount int   `json:"backlink_count"`
	// IgnoredSources stay in raw/, and are left out of later ingests.
	IgnoredSources []string `json:"ignored_sources,omitempty"`
}

// Delete removes a node and its widget, restorably.
func (w *Wiki) Delete(ctx context.Context, request DeleteRequest) (*DeleteReceipt, error) {
	var receipt *DeleteReceipt
	err := w.catalog.Update(ctx, func() (*store.Change, error) {
		entry, err := w.find("id", request.ID)
		if err != nil {
			return nil, err
		}
		backlinks := refsTo(w.graph.Backlinks(entry))
		receipt = &DeleteReceipt{Ref{entry.ID, entry.Title}, entry.Path, pageBySize(new(pager), backlinks, pageListBytes), len(backlinks), nil}
		change := w.catalog.Deletion(entry)
		node, err := w.catalog.Read(entry)
		if err != nil {
			return nil, err
		}
		receipt.IgnoredSources = slices.DeleteFunc(catalog.SourcesOf(node.Frontmatter), func(source string) bool {
			return cmp.Or(w.catalog.BoundTo(source), entry) != entry
		})
		ignored, err := ingest.ReadIgnoreList(w.store)
		if err != nil {
			return nil, err
		}
		change.Files = append(ignored.With(receipt.IgnoredSources), change.Files...)
		return change, nil
	})
	return receipt, err
}

func (r *DeleteReceipt) String() string {
	var t text
	t.line("Deleted %s. For %d days, `okfwiki restore` with that id brings it back.", r.describe(), store.HistoryDays)
	for _, source := range r.IgnoredSources {
		t.line("Its source %s stays, and is listed in %s.", source, store.IgnoreFile)
	}
	if r.BacklinkCount == 0 {
		t.line("Nothing linked to it.")
	}
	bullets(&t, fmt.Sprintf("Linked to from (%d in all)", r.BacklinkCount), r.Backlinks, Ref.describe)
	return t.String()
}
