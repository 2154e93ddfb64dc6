package ingest

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// reportOrphans lists the nodes whose source has vanished, and prunes them if
// the run is to.
func (r *run) reportOrphans(ctx context.Context) error {
	orphans := slices.DeleteFunc(r.orphans, func(orphan *catalog.Entry) bool {
		return r.renames.takenOver[orphan] || !r.covers(orphan.Source) || !r.sources.Vanished(orphan)
	})
	orphans = append(orphans, r.droppedParts()...)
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

// noteYield records the sources of an imported file, unless it failed as a whole.
func (r *run) noteYield(file string, jobs []*job) {
	if len(jobs) == 0 || okf.IsMarkdown(file) || jobs[0].Source == file {
		return
	}
	r.yields[file] = sourcesOf(jobs)
}

func sourcesOf(jobs []*job) map[string]bool {
	sources := map[string]bool{}
	for _, j := range jobs {
		sources[j.Source] = true
	}
	return sources
}

// droppedParts returns the nodes whose source its archive no longer holds.
func (r *run) droppedParts() (dropped []*catalog.Entry) {
	if len(r.yields) == 0 {
		return nil
	}
	for _, entry := range r.Catalog.All() {
		if file, _ := r.sources.FileOf(entry.Source); r.sources.isDropped(entry, r.yields[file.Path]) && !r.renames.takenOver[entry] {
			dropped = append(dropped, entry)
		}
	}
	return dropped
}

// isDropped takes the sources that the node's file holds, or nil if they are not known.
func (s Sources) isDropped(entry *catalog.Entry, held map[string]bool) bool {
	for name := range upwards(entry.Source) { // an archive within it may have failed
		if held[name] {
			return false
		}
	}
	return held != nil && !s.ignore.matches(entry.Source, false)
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
