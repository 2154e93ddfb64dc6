package ingest

import (
	"context"
	"path"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// archive stores a handed-over file of several documents, and ingests it as a
// batch would. The jobs only show whether any of it can be read.
func (in *Ingester) archive(ctx context.Context, name string, request Request, jobs []*job) (Outcome, error) {
	whole := &job{Document: Document{Source: name}}
	file := store.File{Path: name, Text: request.Bytes}
	stored, _, missing := in.Store.Read(name)
	if missing == nil {
		file.Replaces = okf.HashText(stored)
	}
	switch {
	case !slices.ContainsFunc(jobs, func(j *job) bool { return j.Status == "" }):
		whole.Status, whole.Diagnostics = Failed, jobs[0].Diagnostics
	case request.ID+request.Title+request.Type != "":
		whole.fail(okf.Diagnostic{Code: "several-documents", Message: "it holds several documents, so one id, title or type cannot be theirs", Remedy: "leave those out"})
	case isIgnored(in.Store, name):
		whole.fail(okf.Diagnostic{Code: "ignored", Message: "that name is excluded by " + store.IgnoreFile, Remedy: "give another filename"})
	case missing == nil && stored != request.Bytes && request.Resolution != merge.Overwrite:
		whole.Status = Conflict
		whole.report(okf.SeverityError, "name-taken", "another "+path.Base(name)+" is stored, so nothing was written",
			"give another filename, or ingest with overwrite to replace it and update its nodes")
	}
	if whole.Status != "" {
		return Outcome{Document: whole.Document}, nil
	}
	report, err := in.Folder(ctx, Options{Paths: []string{name}, DryRun: request.DryRun, Resolution: request.Resolution, handed: &file})
	if report == nil || len(report.Documents) == 0 {
		return Outcome{}, err
	}
	shown := max(slices.IndexFunc(report.Documents, func(d Document) bool { return d.ID != "" }), 0)
	return Outcome{Document: report.Documents[shown], Parts: report}, err
}

// storeHanded writes the run's handed-over file. A dry run gets it as it would be.
func (r *run) storeHanded(ctx context.Context) (unwritten []store.Info, err error) {
	switch file := r.handed; {
	case r.DryRun:
		r.origins = map[string]string{file.Path: ""}
		return []store.Info{{Path: file.Path, Size: int64(len(file.Text))}}, nil
	case file.Replaces == okf.HashText(file.Text):
		return nil, nil
	}
	change := &store.Change{Files: []store.File{*r.handed}}
	if err := r.Catalog.Commit(ctx, change); err != nil {
		return nil, err
	}
	return nil, change.Err
}
