package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"runtime"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	// Beyond 64 documents a call gains little speed and doubles in memory.
	batchDocuments = 64
	batchBytes     = 2 << 20
	// Batches that are ready when a commit ends share the next one, and its syncs.
	batchesAhead = 8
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
	for _, status := range Statuses() {
		r.report.Counts[status] += 0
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

// recall closes a job whose source this pipeline has already found to agree with
// this revision of its node.
func (in *Ingester) recall(j *job, entry *catalog.Entry, known cache.Source) bool {
	if entry == nil || known.Conflict || known.Verdict != in.Fingerprint+entry.Revision ||
		known.Notes != "" && json.Unmarshal([]byte(known.Notes), &j.Diagnostics) != nil {
		return false
	}
	j.describe(entry)
	j.Status = Unchanged
	return true
}

// remember lets the next ingest skip the job's source.
func (in *Ingester) remember(j *job, stamp store.Stamp) {
	known := cache.Source{Stamp: stamp, Hash: j.source.hash, Verdict: in.Fingerprint + j.revision, Conflict: j.Status == Conflict}
	// What is wrong with a source is told until it is mended, and an event once.
	lasting := slices.DeleteFunc(slices.Clone(j.Diagnostics), func(d okf.Diagnostic) bool { return d.Stage == "" && d.Line == 0 })
	if len(lasting) > 0 {
		notes, _ := json.Marshal(lasting) // strings and numbers always encode
		known.Notes = string(notes)
	}
	in.Cache.PutSource(j.Source, known)
}

// A batch is prepared on any core, and committed in its turn, so that the same
// sources always get the same names.
type batch struct {
	files []store.Info
	jobs  []*job
	err   error
	ready chan struct{}
}

func (r *run) process(ctx context.Context, pending []store.Info) error {
	ctx, cancel := context.WithCancel(ctx)
	queue := make(chan *batch, batchesAhead)
	go r.dispatch(ctx, pending, queue)
	defer func() {
		cancel()
		for b := range queue {
			<-b.ready
		}
	}()
	progress := func() {
		if r.Progress != nil && len(pending) > 0 {
			r.Progress(len(pending)-r.report.Remaining, len(pending))
		}
	}
	progress()
	for next := <-queue; next != nil; progress() {
		var group []*batch
		group, next = gather(next, queue)
		if err := r.finish(ctx, group); err != nil {
			return err
		}
		if next == nil {
			next = <-queue
		}
	}
	if r.report.Remaining > 0 {
		return context.Cause(ctx)
	}
	return nil
}

// gather waits for one batch and takes those behind it that are ready too. It
// also returns the first that was not, if it met one.
func gather(b *batch, queue <-chan *batch) (group []*batch, next *batch) {
	<-b.ready
	group = append(group, b)
	for range len(queue) {
		next = <-queue
		select {
		case <-next.ready:
			group = append(group, next)
		default:
			return group, next
		}
	}
	return group, nil
}

func (r *run) dispatch(ctx context.Context, pending []store.Info, queue chan<- *batch) {
	defer close(queue)
	// More than the cores, because a batch spends part of its time in plugins.
	workers := make(chan struct{}, runtime.GOMAXPROCS(0)+2)
	for len(pending) > 0 && ctx.Err() == nil {
		count, size := 1, pending[0].Size
		for ; count < min(len(pending), batchDocuments) && size+pending[count].Size <= batchBytes; count++ {
			size += pending[count].Size
		}
		b := &batch{files: pending[:count], ready: make(chan struct{})}
		pending = pending[count:]
		queue <- b
		workers <- struct{}{}
		go func() {
			for _, file := range b.files {
				b.jobs = append(b.jobs, &job{Document: Document{Source: file.Path}})
			}
			b.err = r.prepare(ctx, b.jobs)
			close(b.ready)
			<-workers
		}()
	}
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
