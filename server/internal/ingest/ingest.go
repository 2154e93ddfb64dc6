// Package ingest turns sources into nodes.
//
// Each source is a job, which goes through four steps: it is loaded together
// with its node, the pipeline proposes content, the proposal is merged with the
// node, and the result is committed. Only the last step holds the wiki's lock.
// If the node has changed by then, the job is done again.
package ingest

import (
	"context"
	"errors"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// An Ingester is safe for concurrent use.
type Ingester struct {
	Store    *store.Store
	Catalog  *catalog.Catalog
	Cache    *cache.Cache
	Pipeline pipeline.Runner
	Encoding charset.Encoding
	// Fingerprint changes with anything that could change what the pipeline
	// makes of the same source.
	Fingerprint string
	// Custom is set if a stage is not one of the defaults, and so may be slow or
	// may withhold a source. Copies is the most processes that one stage has.
	Custom bool
	Copies int
	// Dropped names the stages that the user trusted, and that are no longer configured.
	Dropped []string
}

// propose runs the pipeline for the jobs that are still open, and merges.
func (in *Ingester) propose(ctx context.Context, jobs []*job, resolution merge.Resolution) error {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.Status != "" || j.stale })
	if len(jobs) == 0 {
		return nil
	}
	docs := make([]stage.Document, len(jobs))
	for i, j := range jobs {
		docs[i] = j.document()
	}
	proposals, err := in.Pipeline.Run(ctx, docs)
	if err != nil {
		return err
	}
	for i, j := range jobs {
		j.decide(proposals[i], resolution)
	}
	return nil
}

// write commits the jobs that change something. Those whose node has changed
// since it was read are prepared again, this time with no other writer at work.
func (in *Ingester) write(ctx context.Context, jobs []*job, prepare func([]*job) error) error {
	if !slices.ContainsFunc(jobs, func(j *job) bool { return j.writes() || j.stale }) {
		return nil
	}
	writer, err := in.Catalog.Lock(ctx)
	if err != nil {
		return err
	}
	defer writer.Unlock()
	stale := in.commit(writer, jobs)
	if len(stale) == 0 {
		return nil
	}
	in.Catalog.Refresh()
	if err := prepare(stale); err != nil {
		return err
	}
	for _, j := range in.commit(writer, stale) {
		j.fail(okf.Diagnostic{Code: "being-edited", Message: "its node kept changing while it was written", Remedy: "ingest it again"})
	}
	return nil
}

// commit returns the jobs that were prepared from files that have changed since.
func (in *Ingester) commit(writer *store.Writer, jobs []*job) (stale []*job) {
	names := newNames(in.Catalog, in.Store)
	in.storeAssets(writer, jobs)
	var changes []*store.Change
	for _, j := range jobs {
		j.change = nil
		j.stale = j.stale || j.Status == Created && j.hasNode()
		if !j.stale && j.writes() && j.plan(names) {
			changes = append(changes, j.change)
		}
	}
	writer.Commit(changes...)
	for _, j := range jobs {
		switch {
		case j.stale || j.change != nil && errors.Is(j.change.Err, store.ErrStale):
			stale = append(stale, j)
		case j.change == nil:
		case j.change.Err != nil:
			j.fail(j.change.Err)
		default:
			node := j.change.Files[len(j.change.Files)-1]
			j.describe(in.Catalog.Written(node, j.merged.Frontmatter, j.merged.Body, j.outline))
		}
	}
	return stale
}
