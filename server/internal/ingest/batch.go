package ingest

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Options says what a batch ingest covers, and how.
type Options struct {
	// Paths are files and folders in raw/, given from the root. None means all.
	Paths []string
	// Outside are absolute paths of files and folders to copy into raw/ first.
	Outside    []string
	Resolution merge.Resolution
	DryRun     bool
	Prune      bool
	// Explain runs even unchanged sources, and reports each stage's work.
	Explain bool
	// Progress, if set, is told how many of the sources that need work are done.
	Progress func(done, total int)

	// handed is a file to store in raw/ first.
	handed *store.File
}

// A run is one batch ingest.
type run struct {
	*Ingester
	Options
	survey
	known  map[string]cache.Source
	report Report
	// previews holds the names of a dry run, which never reach the catalog.
	previews *names
	// importing bounds the bytes of the files that importers are working on.
	importing *semaphore.Weighted
	// yields has the sources that each imported file turned out to hold.
	yields map[string]map[string]bool
	// recalled has the verdicts on the unchanged files, for the withheld list.
	recalled verdicts
	pace     pace
}

// Folder ingests sources from raw/. If ctx ends first, the error comes with the
// report of what was done, and running it again does the rest.
func (in *Ingester) Folder(ctx context.Context, options Options) (*Report, error) {
	r := &run{Ingester: in, Options: options, previews: newNames(in.Catalog, in.Store), yields: map[string]map[string]bool{}}
	r.importing = semaphore.NewWeighted(store.MaxImportBytes)
	r.report = Report{DryRun: options.DryRun, Counts: map[Status]int{}, Documents: []Document{}}
	for _, status := range Statuses() {
		r.report.Counts[status] = 0
	}
	if !options.DryRun {
		if err := in.Store.Settle(ctx); err != nil {
			return nil, err
		}
	}
	if err := r.surveySources(ctx); err != nil {
		return nil, err
	}
	pending := r.triage()
	r.matchRenames(pending)
	r.report.Remaining = len(pending)
	err := r.updateWithheld(ctx, r.recalled)
	if err == nil {
		err = r.process(ctx, pending)
	}
	if err == nil {
		r.reportOthers()
		err = r.reportOrphans(ctx)
	}
	slices.SortFunc(r.report.Documents, func(a, b Document) int { return cmp.Compare(a.Source, b.Source) })
	return &r.report, err
}

func (r *run) add(document Document) {
	if document.Diagnostics == nil {
		document.Diagnostics = []okf.Diagnostic{}
	}
	r.report.Counts[document.Status]++
	r.report.Documents = append(r.report.Documents, document)
}

// triage takes the readable files, reports those that are known to be unchanged, and returns the rest.
func (r *run) triage() (pending []store.Info) {
	r.report.Documents = slices.Grow(r.report.Documents, len(r.readable))
	r.recalled = verdicts{}
	readable := r.readable
	pending, r.readable = readable[:0], nil
	for _, file := range readable {
		var jobs []*job
		if known := r.known[file.Path]; known.Stamp.Vouches(file.Stamp) {
			jobs = r.recallFile(file.Path, known)
		}
		if jobs == nil {
			pending = append(pending, file)
		}
		r.noteYield(file.Path, jobs)
		for _, j := range jobs {
			if r.add(j.Document); j.isWithheld() {
				r.recalled[file.Path] = true
			}
		}
	}
	return pending
}

func (r *run) updateWithheld(ctx context.Context, found verdicts) error {
	if r.DryRun {
		return nil
	}
	return r.withhold(ctx, found)
}

func (r *run) finish(ctx context.Context, group []*batch) error {
	var jobs []*job
	for _, b := range group {
		if b.err != nil {
			return b.err
		}
		jobs = append(jobs, slices.Concat(b.jobs...)...)
	}
	if !r.DryRun {
		if err := r.write(ctx, jobs, func(stale []*job) error { return r.prepareAgain(ctx, stale) }); err != nil {
			return err
		}
	}
	for _, j := range jobs {
		switch {
		case r.DryRun && j.stale:
			j.fail(store.ErrStale)
		case r.DryRun:
			j.preview(r.previews)
			r.noteImages(j)
		case j.Status != Failed && j.Status != Skipped && j.source.hash != "":
			r.remember(j)
		}
		if r.Explain {
			r.explain(j)
		}
		r.add(j.Document)
	}
	for _, b := range group {
		for i, file := range b.files {
			if r.noteYield(file.Path, b.jobs[i]); !r.DryRun {
				r.rememberParts(file.Path, b.jobs[i])
			}
		}
		r.report.Remaining -= len(b.files)
	}
	return r.updateWithheld(ctx, verdictsOn(jobs))
}
