package ingest

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// matchRenames pairs each new source that has the content of exactly one
// vanished source with that one's node.
func (r *run) matchRenames(pending []store.Info) {
	r.renamed = map[string]*catalog.Entry{}
	byHash := map[string][]*catalog.Entry{}
	for _, orphan := range r.orphans {
		if orphan.SourceHash != "" {
			byHash[orphan.SourceHash] = append(byHash[orphan.SourceHash], orphan)
		}
	}
	reader := r.Store.Reader()
	defer reader.Close()
	for _, file := range pending {
		j := &job{Document: Document{Source: file.Path}}
		if len(byHash) == 0 || r.Catalog.BoundTo(file.Path) != nil || r.read(reader, j) != nil {
			continue
		}
		if orphans := byHash[j.source.hash]; len(orphans) == 1 {
			r.renamed[file.Path] = orphans[0]
			delete(byHash, j.source.hash)
		}
	}
}

// reportOrphans lists the nodes whose source has vanished, and prunes them if
// the run is to.
func (r *run) reportOrphans(ctx context.Context) error {
	takenOver := map[*catalog.Entry]bool{}
	for _, orphan := range r.renamed {
		takenOver[orphan] = true
	}
	orphans := slices.DeleteFunc(r.orphans, func(orphan *catalog.Entry) bool { return takenOver[orphan] || !r.covers(orphan.Source) })
	for group := range slices.Chunk(orphans, batchDocuments*batchesAhead) {
		reports, changes := make([]Orphan, len(group)), map[*store.Change]*Orphan{}
		var ordered []*store.Change
		for i, entry := range group {
			reports[i] = Orphan{ID: entry.ID, Path: entry.Path, Source: entry.Source}
			if !r.Prune {
				continue
			}
			if change, kept := r.pruning(entry); change != nil {
				reports[i].Pruned, changes[change], ordered = true, &reports[i], append(ordered, change)
			} else {
				reports[i].Kept = kept
			}
		}
		if len(ordered) > 0 && !r.DryRun {
			if err := r.Catalog.Commit(ctx, ordered...); err != nil {
				return err
			}
		}
		for change, report := range changes {
			if change.Err != nil {
				report.Pruned, report.Kept = false, change.Err.Error()
			}
		}
		r.report.Orphans = append(r.report.Orphans, reports...)
	}
	return nil
}

// pruning returns the change that deletes an orphan, or why it stays.
func (r *run) pruning(entry *catalog.Entry) (change *store.Change, kept string) {
	reader := r.Store.Reader()
	defer reader.Close()
	if _, err := reader.Stat(store.RawDir); store.IsMissing(err) {
		return nil, "raw/ itself is missing, as if it were not mounted or checked out"
	}
	j := new(job)
	switch j.loadNode(reader, entry); {
	case j.Status == Failed:
		return nil, j.Diagnostics[0].Error()
	case j.stale:
		return nil, "it has just been edited"
	case merge.HasHumanWork(j.node.File, j.widget.Text):
		return nil, "it holds findings, rules, relations or hand edits"
	}
	return r.Catalog.Deletion(entry), ""
}
