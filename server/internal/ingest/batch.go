package ingest

import (
	"cmp"
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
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
	// Progress, if set, is told how many of the sources that need work are done.
	Progress func(done, total int)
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
}

// Folder ingests sources from raw/. If ctx ends first, the error comes with the
// report of what was done, and running it again does the rest.
func (in *Ingester) Folder(ctx context.Context, options Options) (*Report, error) {
	r := &run{Ingester: in, Options: options, previews: newNames(in.Catalog, in.Store)}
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
	err := r.process(ctx, pending)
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

// triage reports the sources that are known to be unchanged, and returns the rest.
func (r *run) triage() (pending []store.Info) {
	r.report.Documents = slices.Grow(r.report.Documents, len(r.markdown))
	for _, file := range r.markdown {
		j := job{Document: Document{Source: file.Path}}
		if known := r.known[file.Path]; known.Stamp.Vouches(file.Stamp) && r.recall(&j, r.Catalog.BoundTo(file.Path), known) {
			r.add(j.Document)
		} else {
			pending = append(pending, file)
		}
	}
	return pending
}

func (r *run) finish(ctx context.Context, group []*batch) error {
	var jobs []*job
	for _, b := range group {
		if b.err != nil {
			return b.err
		}
		jobs = append(jobs, b.jobs...)
	}
	if !r.DryRun {
		if err := r.write(ctx, jobs, func(stale []*job) error { return r.prepare(ctx, stale) }); err != nil {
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
		case j.Status != Failed && j.Status != Skipped:
			r.remember(j, j.stamp)
		}
		r.add(j.Document)
	}
	r.report.Remaining -= len(jobs)
	return nil
}

func (r *run) prepare(ctx context.Context, jobs []*job) error {
	reader := r.Store.Reader()
	defer reader.Close()
	for _, j := range jobs {
		r.load(reader, j)
	}
	return r.propose(ctx, jobs, r.Resolution)
}

func (r *run) load(reader *store.Reader, j *job) {
	name := j.Source
	*j = job{Document: Document{Source: name}, hasNode: func() bool { return r.Catalog.BoundTo(name) != nil }}
	if err := store.CheckPath(name); err != nil {
		j.fail(okf.Diagnostic{Code: "unusable-name", Message: "its name cannot be used: " + err.Error(), Remedy: "rename it"})
		return
	}
	// The entry is looked up before the source is read. Writers replace a source
	// before its node, so an old source never meets a node that is current.
	entry := r.Catalog.BoundTo(name)
	if err := r.read(reader, j); err != nil {
		j.fail(err)
		return
	}
	if known := r.known[name]; known.Hash == j.source.hash && r.recall(j, entry, known) {
		return
	}
	if orphan := r.renamed[name]; entry == nil && orphan != nil {
		if now := r.Catalog.At(orphan.Path); now != nil && now.Source == orphan.Source {
			entry = now
			j.report(okf.SeverityNote, "renamed", "it has the content of the vanished "+orphan.Source+", and takes over that node", "")
		}
	}
	if entry != nil {
		j.loadNode(reader, entry)
	} else if citing := first(r.Catalog.Find(catalog.ByCitation, name)); citing != nil {
		j.describe(citing)
		j.Status = Skipped
		j.report(okf.SeverityNote, "second-source", "a node lists it in source_files after another, and follows only the first",
			"take it out of that list to give it a node of its own")
	}
}
