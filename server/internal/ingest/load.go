package ingest

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// prepare returns the jobs of each file, ready to be committed.
func (r *run) prepare(ctx context.Context, files []store.Info) ([][]*job, error) {
	reader := r.Store.Reader()
	defer reader.Close()
	jobs := make([][]*job, len(files))
	for i, file := range files {
		var err error
		if jobs[i], err = r.load(ctx, reader, file); err != nil {
			return nil, err
		}
	}
	return jobs, r.propose(ctx, slices.Concat(jobs...), r.Resolution)
}

// prepareAgain is for jobs whose node changed under them.
func (r *run) prepareAgain(ctx context.Context, jobs []*job) error {
	reader := r.Store.Reader()
	defer reader.Close()
	loaded := map[string][]*job{}
	for _, j := range jobs {
		if loaded[j.file.path] == nil {
			var err error
			if loaded[j.file.path], err = r.load(ctx, reader, store.Info{Path: j.file.path}); err != nil {
				return err
			}
		}
		if i := slices.IndexFunc(loaded[j.file.path], func(again *job) bool { return again.Source == j.Source }); i >= 0 {
			*j = *loaded[j.file.path][i]
		} else {
			j.fail(store.ErrStale)
		}
	}
	return r.propose(ctx, jobs, r.Resolution)
}

// load returns a job for each source in a file, with its node. There is at least one.
func (r *run) load(ctx context.Context, reader *store.Reader, info store.Info) ([]*job, error) {
	file := sourceFile{path: info.Path}
	if !okf.IsMarkdown(file.path) {
		size := min(info.Size, store.MaxImportBytes)
		if err := r.importing.Acquire(ctx, size); err != nil {
			return nil, err
		}
		defer r.importing.Release(size)
	}
	// The entry is looked up before the source is read. Writers replace a source
	// before its node, so an old source never meets a node that is current.
	entry := r.Catalog.BoundTo(file.path)
	bytes, stamp, err := r.read(reader, file.path)
	if file.stamp = stamp; err != nil {
		return []*job{failedJob(file, file.path, err)}, nil
	}
	if known := r.known[file.path]; known.Verdict != "" && known.Hash == hashFile(file.path, bytes, r.Encoding) {
		if jobs := r.recallFile(file.path, known); jobs != nil {
			for _, j := range jobs {
				j.file.stamp = stamp
			}
			return jobs, nil
		}
	}
	jobs, err := r.unpack(ctx, file, bytes, r.sources.ignore)
	if err == nil && r.wasReadInOtherEncoding(jobs[0], entry) {
		jobs[0] = &job{Document: Document{Source: file.path, Status: Unchanged}, file: sourceFile{path: file.path, unvetted: true}}
		jobs[0].describe(entry)
	} else if err == nil && jobs[0].Source != file.path {
		r.offerDropped(file.path, jobs)
	}
	for _, j := range jobs {
		if j.Source != file.path {
			entry = r.Catalog.BoundTo(j.Source)
		}
		if j.Status == "" {
			r.bind(reader, j, entry)
		}
	}
	return jobs, err
}

// bind gives a job the node that its source is bound to, or that it takes over.
func (r *run) bind(reader *store.Reader, j *job, entry *catalog.Entry) {
	name := j.Source
	j.hasNode = func() bool { return r.Catalog.BoundTo(name) != nil }
	if entry == nil {
		if orphan := r.renames.claim(name, j.source.hash); orphan != nil {
			if now := r.Catalog.At(orphan.Path); now != nil && now.Source == orphan.Source {
				entry = now
				j.report(okf.SeverityNote, "renamed", "it has the content of the vanished "+orphan.Source+", and takes over that node", "")
			}
		}
	}
	if len(r.Dropped) > 0 && r.sources.withheld.Has(name) {
		// A pull may have taken out the stage, and with --watch nobody would know.
		j.fail(okf.Diagnostic{
			Code: "stage-dropped", Message: "it is withheld, and the " + r.Dropped[0] + " stage is no longer in okfwiki.yaml",
			Remedy: "put the stage back or, to let the remaining ones decide, have the user run `okfwiki plugin trust`",
		})
	} else if entry != nil {
		j.loadNode(reader, entry)
	} else if citing := first(r.Catalog.Find(catalog.ByCitation, name)); citing != nil {
		j.describe(citing)
		j.Status = Skipped
		j.report(okf.SeverityNote, "second-source", "a node lists it in source_files after another, and follows only the first",
			"take it out of that list to give it a node of its own")
	}
}

// wasReadInOtherEncoding is true of a file that cannot be decoded now, and has not
// changed since an ingest that was given its encoding.
func (r *run) wasReadInOtherEncoding(j *job, entry *catalog.Entry) bool {
	return j.Status == Failed && j.Diagnostics[0].Code == charset.CodeUndecodable && entry != nil && j.Source == entry.Source &&
		(j.file.hash != "" && j.file.hash == entry.SourceHash || r.known[j.Source].Stamp.Vouches(j.file.stamp) && r.known[j.Source].Hash == entry.SourceHash)
}
